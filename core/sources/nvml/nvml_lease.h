/* Leases on the readings of GPUs. An encoding is a struct gpu_counter. */
#ifndef SOURCES_NVML_NVML_LEASE_H
#define SOURCES_NVML_NVML_LEASE_H

#include "sources/source.h"

int nvml_lease_acquire(const struct request *request, struct lease **base);

#endif
