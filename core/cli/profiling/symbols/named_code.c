#include "cli/profiling/symbols/named_code.h"

#include <stdlib.h>

#include "cli/support/basics.h"

uint32_t named_code_function(struct named_code *code, struct map_key identity,
                             struct code_function function)
{
    uint32_t index = map_get(&code->function_of_identity, identity);
    if (index != NO_INDEX)
        return index;
    index = (uint32_t)code->function_count;
    if (!RESERVE(code->functions, code->function_capacity, code->function_count + 1) ||
        !map_put(&code->function_of_identity, identity, index))
        return NO_INDEX;
    code->functions[code->function_count++] = function;
    return index;
}

uint32_t named_code_plain_function(struct named_code *code, const char *name, bool has_symbol)
{
    return named_code_function(
        code, MAP_KEY(name, 0),
        (struct code_function){.name = name, .signature = name, .has_symbol = has_symbol});
}

uint32_t named_code_instance(struct named_code *code, uint32_t function)
{
    if (function == NO_INDEX ||
        !RESERVE(code->instances, code->instance_capacity, code->instance_count + 1))
        return NO_INDEX;
    code->instances[code->instance_count] =
        (struct code_instance){.function = function, .caller = NO_INSTANCE};
    return (uint32_t)code->instance_count++;
}

bool named_code_gather_rest(struct named_code *code)
{
    uint32_t rest = NO_INDEX;
    for (size_t i = 0; i < code->points.count; i++) {
        struct point *point = &code->points.items[i];
        if (point->instance != NO_INDEX)
            continue;
        if (rest == NO_INDEX)
            rest = named_code_instance(code,
                                       named_code_plain_function(code, code->object.name, false));
        if (rest == NO_INDEX)
            return false;
        point->instance = rest;
    }
    return true;
}

void named_code_free(struct named_code *code)
{
    free(code->points.items);
    free(code->functions);
    map_free(&code->function_of_identity);
    free(code->instances);
    pool_free(&code->texts);
    *code = (struct named_code){0};
}
