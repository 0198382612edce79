/* Hands a thread's records to the models, and spells out those that stand for many accesses. */
#ifndef SIMULATOR_COUNTS_RECORDS_H
#define SIMULATOR_COUNTS_RECORDS_H

#include "simulator/models/machine.h"
#include "simulator/models/record.h"
#include "simulator/support/context.h"

/* An access with lanes. It begins with a record of this kind, whose size is that of a lane. */
enum { RECORD_LANES = RECORD_KINDS };
struct lane_record {
    uint64_t record;
    struct lane_layout {
        uint8_t kind; /* enum record_kind */
        uint8_t lanes;
        uint8_t index_size; /* 0 if the lanes lie side by side */
        uint8_t scale;      /* of an index; without one, 0 if inactive lanes take up no room */
    } layout;
    uint64_t mask;
    union {
        int32_t narrow[16];
        int64_t wide[8];
    } indices;
};

/* What each element of a repeated string instruction does. */
enum repetition {
    REPEAT_SIZE_BITS = 3, /* the logarithm of its size */
    REPEAT_READS_SOURCE = 4,
    REPEAT_READS_DESTINATION = 8,
    REPEAT_WRITES_DESTINATION = 16,
    REPEAT_HAS_32_BIT_ADDRESSES = 32
};

/* Empties the records. The core is created when it is first needed. */
void records_run(struct context *context, struct core **core);

/* Counts the elements done since context->repeat was stored, given %rcx and the flags now. */
void records_repeat(struct context *context, struct core **core, unsigned repetition,
                    uint64_t remaining, uint64_t flags);

#endif
