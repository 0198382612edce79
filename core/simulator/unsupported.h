/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Explains the SIGILL that Valgrind raises for an instruction that it cannot run. */
#ifndef SIMULATOR_UNSUPPORTED_H
#define SIMULATOR_UNSUPPORTED_H

#include "simulator/valgrind_api.h"

/* Does nothing unless the block ends at such an instruction. */
void unsupported_explain_at_end(IRSB *block);

#endif
