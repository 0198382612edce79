/* Counting the events of a host source. struct source gives the contracts. */
#ifndef SOURCES_HOST_HOST_LEASE_H
#define SOURCES_HOST_HOST_LEASE_H

#include "sources/source.h"

int host_lease_check(const struct request *request, uint32_t known_good);
int host_lease_acquire(const struct request *request, struct lease **base);

#endif
