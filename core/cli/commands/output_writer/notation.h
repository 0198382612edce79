/*
 * The derived notation, which has seconds, IPC and rates in the place of their events. Each
 * function takes its JSON over, and NULL means lack of memory.
 */
#ifndef CLI_OUTPUT_WRITER_NOTATION_H
#define CLI_OUTPUT_WRITER_NOTATION_H

#include <jansson.h>

json_t *derive_record(json_t *raw);
json_t *derive_summary(json_t *raw);

#define PARTIAL_LABEL "partial"
/* Adds an object from events to what qualifies their values, unless it is empty. */
void put_labels(json_t **object, json_t *labels);

#endif
