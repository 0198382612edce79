/* Reads the logs and sheets of a profile, and gives the counts of each instruction. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "sources/sim/launch/profile.h"
#include "system/error.h"

struct collection {
    const struct simulated_profile *profile;
    const struct simulated_visitor *visitor;
    const struct log *log;
};

static bool fail_to_read(void)
{
    error_record(PAPI_ESYS, "cannot read the simulator's profile: %s.", strerror(errno));
    return false;
}

static off_t start_of(uint32_t part)
{
    return (off_t)part * PART_BYTES;
}

static void free_part(int file, uint32_t part)
{
    fallocate(file, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, start_of(part), PART_BYTES);
}

static bool add_cells(int file, off_t from, off_t end, uint64_t *cells)
{
    uint64_t piece[4096];
    while (from < end) {
        const size_t left = (size_t)(end - from);
        const ssize_t size = pread(file, piece, left < sizeof piece ? left : sizeof piece, from);
        if (size <= 0)
            return fail_to_read();
        for (size_t i = 0; i < (size_t)size / sizeof *piece; i++)
            *cells++ += piece[i];
        from += size;
    }
    return true;
}

/* Most of a sheet is holes. */
static bool add_sheet(int file, uint32_t part, uint64_t cells[SHEET_CELLS])
{
    const off_t start = start_of(part);
    const off_t end = start + PART_BYTES;
    for (off_t from = start; from < end;) {
        from = lseek(file, from, SEEK_DATA);
        if (from < 0 || from >= end)
            return from >= 0 || errno == ENXIO || fail_to_read();
        const off_t hole = lseek(file, from, SEEK_HOLE);
        if (hole < 0)
            return fail_to_read();
        if (!add_cells(file, from, hole < end ? hole : end,
                       cells + (size_t)(from - start) / sizeof *cells))
            return false;
        from = hole;
    }
    return true;
}

static bool add_sheets(int file, const struct log *log, bool frees, uint64_t cells[SHEET_CELLS])
{
    for (uint32_t part = log->first_sheet; part != NO_PART;) {
        cells[CELL_OF_NEXT_SHEET] = 0;
        if (!add_sheet(file, part, cells))
            return false;
        if (frees)
            free_part(file, part);
        part = (uint32_t)cells[CELL_OF_NEXT_SHEET];
    }
    return true;
}

static bool visit_code(const struct collection *collection, uint32_t origin)
{
    struct simulated_code code = {
        .origin = origin == ORIGIN_VDSO ? SIMULATED_VDSO : SIMULATED_GENERATED, .path = ""};
    if (origin > ORIGIN_VDSO) {
        const struct file_entry *file = log_entry(collection->log, origin);
        code = (struct simulated_code){SIMULATED_FILE, file->path, file->inode, file->modified};
    }
    return collection->visitor->code(&code, collection->visitor->context);
}

static bool visit_step(const struct step_counts *counts, void *context)
{
    const struct collection *collection = context;
    const struct simulated_profile *profile = collection->profile;
    const unsigned fp_counter = counts->cost.fp_counter;
    const unsigned shape = fp_counter ? (fp_counter - COUNTER_PARTIAL_FP) % SIM_FP_SHAPES : 0;
    struct simulated_site site;
    site.offset = counts->offset;
    site.precision = (uint8_t)(shape / SIM_FP_WIDTHS);
    site.width = (uint8_t)(shape % SIM_FP_WIDTHS);
    site.flops = 0;
    for (size_t i = 0; i < counts->count; i++)
        site.flops += (int64_t)counts->gains[i].amount * profile->flops[counts->gains[i].counter];
    for (uint32_t event = 0; event < profile->event_count; event++) {
        int64_t value = 0;
        for (size_t i = 0; i < counts->count; i++)
            value += (int64_t)counts->gains[i].amount *
                     profile->weights[counts->gains[i].counter][event];
        site.values[event] = value;
    }
    return collection->visitor->site(&site, collection->visitor->context);
}

struct placed_trace {
    uint64_t offset;
    uint32_t origin;
    uint32_t entry;
};

