#include "sources/host/host_sources.h"

#include "sources/placeholder.h"

const struct host_source net_source = {PLACEHOLDER("net")};
const struct host_source stealtime_source = {PLACEHOLDER("stealtime")};
const struct host_source powercap_source = {PLACEHOLDER("powercap")};
const struct host_source coretemp_source = {PLACEHOLDER("coretemp")};
const struct host_source infiniband_source = {PLACEHOLDER("infiniband")};
const struct host_source lustre_source = {PLACEHOLDER("lustre")};
