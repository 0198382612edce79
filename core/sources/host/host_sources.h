#ifndef SOURCES_HOST_HOST_SOURCES_H
#define SOURCES_HOST_HOST_SOURCES_H

#include "sources/source.h"

struct host_source {
    struct source base;
};

extern const struct host_source net_source, stealtime_source, powercap_source, coretemp_source,
    infiniband_source, lustre_source;

#endif
