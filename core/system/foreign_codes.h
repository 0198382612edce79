/*
 * Whether the process has taken event codes that are meant for another CPU. A source notes it, and
 * whoever shows or stores counts repeats the warning. It holds until the process ends.
 */
#ifndef SYSTEM_FOREIGN_CODES_H
#define SYSTEM_FOREIGN_CODES_H

#include <stdbool.h>

#include "system/text.h"

enum { FOREIGN_WARNING_SIZE = 320 };

/* These two run under the library's lock. The first warning is the one that is kept. */
void foreign_codes_note(const char *pmu, const char *warning);
bool foreign_codes_are_of(struct span pmu);

/* For a source that has seen a sign of them, and can tell for sure once it is asked for its CPU. */
void foreign_codes_suspect(void);
bool foreign_codes_are_suspected(void);

/* NULL if there is nothing to warn of. Safe in a signal handler. */
const char *foreign_codes_warning(void);

#endif
