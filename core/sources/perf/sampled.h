/* A counter as the papi command opens it for sampling. struct source gives the contract. */
#ifndef SOURCES_PERF_SAMPLED_H
#define SOURCES_PERF_SAMPLED_H

#include "sources/source.h"

int sampled_describe(const struct request *request, struct sampled_counter *counter);

#endif
