/* The contents of a recorder: values of one size, in the order of their arrival. */
#ifndef SDE_SERIES_H
#define SDE_SERIES_H

#include "sde/contract.h"

/* What one of a recorder's events tells. Those from VIEW_MIN on need an order. */
enum view { VIEW_ALL, VIEW_LENGTH, VIEW_MIN, VIEW_Q1, VIEW_MEDIAN, VIEW_Q3, VIEW_MAX, VIEW_COUNT };

typedef int value_order(const void *left, const void *right);

/* It begins closed. Gives NULL if memory is short. */
struct series *series_create(void);
/* Empties it. The order may be NULL. */
void series_open(struct series *series, size_t value_size, value_order *order);
void series_close(struct series *series, bool keeps_values);

int series_append(struct series *series, size_t size, const void *value);
int series_clear(struct series *series);

/* Takes no lock. */
int64_t series_length(const struct series *series);
/* From malloc, or NULL if the series is empty or memory is short. */
void *series_copy(struct series *series, enum view view, const struct sde_gate *gate);

#endif
