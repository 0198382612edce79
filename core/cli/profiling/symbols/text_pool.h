/*
 * Texts that are freed together. Equal texts have one address, so they compare as pointers. With
 * tsearch and strdup in its place, naming a large program takes 12% longer.
 */
#ifndef CLI_PROFILING_SYMBOLS_TEXT_POOL_H
#define CLI_PROFILING_SYMBOLS_TEXT_POOL_H

#include "system/text.h"

/* It begins zeroed. Without memory it gives "" and sets has_failed, for its owner to check once. */
struct text_pool {
    struct text_block *blocks;
    struct text_slot *slots;
    size_t count, slot_count;
    bool has_failed;
};

const char *pool_span(struct text_pool *pool, struct span text);
const char *pool_text(struct text_pool *pool, const char *text);
const char *pool_format(struct text_pool *pool, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void pool_free(struct text_pool *pool);

#endif
