#include "simulator/counts/records.h"

#include <string.h>

#include "simulator/counts/demand.h"
#include "simulator/counts/profile.h"
#include "simulator/support/host.h"

static void run(struct context *context, struct core **core, const uint64_t *records,
                const uint64_t *sites, size_t count)
{
    const struct charges charges = {context->cells ? sites : NULL, context->cells};
    if (!*core && !(*core = core_create()))
        refuse("there is no memory for the modelled caches. Choose smaller ones with --cache.");
    for (size_t done = 0; done < count; done += MAX_RECORDS_IN_RUN) {
        const size_t left = count - done;
        core_run(*core, demand_features() & ANY_MODEL, records + done,
                 left < MAX_RECORDS_IN_RUN ? left : MAX_RECORDS_IN_RUN,
                 charges_after(charges, done), context->counters);
    }
}

enum { BATCH_RECORDS = 1024 };

/* Records that the engine makes up itself. */
struct batch {
    struct context *context;
    struct core **core;
    size_t count;
    uint64_t site; /* of those that are being appended */
    uint64_t records[BATCH_RECORDS];
    uint64_t sites[BATCH_RECORDS];
};

static void begin(struct batch *batch, struct context *context, struct core **core)
{
    batch->context = context;
    batch->core = core;
    batch->count = 0;
}

static void flush(struct batch *batch)
{
    run(batch->context, batch->core, batch->records, batch->sites, batch->count);
    batch->count = 0;
}

static void append(struct batch *batch, uint64_t record)
{
    if (batch->count == BATCH_RECORDS)
        flush(batch);
    batch->sites[batch->count] = batch->site;
    batch->records[batch->count++] = record;
}

static void append_lanes(struct batch *batch, const struct lane_record *access)
{
    const struct lane_layout layout = access->layout;
    const uint8_t detail = record_detail(access->record);
    const uint64_t lanes = access->mask & UINT64_MAX >> (64 - layout.lanes);
    if (batch->site)
        profile_count(batch->context, (uint32_t)batch->site, CELL_ELEMENTS,
                      (uint64_t)__builtin_popcountll(lanes));
    int64_t active = 0;
    for (int lane = 0; lane < layout.lanes; lane++) {
        if (!(lanes >> lane & 1))
            continue;
        uint64_t offset = (uint64_t)(layout.scale ? lane : active++) * (detail + 1U);
        if (layout.index_size == sizeof(int32_t))
            offset = (uint64_t)access->indices.narrow[lane] * layout.scale;
        else if (layout.index_size)
            offset = (uint64_t)access->indices.wide[lane] * layout.scale;
        append(batch, record_of(layout.kind, access->record + offset, detail));
    }
}

static void run_with_lanes(struct context *context, struct core **core, size_t count)
{
    struct batch batch;
    begin(&batch, context, core);
    for (size_t i = 0; i < count;) {
        batch.site = context->sites[i];
        if ((int)record_kind(context->records[i]) != RECORD_LANES) {
            append(&batch, context->records[i++]);
            continue;
        }
        struct lane_record access;
        memcpy(&access, context->records + i, sizeof access);
        append_lanes(&batch, &access);
        i += sizeof access / sizeof *context->records;
    }
    flush(&batch);
}

void records_run(struct context *context, struct core **core)
{
    const size_t count = (size_t)(context->record_offset + RECORD_BYTES) / sizeof(uint64_t);
    if (count == 0)
        return;
    if (context->has_lane_records)
        run_with_lanes(context, core, count);
    else
        run(context, core, context->records, context->sites, count);
    context->has_lane_records = false;
    context->record_offset = -RECORD_BYTES;
}

static void count_hits(uint64_t *counters, enum record_kind kind, uint64_t hits, uint64_t size)
{
    if (demand_features() & MODEL_CACHES)
        counters[kind == RECORD_READ ? SIM_L1_READS : SIM_L1_WRITES] += hits;
    if (demand_features() & MODEL_BYTES)
        counters[kind == RECORD_READ ? SIM_BYTES_READ : SIM_BYTES_WRITTEN] += hits * size;
}

/* The elements that follow one in the same line would hit, so they are only counted. */
static void model_elements(struct batch *batch, unsigned repetition, uint64_t elements,
                           bool descends)
{
    struct sim_shapes shapes;
    machine_describe(&shapes);
    const uint64_t line = UINT64_C(1) << shapes.caches[SIM_L1D].line_bits;
    const uint64_t size = UINT64_C(1) << (repetition & REPEAT_SIZE_BITS);
    struct context *context = batch->context;
    const struct {
        bool is_used;
        enum record_kind kind;
        uint64_t first;
    } strings[] = {
        {repetition & REPEAT_READS_SOURCE, RECORD_READ, context->repeat.source},
        {repetition & (REPEAT_READS_DESTINATION | REPEAT_WRITES_DESTINATION),
         repetition & REPEAT_WRITES_DESTINATION ? RECORD_WRITE : RECORD_READ,
         context->repeat.destination},
    };

    for (uint64_t done = 0; done < elements;) {
        uint64_t skipped = elements - done - 1;
        for (size_t i = 0; i < sizeof strings / sizeof *strings; i++) {
            if (!strings[i].is_used)
                continue;
            const uint64_t address = strings[i].first + (descends ? -done : done) * size;
            append(batch, record_of(strings[i].kind, address, (uint8_t)(size - 1)));
            const uint64_t room = descends ? address % line : -(address + size) % line;
            if (room / size < skipped)
                skipped = room / size;
        }
        for (size_t i = 0; i < sizeof strings / sizeof *strings; i++)
            if (strings[i].is_used)
                count_hits(context->counters, strings[i].kind, skipped, size);
        done += 1 + skipped;
    }
    flush(batch);
}

void records_repeat(struct context *context, struct core **core, unsigned repetition,
                    uint64_t remaining, uint64_t flags)
{
    uint64_t elements = context->repeat.count - remaining;
    if (repetition & REPEAT_HAS_32_BIT_ADDRESSES)
        elements = (uint32_t)elements;
    context->alarm_budget = 0;
    profile_count(context, context->repeat.site, CELL_ELEMENTS, elements);
    if (repetition & (REPEAT_READS_SOURCE | REPEAT_READS_DESTINATION))
        context->counters[SIM_LOADS] += elements;
    if (repetition & REPEAT_WRITES_DESTINATION)
        context->counters[SIM_STORES] += elements;
    if (!(demand_features() & ANY_DATA_MODEL))
        return;
    records_run(context, core);
    struct batch batch;
    begin(&batch, context, core);
    batch.site = context->repeat.site;
    model_elements(&batch, repetition, elements, flags & FLAG_DIRECTION);
}
