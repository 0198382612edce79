#include "simulator/models/bytes.h"

#include "simulator/models/lanes.h"

/* Each has a bit for each kind of record. */
enum {
    READING = 1 << RECORD_READ | 1 << RECORD_UPDATE,
    WRITING = 1 << RECORD_WRITE | 1 << RECORD_UPDATE | 1 << RECORD_STREAM
};

/* The count is a multiple of LANES. */
FAST_PATH static void add_up_quickly(const uint64_t *records, size_t count,
                                     uint64_t counters[SIM_COUNTERS])
{
    lanes read = {0};
    lanes written = {0};
    for (size_t i = 0; i < count; i += LANES) {
        const struct halves some = halves_load(records + i);
        const lanes sizes = details_of(some) + 1;
        read += sizes & -(READING >> kinds_of(some) & 1);
        written += sizes & -(WRITING >> kinds_of(some) & 1);
    }
    for (int i = 0; i < LANES; i++) {
        counters[SIM_BYTES_READ] += read[i];
        counters[SIM_BYTES_WRITTEN] += written[i];
    }
}

void bytes_add_up(const uint64_t *records, size_t count, bool has_fast_paths,
                  uint64_t counters[SIM_COUNTERS])
{
    const size_t quick = has_fast_paths ? count - count % LANES : 0;
    if (quick)
        add_up_quickly(records, quick, counters);
    for (size_t i = quick; i < count; i++) {
        const uint64_t size = record_detail(records[i]) + 1U;
        counters[SIM_BYTES_READ] += size * (READING >> record_kind(records[i]) & 1);
        counters[SIM_BYTES_WRITTEN] += size * (WRITING >> record_kind(records[i]) & 1);
    }
}
