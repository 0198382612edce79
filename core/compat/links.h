/* How a loaded object is linked to PAPI. All of these need the library's lock. */
#ifndef COMPAT_LINKS_H
#define COMPAT_LINKS_H

#include "compat/facade.h"
#include "system/objects.h"

/* This one needs no lock. */
bool links_serve(int release);

void links_add_facade(struct facade *exported);

/* The release whose library the object names as a dependency, or 0. */
int links_release(const struct dl_phdr_info *object);

/* Whether the call may have come through one of the object's imports. */
bool links_lead_to(const struct dl_phdr_info *object, const struct call *call);

/*
 * Leads the object's imports to the private facade of the release, so that even a tail call tells
 * who made it.
 */
void links_rebind(const struct dl_phdr_info *object, int release);

#endif
