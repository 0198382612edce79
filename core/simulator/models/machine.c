#include "simulator/models/machine.h"

#include <string.h>

#include "simulator/models/bytes.h"
#include "simulator/models/level.h"
#include "simulator/models/predictor.h"
#include "simulator/models/quick_l1.h"
#include "simulator/models/tlb.h"
#include "simulator/support/kernel.h"

struct core {
    struct tlb tlb;
    struct quick_l1 quick_l1;
    bool has_quick_l1; /* in place of the first of the levels */
    struct cache own_caches[SIM_L3];
    struct level levels[SIM_CACHE_LEVELS];
    struct predictor predictor;
};

static struct geometry geometries[SIM_CACHES];
static bool has_fast_paths;
static struct cache l3;
static struct lock l3_lock;

void machine_configure(const struct geometry caches[SIM_CACHES])
{
    cache_destroy(&l3);
    memcpy(geometries, caches, sizeof geometries);
    has_fast_paths = host_runs_fast_paths();
}

void machine_describe(struct sim_shapes *shapes)
{
    memcpy(shapes->caches, geometries, sizeof geometries);
    shapes->tlb = SIM_TLB_GEOMETRY;
}

void machine_lock(void)
{
    lock_take(&l3_lock);
}

void machine_unlock(void)
{
    lock_give(&l3_lock);
}

static bool create_caches(struct core *core)
{
    machine_lock();
    const bool has_l3 = l3.sets || cache_create(&l3, geometries[SIM_L3], has_fast_paths);
    machine_unlock();
    for (int i = 0; i < SIM_L3; i++)
        if (!cache_create(&core->own_caches[i], geometries[i], has_fast_paths))
            return false;
    return has_l3;
}

static bool has_one_line_size(void)
{
    for (int i = 1; i < SIM_CACHES; i++)
        if (geometries[i].line_bits != geometries[0].line_bits)
            return false;
    return true;
}

static void connect_level(struct core *core, uint32_t number, const struct cache *data,
                          const struct cache *code)
{
    struct level *level = &core->levels[number - 1];
    level->number = number;
    level->caches[0] = *data;
    level->caches[1] = *code;
    level->has_fast_path = data == code && data->is_sliced && has_one_line_size();
    if (number > 1)
        level->line_bits_above = core->levels[number - 2].caches[0].geometry.line_bits;
}

struct core *core_create(void)
{
    struct core *core = memory_reserve(sizeof *core);
    if (!core)
        return NULL;
    if (!create_caches(core)) {
        core_destroy(core);
        return NULL;
    }
    core->has_quick_l1 =
        has_fast_paths && has_one_line_size() &&
        quick_l1_prepare(&core->quick_l1, geometries[SIM_L1D], geometries[SIM_L1I]);
    connect_level(core, 1, &core->own_caches[SIM_L1D], &core->own_caches[SIM_L1I]);
    connect_level(core, 2, &core->own_caches[SIM_L2], &core->own_caches[SIM_L2]);
    connect_level(core, 3, &l3, &l3);
    return core;
}

void core_destroy(struct core *core)
{
    if (!core)
        return;
    for (int i = 0; i < SIM_L3; i++)
        cache_destroy(&core->own_caches[i]);
    memory_release(core, sizeof *core);
}

static bool is_empty(struct requests requests)
{
    return requests.next == requests.end;
}

/* Each loop runs once, unless a level has to pass on more requests than a run has records. */
static void run_caches(struct core *core, struct requests first, uint64_t counters[SIM_COUNTERS])
{
    while (!is_empty(first)) {
        struct requests second = core->has_quick_l1
                                     ? quick_l1_run(&core->quick_l1, &first, counters)
                                     : level_run(&core->levels[0], &first, counters);
        while (!is_empty(second)) {
            struct requests third = level_run(&core->levels[1], &second, counters);
            while (!is_empty(third)) {
                machine_lock();
                level_run(&core->levels[2], &third, counters);
                machine_unlock();
            }
        }
    }
}

void core_run(struct core *core, unsigned models, const uint64_t *records, size_t count,
              struct charges charges, uint64_t counters[SIM_COUNTERS])
{
    if (models & MODEL_PREDICTOR)
        counters[SIM_MISPREDICTIONS] += predictor_run(&core->predictor, records, count, charges);
    if (models & MODEL_BYTES)
        bytes_add_up(records, count, has_fast_paths, counters);
    if (models & MODEL_TLB)
        counters[SIM_TLB_MISSES] += tlb_run(&core->tlb, records, count, charges, has_fast_paths);
    if (models & MODEL_CACHES)
        run_caches(core, (struct requests){records, records + count, charges}, counters);
}
