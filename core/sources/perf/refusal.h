/* Turns the kernel's refusal into a PAPI code and a sentence with the cause and the remedy. */
#ifndef SOURCES_PERF_REFUSAL_H
#define SOURCES_PERF_REFUSAL_H

#include "sources/perf/group.h"

enum company { BESIDE_NOTHING, BESIDE_RUNNING };

/* The specs are those of the request, and tell which event was refused. */
int refusal_explain(const struct refusal *refusal, const struct request *request,
                    const struct spec *specs, enum company company);

#endif
