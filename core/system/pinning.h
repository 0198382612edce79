/* Keeps a library in the process, for code and data that others will go on using. */
#ifndef SYSTEM_PINNING_H
#define SYSTEM_PINNING_H

#include <stdint.h>

/* No dlclose will unload the object that holds the address, if any. Takes the loader's locks. */
void pin_object_at(uintptr_t address);

#endif