static int compare_places(const void *left, const void *right)
{
    const struct placed_trace *one = left;
    const struct placed_trace *other = right;
    if (one->origin != other->origin)
        return one->origin < other->origin ? -1 : 1;
    return (one->offset > other->offset) - (one->offset < other->offset);
}

/* In the order of addresses, all that is done with the sites later goes straight through memory. */
static bool visit_traces(struct collection *collection, uint32_t end, const uint64_t *cells)
{
    const struct log *log = collection->log;
    struct placed_trace *traces = malloc((end / sizeof(struct trace_entry)) * sizeof *traces);
    if (!traces)
        return fail_to_read();
    size_t count = 0;
    uint32_t offset = log->first_entry;
    for (const struct trace_entry *trace; (trace = log_next_trace(log, &offset, end, cells));)
        traces[count++] =
            (struct placed_trace){trace->offset, trace->origin, offset - trace->entry.size};
    qsort(traces, count, sizeof *traces, compare_places);
    bool is_visited = true;
    for (size_t i = 0; is_visited && i < count; i++) {
        if (i == 0 || traces[i].origin != traces[i - 1].origin)
            is_visited = visit_code(collection, traces[i].origin);
        is_visited = is_visited && log_walk_trace(log, log_entry(log, traces[i].entry), cells,
                                                  visit_step, collection);
    }
    free(traces);
    return is_visited;
}

static enum simulated_ending ending_of(const struct log *log, bool is_gone)
{
    if (log->is_full)
        return SIMULATED_TOO_LARGE;
    if (log->has_ended)
        return SIMULATED_ENDED;
    return is_gone ? SIMULATED_KILLED : SIMULATED_RUNNING;
}

static bool visit_program(const struct log *log, bool is_gone,
                          const struct simulated_visitor *visitor)
{
    const struct simulated_program program = {.name = log->name,
                                              .environment = log->environment,
                                              .environment_size = log->environment_size,
                                              .pid = log->pid,
                                              .thread_count = log->thread_count,
                                              .ending = ending_of(log, is_gone)};
    return visitor->program(&program, visitor->context);
}

static bool collect_log(struct collection *collection, bool is_gone)
{
    const struct log *log = collection->log;
    const uint32_t end = log->end;
    uint64_t *cells = mmap(NULL, PART_BYTES, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (cells == MAP_FAILED)
        return fail_to_read();
    const bool is_collected = add_sheets(collection->profile->file, log, is_gone, cells) &&
                              visit_program(log, is_gone, collection->visitor) &&
                              visit_traces(collection, end, cells);
    munmap(cells, PART_BYTES);
    return is_collected;
}

static bool has_gone(const struct simulated_profile *profile, const struct log *log)
{
    return log->pid_namespace && log->pid_namespace == profile->pid_namespace &&
           kill(log->pid, 0) != 0 && errno == ESRCH;
}

/* A program that is gone gives its memory back, so that a long build does not fill the host's. */
static bool collect_part(struct simulated_profile *profile, uint32_t part, bool is_last,
                         const struct simulated_visitor *visitor)
{
    struct log *log = mmap(NULL, PART_BYTES, PROT_READ, MAP_SHARED, profile->file, start_of(part));
    if (log == MAP_FAILED)
        return fail_to_read();
    const bool is_gone = has_gone(profile, log);
    struct collection collection = {profile, visitor, log};
    const bool is_collected = !(is_gone || is_last) || collect_log(&collection, is_gone);
    munmap(log, PART_BYTES);
    if (is_gone) {
        free_part(profile->file, part);
        profile->directory->is_log[part] = false;
    }
    return is_collected;
}

bool simulation_collect(struct simulated_profile *profile, bool is_last,
                        const struct simulated_visitor *visitor)
{
    const struct directory *directory = profile->directory;
    const uint32_t last = directory->last_part;
    for (uint32_t part = 1; part <= last && part < MAX_PARTS; part++)
        if (directory->is_log[part] && !collect_part(profile, part, is_last, visitor))
            return false;
    return true;
}
