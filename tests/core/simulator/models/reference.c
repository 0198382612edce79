#include "models/reference.h"

#include <stdlib.h>
#include <string.h>

#include "models/cases.h"

enum { BUFFERS = 10, PREDICTIONS = 16384 };

struct way {
    uint64_t line;
    uint64_t last_use; /* 0 if empty */
    bool is_dirty;
};

struct plain_cache {
    struct geometry geometry;
    struct way *ways;
    uint64_t uses;
};

struct buffers {
    uint64_t lines[BUFFERS];
    uint64_t opened;
};

struct plain_core {
    struct plain_cache l1d, l1i, l2, tlb;
    struct buffers buffers[SIM_CACHE_LEVELS];
    uint64_t history;
    uint8_t predictions[PREDICTIONS];
};

struct reference {
    struct plain_core cores[REFERENCE_CORES];
    struct plain_cache l3;
};

static struct plain_cache cache_of(struct geometry geometry)
{
    struct way *ways = calloc((size_t)geometry.sets * geometry.ways, sizeof *ways);
    require(ways);
    return (struct plain_cache){geometry, ways, 0};
}

struct reference *reference_create(const struct geometry caches[SIM_CACHES])
{
    struct reference *machine = calloc(1, sizeof *machine);
    require(machine);
    machine->l3 = cache_of(caches[SIM_L3]);
    for (int i = 0; i < REFERENCE_CORES; i++) {
        struct plain_core *core = &machine->cores[i];
        core->l1d = cache_of(caches[SIM_L1D]);
        core->l1i = cache_of(caches[SIM_L1I]);
        core->l2 = cache_of(caches[SIM_L2]);
        core->tlb = cache_of((struct geometry){128, 8, 12});
        memset(core->predictions, 1, sizeof core->predictions);
    }
    return machine;
}

void reference_destroy(struct reference *machine)
{
    for (int i = 0; i < REFERENCE_CORES; i++) {
        free(machine->cores[i].l1d.ways);
        free(machine->cores[i].l1i.ways);
        free(machine->cores[i].l2.ways);
        free(machine->cores[i].tlb.ways);
    }
    free(machine->l3.ways);
    free(machine);
}

struct bytes {
    uint64_t first, last;
};

static uint64_t line_of(const struct plain_cache *cache, uint64_t address)
{
    return address >> cache->geometry.line_bits;
}

static struct bytes bytes_of(const struct plain_cache *cache, uint64_t line)
{
    const uint32_t bits = cache->geometry.line_bits;
    return (struct bytes){line << bits, ((line + 1) << bits) - 1};
}

static struct way *ways_of(const struct plain_cache *cache, uint64_t line)
{
    return &cache->ways[line % cache->geometry.sets * cache->geometry.ways];
}

static struct way *find(const struct plain_cache *cache, uint64_t line)
{
    struct way *ways = ways_of(cache, line);
    for (uint32_t i = 0; i < cache->geometry.ways; i++)
        if (ways[i].last_use && ways[i].line == line)
            return &ways[i];
    return NULL;
}

/* Returns whether it missed. */
static bool use(struct plain_cache *cache, uint64_t line)
{
    struct way *way = find(cache, line);
    const bool misses = !way;
    if (misses) {
        struct way *ways = ways_of(cache, line);
        way = ways;
        for (uint32_t i = 0; i < cache->geometry.ways; i++)
            if (ways[i].last_use < way->last_use)
                way = &ways[i];
        *way = (struct way){.line = line};
    }
    way->last_use = ++cache->uses;
    return misses;
}

static bool use_all(struct plain_cache *cache, struct bytes bytes)
{
    bool misses = false;
    for (uint64_t line = line_of(cache, bytes.first); line <= line_of(cache, bytes.last); line++)
        misses |= use(cache, line);
    return misses;
}

/* Returns whether the line was clean or absent. */
static bool make_dirty(const struct plain_cache *cache, uint64_t line)
{
    struct way *way = find(cache, line);
    const bool was_dirty = way && way->is_dirty;
    if (way)
        way->is_dirty = true;
    return !was_dirty;
}

