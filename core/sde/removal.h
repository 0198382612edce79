/*
 * Unregisters events. One that a reader is counting keeps its last value, so an interval may
 * outlast the library's shutdown. No other is read, since its variable may be gone already.
 */
#ifndef SDE_REMOVAL_H
#define SDE_REMOVAL_H

#include "sde/contract.h"

void removal_heed_reader(struct sde_reader *reader);

int remove_event(papi_handle_t library, const char *name);
int remove_library(papi_handle_t library);

#endif
