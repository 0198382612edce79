/* Describing an event in PAPI's structure. */
#ifndef EVENTS_INFO_H
#define EVENTS_INFO_H

#include "sources/source.h"

int info_fill(int code, struct scope scope, PAPI_event_info_t *info);

#endif
