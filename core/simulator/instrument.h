/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Rewrites a block so that it counts. */
#ifndef SIMULATOR_INSTRUMENT_H
#define SIMULATOR_INSTRUMENT_H

#include "simulator/valgrind_api.h"

IRSB *instrument(IRSB *original, Addr address);

#endif
