/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Valgrind loads a scalar into a vector register by clearing the register and then writing its low
 * end. Reading it whole then stalls the host, which makes scalar arithmetic several times slower.
 */
#ifndef SIMULATOR_SCALARS_H
#define SIMULATOR_SCALARS_H

#include "simulator/valgrind_api.h"

/* Returns the block with one write in the place of each such pair. */
IRSB *scalars_write_whole(const IRSB *original);

#endif
