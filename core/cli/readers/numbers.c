#include "cli/readers/numbers.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

bool parse_number(int64_t *number, const char *text)
{
    char *end;
    errno = 0;
    const long long parsed = strtoll(text, &end, 10);
    if (errno || end == text || *end)
        return false;
    *number = parsed;
    return true;
}

bool take_number(int64_t *number, const json_t *value)
{
    if (json_is_string(value))
        return parse_number(number, json_string_value(value));
    if (json_is_integer(value))
        *number = json_integer_value(value);
    return json_is_integer(value);
}

bool take_index(int64_t *index, const json_t *value)
{
    int64_t number;
    if (!take_number(&number, value) || number < 0 || number > INT32_MAX)
        return false;
    *index = number;
    return true;
}

bool take_real(double *real, const json_t *value)
{
    const char *text = json_string_value(value);
    char *end = NULL;
    const double number = text ? strtod(text, &end) : json_number_value(value);
    if (text ? end == text || *end || text[strspn(text, "+-.0123456789Ee")] || !isfinite(number)
             : !json_is_number(value))
        return false;
    *real = number;
    return true;
}

bool take_value(long double *number, const struct quantity *quantity, const json_t *value)
{
    double real = 0;
    int64_t integer = 0;
    const bool is_real = quantity->descriptor.is_real;
    if (!(is_real ? take_real(&real, value) : take_number(&integer, value)))
        return false;
    *number = is_real ? (long double)real : (long double)integer;
    return true;
}

bool take_optional_value(long double *number, const struct quantity *quantity, const json_t *values)
{
    const json_t *value = json_object_get(values, quantity->name);
    if (json_is_null(value))
        *number = NAN;
    return !value || json_is_null(value) || take_value(number, quantity, value);
}
