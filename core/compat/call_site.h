/* Reads the instruction before a return address, to tell a plain call from a tail call. */
#ifndef COMPAT_CALL_SITE_H
#define COMPAT_CALL_SITE_H

#include "system/objects.h"

/* Where the import leads that the object called there, or 0 if the code does not show one. */
uintptr_t call_site_target(const struct dl_phdr_info *object, uintptr_t return_address);

#endif
