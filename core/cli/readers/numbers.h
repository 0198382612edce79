/* A file's numbers are JSON numbers, or strings of them. A failure changes nothing. */
#ifndef CLI_READERS_NUMBERS_H
#define CLI_READERS_NUMBERS_H

#include <jansson.h>

#include "cli/model/profile.h"

bool parse_number(int64_t *number, const char *text);
bool take_number(int64_t *number, const json_t *value);
/* The same from 0 to INT32_MAX, as for ranks and threads. */
bool take_index(int64_t *index, const json_t *value);
bool take_real(double *real, const json_t *value);
/* An integer, or a real if the quantity has those. */
bool take_value(long double *number, const struct quantity *quantity, const json_t *value);
/* The same from an object of Papillon's, in which null gives NAN and a missing key no change. */
bool take_optional_value(long double *number, const struct quantity *quantity,
                         const json_t *values);

#endif
