/* The most that this machine computes and moves in a second, which is measured once and kept. */
#ifndef CLI_CEILINGS_CEILINGS_H
#define CLI_CEILINGS_CEILINGS_H

#include "cli/ceilings/figures.h"

/*
 * Measures them if none are kept, or if asked to, unless PAPILLON_CEILINGS names a file that gives
 * them. After a failure, error_sentence has the cause.
 */
bool ceilings_get(uint32_t threads, bool measures_again, struct ceilings *ceilings);
/* Fails in the same way if PAPILLON_CEILINGS names a file that cannot be used. */
bool ceilings_check_given(void);

#endif
