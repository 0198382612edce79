/* Describing an event in PAPI's structure. */
#ifndef EVENTS_INFO_H
#define EVENTS_INFO_H

#include <papi.h>

int info_fill(int code, int domain, PAPI_event_info_t *info);

#endif
