#include "simulator/counts/profile.h"

#include <string.h>
#include <sys/mman.h>

#include "simulator/counts/parts.h"
#include "simulator/support/host.h"

enum { HASH_BITS = 16 };

static struct log *own_log;
static uint32_t *by_hash;
static uint32_t next_block_cell = FIRST_BLOCK_CELL;
static uint32_t next_site_cell = FIRST_SITE_CELL;
static uint32_t populated; /* bytes of the log */
static bool has_discarded;
static struct context *first_with_sheet;
static _Atomic uint32_t live_threads = 1;

bool profile_is_on(void)
{
    return own_log;
}

static void publish_log(uint32_t part)
{
    struct stat status = {.st_ino = 0};
    KERNEL(stat, "/proc/self/ns/pid", &status);
    own_log->pid = (int32_t)KERNEL(getpid, 0);
    own_log->pid_namespace = status.st_ino;
    own_log->thread_count = live_threads = 1;
    own_log->has_ended = own_log->has_partial_blocks = false;
    parts_publish_log(part);
}

/* The watcher finds the rank in it. No launcher's variable is long. */
static void log_environment(char *const *environment)
{
    enum { LONGEST = 256 };
    char *next = own_log->environment;
    for (; *environment; environment++)
        if (strnlen(*environment, LONGEST) < LONGEST)
            next = stpcpy(next, *environment) + 1;
    own_log->environment_size = (uint32_t)(next - own_log->environment);
    own_log->end = own_log->first_entry =
        (uint32_t)round_up((uint64_t)(next - (char *)own_log), sizeof(uint64_t));
}

int profile_begin(const char *path, const char *program, char *const *environment)
{
    const int error = parts_open(path);
    if (error)
        return error;
    by_hash = memory_insist(sizeof *by_hash << HASH_BITS);
    own_log = memory_insist(PART_BYTES);
    const uint32_t part = parts_take(own_log);
    if (part == NO_PART)
        refuse("cannot profile %.600s.", program);
    const char *slash = strrchr(program, '/');
    host_format(own_log->name, sizeof own_log->name, "%s", slash ? slash + 1 : program);
    log_environment(environment);
    publish_log(part);
    return 0;
}

void profile_note_end(bool ends)
{
    if (own_log)
        own_log->has_ended = ends;
}

void profile_note_end_of_thread(void)
{
    if (own_log && --live_threads == 0)
        own_log->has_ended = true;
}

void profile_note_threads(int change)
{
    if (!own_log)
        return;
    live_threads += (uint32_t)change;
    own_log->thread_count += (uint32_t)change;
}

void profile_note_partial_block(void)
{
    own_log->has_partial_blocks = true;
}

void profile_note_sharer(void)
{
    if (own_log)
        own_log->pid_namespace = 0;
}

static void adopt_sheet(struct context *context)
{
    context->cells = sheet_below(context);
    context->next_with_sheet = first_with_sheet;
    first_with_sheet = context;
}

bool profile_give_sheet(struct context *context)
{
    if (!own_log || context->cells)
        return true;
    const uint32_t part = parts_take(sheet_below(context));
    if (part == NO_PART)
        return false;
    adopt_sheet(context);
    context->cells[CELL_OF_NEXT_SHEET] = own_log->first_sheet;
    own_log->first_sheet = part;
    return true;
}

static _Noreturn void refuse_more_code(void)
{
    own_log->is_full = true;
    refuse("the program runs more code than a profile has room for.");
}

static void *make_room(size_t size)
{
    enum { PIECE = 64 << 10 };
    const uint32_t end = own_log->end;
    if (end + size > PART_BYTES)
        refuse_more_code();
    if (end + size > populated) {
        const uint64_t piece = round_down(end + size - 1, PIECE);
        memory_populate((char *)own_log + piece, PIECE);
        populated = (uint32_t)piece + PIECE;
    }
    return (char *)own_log + end;
}

static void take_cells(struct trace_entry *trace)
{
    trace->entry.first_block_cell = next_block_cell;
    trace->entry.first_site_cell = next_site_cell;
    for (size_t i = 0; i < trace->step_count; i++) {
        next_block_cell += trace->steps[i].flags & STEP_BEGINS_BLOCK;
        take_site(trace->steps[i], &next_site_cell);
    }
    if (next_block_cell > FIRST_SITE_CELL || next_site_cell > SHEET_CELLS - CELLS_OF_SITE)
        refuse_more_code();
}

