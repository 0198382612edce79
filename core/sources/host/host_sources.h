/* The components that read the whole host's counters from /proc and /sys. */
#ifndef SOURCES_HOST_HOST_SOURCES_H
#define SOURCES_HOST_HOST_SOURCES_H

#include "sources/host/host_source.h"

extern const struct host_source net_source, stealtime_source, powercap_source, coretemp_source,
    infiniband_source, lustre_source;

#endif