static void write_back(struct plain_cache *const levels[], uint64_t l1_line, uint64_t *counters)
{
    counters[SIM_WRITE_BACKS(1)]++;
    const struct bytes in_l1 = bytes_of(levels[0], l1_line);
    for (uint64_t l2_line = line_of(levels[1], in_l1.first);
         l2_line <= line_of(levels[1], in_l1.last); l2_line++) {
        if (!make_dirty(levels[1], l2_line))
            continue;
        counters[SIM_WRITE_BACKS(2)]++;
        const struct bytes in_l2 = bytes_of(levels[1], l2_line);
        for (uint64_t l3_line = line_of(levels[2], in_l2.first);
             l3_line <= line_of(levels[2], in_l2.last); l3_line++)
            counters[SIM_WRITE_BACKS(3)] += make_dirty(levels[2], l3_line);
    }
}

static void access_caches(struct plain_cache *const levels[], struct bytes bytes,
                          enum sim_access access, bool writes, uint64_t *counters)
{
    uint64_t dirtied[MAX_RECORDED_SIZE];
    size_t dirtied_count = 0;
    bool misses = false;
    for (uint64_t line = line_of(levels[0], bytes.first); line <= line_of(levels[0], bytes.last);
         line++) {
        misses |= use(levels[0], line);
        if (writes && make_dirty(levels[0], line))
            dirtied[dirtied_count++] = line;
    }
    for (unsigned level = 1; misses; level++) {
        counters[SIM_MISSES(level, access)]++;
        misses = level < SIM_CACHE_LEVELS && use_all(levels[level], bytes);
    }
    for (size_t i = 0; i < dirtied_count; i++)
        write_back(levels, dirtied[i], counters);
}

/* Returns the number of write-backs. */
static uint64_t stream(const struct plain_cache *cache, struct buffers *buffers, struct bytes bytes)
{
    const uint64_t opened_before = buffers->opened;
    for (uint64_t line = line_of(cache, bytes.first); line <= line_of(cache, bytes.last); line++) {
        struct way *way = find(cache, line);
        if (way)
            way->last_use = 0;
        bool is_open = false;
        for (uint64_t i = 0; i < BUFFERS && i < buffers->opened; i++)
            is_open |= buffers->lines[i] == line;
        if (!is_open)
            buffers->lines[buffers->opened++ % BUFFERS] = line;
    }
    return buffers->opened - opened_before;
}

static bool mispredicts(struct plain_core *core, uint64_t address, bool taken)
{
    uint8_t *prediction = &core->predictions[(address ^ core->history) % PREDICTIONS];
    const bool is_wrong = (*prediction >= 2) != taken;
    if (taken && *prediction < 3)
        ++*prediction;
    if (!taken && *prediction > 0)
        --*prediction;
    core->history = core->history << 1 | taken;
    return is_wrong;
}

void reference_take(struct reference *machine, int core_number, unsigned models, uint64_t record,
                    uint64_t counters[SIM_COUNTERS])
{
    struct plain_core *core = &machine->cores[core_number];
    const enum record_kind kind = record_kind(record);
    const struct bytes bytes = {record_address(record),
                                record_address(record) + record_detail(record)};
    if (kind == RECORD_BRANCH) {
        if (models & MODEL_PREDICTOR)
            counters[SIM_MISPREDICTIONS] += mispredicts(core, bytes.first, record_detail(record));
        return;
    }
    const bool reads = kind == RECORD_READ || kind == RECORD_UPDATE;
    const bool writes = kind != RECORD_READ && kind != RECORD_FETCH;
    if (models & MODEL_BYTES) {
        counters[SIM_BYTES_READ] += reads * (bytes.last - bytes.first + 1);
        counters[SIM_BYTES_WRITTEN] += writes * (bytes.last - bytes.first + 1);
    }
    if (models & MODEL_TLB && kind != RECORD_FETCH)
        counters[SIM_TLB_MISSES] += use_all(&core->tlb, bytes);
    if (!(models & MODEL_CACHES))
        return;

    counters[SIM_L1_READS] += reads;
    counters[SIM_L1_WRITES] += writes;
    struct plain_cache *const levels[] = {kind == RECORD_FETCH ? &core->l1i : &core->l1d, &core->l2,
                                          &machine->l3};
    if (kind == RECORD_STREAM)
        for (int i = 0; i < SIM_CACHE_LEVELS; i++)
            counters[SIM_WRITE_BACKS(i + 1)] += stream(levels[i], &core->buffers[i], bytes);
    else
        access_caches(levels, bytes,
                      reads    ? SIM_READ
                      : writes ? SIM_WRITE
                               : SIM_FETCH,
                      writes, counters);
}