/* Code that is translated again keeps its cells, so the log grows only with new code. */
static uint32_t find_or_add(struct entry *wanted, uint64_t hash)
{
    uint32_t *chain = &by_hash[(hash ^ hash >> HASH_BITS) % (1 << HASH_BITS)];
    for (uint32_t offset = has_discarded || wanted->kind == ENTRY_FILE ? *chain : 0; offset;) {
        const struct entry *entry = log_entry(own_log, offset);
        if (entry->kind == wanted->kind && entry->size == wanted->size &&
            memcmp(entry + 1, wanted + 1, entry->size - sizeof *entry) == 0)
            return offset;
        offset = entry->next_with_hash;
    }
    if (wanted->kind == ENTRY_TRACE)
        take_cells((struct trace_entry *)wanted);
    wanted->next_with_hash = *chain;
    memcpy(make_room(wanted->size), wanted, wanted->size);
    *chain = own_log->end;
    atomic_store_explicit(&own_log->end, *chain + wanted->size, memory_order_release);
    return *chain;
}

uint32_t profile_log_file(const char *path, const struct stat *status)
{
    static union {
        struct file_entry file;
        char bytes[sizeof(struct file_entry) + PATH_MAX];
    } buffer;
    const size_t length = strlen(path);
    const size_t room = round_up(length + 1, sizeof(uint64_t));
    buffer.file.entry =
        (struct entry){.kind = ENTRY_FILE, .size = (uint16_t)(sizeof buffer.file + room)};
    buffer.file.inode = status->st_ino;
    buffer.file.modified = status->st_mtim;
    memset(mempcpy(buffer.bytes + sizeof buffer.file, path, length), 0, room - length);
    return find_or_add(&buffer.file.entry, status->st_ino);
}

uint32_t profile_log_trace(struct trace_entry *trace)
{
    trace->entry = (struct entry){
        .kind = ENTRY_TRACE,
        .size = (uint16_t)(sizeof *trace + trace->step_count * sizeof *trace->steps)};
    /* Neighbours stay close, so that a short run touches little of the table. */
    return find_or_add(&trace->entry, (trace->offset >> 4) + trace->origin);
}

void profile_note_discard(void)
{
    has_discarded = true;
}

const struct trace_entry *profile_trace(uint32_t entry)
{
    return log_entry(own_log, entry);
}

static bool add_step(const struct step_counts *counts, void *context)
{
    uint64_t *counters = context;
    for (size_t i = 0; i < counts->count; i++)
        counters[counts->gains[i].counter] += counts->gains[i].amount;
    return true;
}

void profile_add_up(uint64_t counters[COUNTERS])
{
    for (const struct context *each = first_with_sheet; each; each = each->next_with_sheet) {
        uint32_t offset = own_log->first_entry;
        const struct trace_entry *trace;
        while ((trace = log_next_trace(own_log, &offset, own_log->end, each->cells)))
            log_walk_trace(own_log, trace, each->cells, add_step, counters);
    }
}

static void release(const struct profile_fork *fork)
{
    memory_release(fork->log, PART_BYTES);
    memory_release(fork->sheet, PART_BYTES);
}

bool profile_prepare_fork(struct profile_fork *fork)
{
    *fork = (struct profile_fork){NULL, NULL, NO_PART};
    if (!own_log)
        return true;
    fork->log = memory_reserve(PART_BYTES);
    fork->sheet = memory_reserve(PART_BYTES);
    uint32_t sheet_part = NO_PART;
    if (!fork->log || !fork->sheet)
        complain_of_memory();
    else if ((fork->log_part = parts_take(fork->log)) != NO_PART)
        sheet_part = parts_take(fork->sheet);
    if (sheet_part == NO_PART) {
        release(fork);
        return false;
    }
    memory_populate(fork->log, own_log->end);
    memcpy(fork->log, own_log, own_log->end);
    fork->log->first_sheet = sheet_part;
    return true;
}

static void move_part(void *part, void *place)
{
    if (is_error(
            KERNEL(mremap, part, PART_BYTES, PART_BYTES, MREMAP_MAYMOVE | MREMAP_FIXED, place)))
        refuse("a process would run uncounted, since it cannot map its part of the profile.");
}

void profile_finish_fork(const struct profile_fork *fork, struct context *context, bool is_child)
{
    if (!is_child || !own_log) {
        release(fork);
        return;
    }
    for (; first_with_sheet; first_with_sheet = first_with_sheet->next_with_sheet)
        first_with_sheet->cells = NULL;
    move_part(fork->log, own_log);
    move_part(fork->sheet, sheet_below(context));
    adopt_sheet(context);
    publish_log(fork->log_part);
}
