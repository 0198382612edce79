/* The simulated native events: their names, and which sum of the simulator's counters each is. */
#ifndef SOURCES_SIM_CATALOGUE_H
#define SOURCES_SIM_CATALOGUE_H

#include "simulator/protocol.h"
#include "sources/source.h"

/* Fills in all of the event but its encoding. May give SOURCE_UNKNOWN_NAME. */
int catalogue_find(const char *name, struct source_event *event, struct sim_sum *sum);
int catalogue_list(event_visitor *visit, void *context);

#endif
