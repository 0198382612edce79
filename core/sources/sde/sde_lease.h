/* A hold on software-defined events. They belong to the process, so any thread reads the same. */
#ifndef SOURCES_SDE_SDE_LEASE_H
#define SOURCES_SDE_SDE_LEASE_H

#include "sources/source.h"

int sde_lease_check(const struct request *request, uint32_t known_good);
int sde_lease_acquire(const struct request *request, struct lease **base);

#endif
