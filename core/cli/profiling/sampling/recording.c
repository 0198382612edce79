#include "cli/profiling/sampling/recording.h"

#include <string.h>

#include "cli/profiling/sampling/attributes.h"
#include "cli/profiling/sampling/inspection.h"

enum { HAS_BUILD_ID = 1 << 14 }; /* PERF_RECORD_MISC_MMAP_BUILD_ID, since Linux 5.12 */

/* The layouts are those of perf_event_open(2). */

struct mmap2_record {
    struct perf_event_header header;
    int32_t pid, thread;
    uint64_t start, length, offset;
    union {
        struct {
            uint32_t major, minor;
            uint64_t inode, generation;
        };
        struct {
            uint8_t build_id_size, reserved[3];
            uint8_t build_id[20];
        };
    };
    uint32_t protection, flags;
    char name[];
};

struct comm_record {
    struct perf_event_header header;
    int32_t pid, thread;
    char name[];
};

struct task_record {
    struct perf_event_header header;
    int32_t pid, parent, thread, parent_thread;
};

struct lost_record {
    struct perf_event_header header;
    uint64_t id, count;
};

struct throttle_record {
    struct perf_event_header header;
    uint64_t time, id;
};

struct sampled_place {
    uint64_t address;
    bool is_in_kernel;
};

/* The chain is a count, and then addresses among marks of whose they are. */
static struct sampled_place place_of(const struct sample_record *record, const uint64_t *chain)
{
    for (uint64_t i = 1; chain && i <= chain[0]; i++)
        if (chain[i] < (uint64_t)PERF_CONTEXT_MAX)
            return (struct sampled_place){chain[i], false};
    const unsigned mode = record->header.misc & PERF_RECORD_MISC_CPUMODE_MASK;
    return (struct sampled_place){record->address, mode != PERF_RECORD_MISC_USER};
}

/* A mapping's record may have been lost, and code that mremap has moved never gets one. */
static bool recover_mapping(struct recording *recording, struct process *process, uint64_t address)
{
    struct inspected_code code;
    if (!process->has_hidden_code)
        process->has_hidden_code = !inspect_code(process->pid, address, &code);
    return process->has_hidden_code ||
           (catalogue_add(&recording->catalogue, code.name,
                          (struct code_object){.inode = code.inode}, &code.mapping) &&
            address_space_map(&process->space, code.mapping));
}

static bool locate(struct recording *recording, struct process *process, struct sampled_place place,
                   struct site *site)
{
    static const struct code_object kernel = {.kind = OBJECT_KERNEL, .path = ""};
    if (place.is_in_kernel) {
        *site = (struct site){.offset = place.address};
        return address_counts_find_object(recording->counts, &kernel, &site->object);
    }
    const struct mapping *mapping = address_space_find(&process->space, place.address);
    if (!mapping) {
        if (!recover_mapping(recording, process, place.address))
            return false;
        mapping = address_space_find(&process->space, place.address);
    }
    return catalogue_locate(&recording->catalogue, recording->counts, process->pid, mapping,
                            place.address, site);
}

static bool show_to_observer(struct recording *recording, struct sample sample)
{
    /* A CPU that is held up between stamping a record and writing it can be overtaken. */
    if (sample.nanoseconds < recording->latest_time)
        sample.nanoseconds = recording->latest_time;
    recording->latest_time = sample.nanoseconds;
    return recording->options->observe(recording->options->context, &sample);
}

static bool take_sample(struct recording *recording, size_t ring,
                        const struct sample_record *record)
{
    struct part *part = samplers_find_part(&recording->samplers, ring, record->id);
    if (!part)
        return true;
    const struct perf_event_attr *attr = &part->counter.attr;
    const uint64_t *rest = (const uint64_t *)(record + 1);
    const uint64_t period = attr->sample_type & PERF_SAMPLE_PERIOD ? *rest++ : attr->sample_period;
    const struct sampled_place place =
        place_of(record, attr->sample_type & PERF_SAMPLE_CALLCHAIN ? rest : NULL);

    struct process *process = processes_find(&recording->processes, record->pid);
    struct site wanted;
    struct sample sample = {record->time, .event = part->event, .thread = record->thread};
    return process && processes_note_sample(&recording->processes, process, record->thread) &&
           locate(recording, process, place, &wanted) &&
           address_counts_find_site(recording->counts, wanted, &sample.site) &&
           tally_add(&recording->tally, &recording->parts, part, sample.site, process->entry - 1,
                     period) &&
           (!recording->options->observe || show_to_observer(recording, sample));
}

static bool take_mapping(struct recording *recording, const struct mmap2_record *record)
{
    struct code_object identity = {0};
    if (!(record->header.misc & HAS_BUILD_ID)) {
        identity.inode = record->inode;
    } else if (record->build_id_size <= sizeof record->build_id) {
        identity.build_id_size = record->build_id_size;
        memcpy(identity.build_id, record->build_id, record->build_id_size);
    }
    struct mapping mapping = {
        .start = record->start, .end = record->start + record->length, .offset = record->offset};
    return catalogue_add(&recording->catalogue, record->name, identity, &mapping) &&
           processes_map(&recording->processes, record->pid, record->name, mapping);
}

static void take_throttling(struct recording *recording, size_t ring,
                            const struct throttle_record *record)
{
    struct part *part = samplers_find_part(&recording->samplers, ring, record->id);
    if (part)
        part->throttlings++;
}

static bool take_record(void *context, size_t ring, const struct perf_event_header *header)
{
    struct recording *recording = context;
    const void *record = header;
    const struct comm_record *comm = record;
    const struct task_record *task = record;
    switch (header->type) {
    case PERF_RECORD_SAMPLE:
        return take_sample(recording, ring, record);
    case PERF_RECORD_MMAP2:
        return take_mapping(recording, record);
    case PERF_RECORD_COMM:
        return !(header->misc & PERF_RECORD_MISC_COMM_EXEC) ||
               processes_exec(&recording->processes, comm->pid, comm->name);
    case PERF_RECORD_FORK:
        return processes_fork(&recording->processes, task->parent, task->pid, task->thread);
    case PERF_RECORD_EXIT:
        processes_exit(&recording->processes, task->pid, task->thread);
        return true;
    case PERF_RECORD_LOST:
        recording->lost_records += ((const struct lost_record *)record)->count;
        return true;
    case PERF_RECORD_THROTTLE:
        take_throttling(recording, ring, record);
        return true;
    default:
        return true;
    }
}

bool recording_catch_up(struct recording *recording)
{
    const struct samplers *samplers = &recording->samplers;
    return rings_drain(samplers->rings, samplers->cpu_count, take_record, recording) &&
           processes_review(&recording->processes);
}
