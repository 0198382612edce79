/* The pieces of which every JSON output is built. NULL means lack of memory. */
#ifndef CLI_UI_JSON_VALUES_H
#define CLI_UI_JSON_VALUES_H

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

/*
 * Writes printable ASCII without "<", so that no name can steer a terminal or end a page's element.
 * Takes the document over. Fails only for lack of memory, and leaves write errors in the stream.
 */
bool dump_json(FILE *stream, json_t *document, size_t flags);
/* The same with a final newline. */
bool print_json(FILE *stream, json_t *document, size_t flags);

/* These take the value over. If it is NULL or cannot be added, the container becomes NULL. */
void put(json_t **object, const char *key, json_t *value);
void put_numbered(json_t **object, size_t number, json_t *value);
void append(json_t **array, json_t *value);

/* An integer if it fits in 64 bits, or else a real. Null unless it is finite. */
json_t *count_as_json(long double count);
json_t *real_as_json(long double number);
/* Null for NULL. What is not UTF-8 is escaped as for a terminal. */
json_t *text_as_json(const char *text);
/* The same, but null for "". */
json_t *optional_text_as_json(const char *text);

#endif
