/* The calls of sde_lib.h that change an event's value through its handle. */
#ifndef SDE_UPDATES_H
#define SDE_UPDATES_H

#include "sde/contract.h"

int update_increment(void *counter, long long increment);
int update_reset_counter(void *counter);
int update_record(void *recorder, size_t size, const void *value);
int update_reset_recorder(void *recorder);
int update_insert(void *set, size_t size, size_t key_size, const void *element, uint32_t type_id);
int update_remove(void *set, size_t key_size, const void *element, uint32_t type_id);

#endif
