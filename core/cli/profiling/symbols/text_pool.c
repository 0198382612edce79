#include "cli/profiling/symbols/text_pool.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct text_block {
    struct text_block *next;
    size_t used, size;
    char bytes[];
};

struct text_slot {
    const char *text;
    uint32_t hash, length;
};

static uint32_t hash_of(struct span text)
{
    uint64_t hash = text.length;
    for (size_t i = 0; i < text.length; i += sizeof hash) {
        uint64_t word = 0;
        if (text.length - i >= sizeof word)
            memcpy(&word, text.start + i, sizeof word);
        else
            memcpy(&word, text.start + i, text.length - i);
        hash = (hash ^ hash >> 32 ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    }
    return (uint32_t)(((hash ^ hash >> 32) * UINT64_C(0x9e3779b97f4a7c15)) >> 32);
}

static struct text_slot *slot_of(const struct text_pool *pool, struct text_slot wanted)
{
    for (size_t i = wanted.hash;; i++) {
        struct text_slot *slot = &pool->slots[i & (pool->slot_count - 1)];
        if (!slot->text || (slot->hash == wanted.hash && slot->length == wanted.length &&
                            memcmp(slot->text, wanted.text, wanted.length) == 0))
            return slot;
    }
}

static bool keep_half_of_slots_free(struct text_pool *pool)
{
    enum { FIRST_SLOT_COUNT = 256 };
    if (2 * pool->count < pool->slot_count)
        return true;
    struct text_pool grown = *pool;
    grown.slot_count = pool->slot_count ? 2 * pool->slot_count : FIRST_SLOT_COUNT;
    grown.slots = calloc(grown.slot_count, sizeof *grown.slots);
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < pool->slot_count; i++)
        if (pool->slots[i].text)
            *slot_of(&grown, pool->slots[i]) = pool->slots[i];
    free(pool->slots);
    pool->slots = grown.slots;
    pool->slot_count = grown.slot_count;
    return true;
}

static const char *copy_of(struct text_pool *pool, struct span text)
{
    enum { BLOCK_SIZE = 32 << 10 };
    struct text_block *block = pool->blocks;
    if (!block || block->size - block->used <= text.length) {
        block = malloc(sizeof *block + BLOCK_SIZE + text.length);
        if (!block)
            return NULL;
        *block = (struct text_block){.next = pool->blocks, .size = BLOCK_SIZE + text.length};
        pool->blocks = block;
    }
    char *copy = memcpy(block->bytes + block->used, text.start, text.length);
    copy[text.length] = '\0';
    block->used += text.length + 1;
    return copy;
}

static const char *fail(struct text_pool *pool)
{
    pool->has_failed = true;
    return "";
}

const char *pool_span(struct text_pool *pool, struct span text)
{
    if (!keep_half_of_slots_free(pool))
        return fail(pool);
    const struct text_slot wanted = {text.start, hash_of(text), (uint32_t)text.length};
    struct text_slot *slot = slot_of(pool, wanted);
    if (!slot->text) {
        *slot = wanted;
        slot->text = copy_of(pool, text);
        pool->count++;
    }
    return slot->text ? slot->text : fail(pool);
}

const char *pool_text(struct text_pool *pool, const char *text)
{
    return pool_span(pool, span_of(text));
}

const char *pool_format(struct text_pool *pool, const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0)
        return fail(pool);
    const char *kept = pool_text(pool, text);
    free(text);
    return kept;
}

void pool_free(struct text_pool *pool)
{
    while (pool->blocks) {
        struct text_block *block = pool->blocks;
        pool->blocks = block->next;
        free(block);
    }
    free(pool->slots);
    *pool = (struct text_pool){0};
}
