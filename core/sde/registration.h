/* The calls of sde_lib.h that give a name its meaning. */
#ifndef SDE_REGISTRATION_H
#define SDE_REGISTRATION_H

#include "sde/series.h"

int register_variable(papi_handle_t library, const char *name, int mode, int type, void *variable);
int register_callback(papi_handle_t library, const char *name, int mode, int type,
                      papi_sde_fptr_t callback, void *argument);
int register_created(papi_handle_t library, const char *name, int mode, void **counter);
int register_recorder(papi_handle_t library, const char *name, size_t size, value_order *order,
                      void **recorder);
int register_counting_set(papi_handle_t library, const char *name, void **set);
int register_description(papi_handle_t library, const char *name, const char *description);
void *registered_handle(papi_handle_t library, const char *name);

#endif
