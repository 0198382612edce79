#include "sources/files/file_lease.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "system/error.h"
#include "system/files.h"
#include "system/thread_token.h"

struct file_lease {
    struct lease base;
    const struct file_source *source;
    pid_t other_process;       /* by one of its threads; 0 for this one */
    struct kept_fd other_file; /* which stays readable after that process has ended */
    unsigned generation;
    atomic_int failure; /* the errno of the latest snapshot that failed */
    const char *label;
    bool watches_reads;
    uint32_t count;
    uint32_t total_count;
    struct file_counter {
        const struct file_event *event;
        uint64_t skipped; /* if it can suspend: what was counted while it was stopped */
    } * counters;
    bool is_paused;
    uint64_t totals[]; /* the snapshot of the last pause, and room for another */
};

/* Guarded by the freeze. Only a user in thousands of groups has a longer status. */
static char text[32768];

static const struct file_event *event_at(const struct request *request, uint32_t index)
{
    return request->counters[index].encoding;
}

/* Our own process's file can be opened anew, if the program closed it or it came through a fork. */
static const struct kept_fd *open_own_file(const struct file_source *source)
{
    struct shared_file *shared = source->shared;
    if (shared->generation != life_generation())
        fd_close_file(&shared->fd);
    shared->generation = life_generation();
    if (fd_file_is_ours(&shared->fd))
        return &shared->fd;
    /* Any thread's id leads to the whole process too. */
    const bool is_open =
        shared->first_thread_has_ended
            ? file_keep_open(&shared->fd, "/proc/%ld/%s", syscall(SYS_gettid), source->file)
            : file_keep_open(&shared->fd, "/proc/self/%s", source->file);
    return is_open ? &shared->fd : NULL;
}

static bool read_value(const struct file_lease *lease, const struct file_event *event,
                       struct span lines, uint64_t *value)
{
    struct span field;
    if (!span_find_field(lines, event->key, &field))
        return lease->other_process && event->read_after_end &&
               event->read_after_end(lease->other_process, value);
    if (!span_to_number(span_cut(&field, ' '), 10, value))
        return false;
    *value *= event->factor;
    return true;
}

/* Returns an errno, or 0. */
static int read_totals(struct file_lease *lease, uint64_t *totals)
{
    if (lease->generation != life_generation())
        return ECHILD;
    if (lease->other_process && !fd_file_is_ours(&lease->other_file))
        return EBADF;
    const struct kept_fd *file =
        lease->other_process ? &lease->other_file : open_own_file(lease->source);
    if (!file)
        return errno;

    /* Beforehand, since the file does not yet count the read that fetches it. */
    uint64_t own[OWN_IO_KINDS];
    for (enum own_io_kind kind = 0; kind < OWN_IO_KINDS; kind++)
        own[kind] = lease->other_process ? 0 : own_io_tally(kind);
    const ssize_t length = own_io_read_at(file->number, text, sizeof text, 0);
    if (length < 0)
        return errno;
    for (uint32_t i = 0; i < lease->count; i++) {
        const struct file_event *event = lease->counters[i].event;
        if (!read_value(lease, event, (struct span){text, (size_t)length}, &totals[i]))
            return lease->other_process ? ESRCH : ENODATA;
        totals[i] -= event->includes_library ? own[event->own_share] : 0;
    }
    return 0;
}

__attribute__((hot)) static bool take_snapshot(struct lease *base, const uint64_t *origin,
                                               uint64_t *counts)
{
    struct file_lease *lease = (struct file_lease *)base;
    const int saved_errno = errno;
    own_io_freeze();
    int failure = read_totals(lease, counts);
    if (!lease->other_process && (failure == ENODATA || failure == ESRCH)) {
        lease->source->shared->first_thread_has_ended = true;
        fd_close_file(&lease->source->shared->fd);
        failure = read_totals(lease, counts);
    }
    own_io_thaw();
    errno = saved_errno;
    if (failure) {
        error_note_shortage(failure);
        lease->failure = failure;
        return false;
    }
    for (uint32_t i = 0; i < lease->count; i++)
        if (!lease->counters[i].event->is_level)
            counts[i] -= lease->counters[i].skipped + origin[i];
    for (uint32_t i = lease->count; i < lease->total_count; i++)
        counts[i] = 0;
    return true;
}

static int refuse(const struct file_lease *lease, int failure, int code)
{
    const char *file = lease->source->file;
    switch (failure) {
    case ECHILD:
        return lease_refuse_inherited();
    case EBADF:
        return lease_refuse_closed();
    case ENOMEM:
        return FAIL_NO_MEMORY();
    case EMFILE:
    case ENFILE:
        return file_refuse_no_descriptor(lease->label, failure);
    case EACCES:
    case EPERM:
        return FAIL(PAPI_EPERM,
                    "%.200s cannot be counted: the process is another user's, or has changed its "
                    "privileges, so the kernel hides /proc/PID/%s. Run as that user.",
                    lease->label, file);
    default:
        if (failure == ESRCH ||
            (lease->other_process && kill(lease->other_process, 0) != 0 && errno == ESRCH))
            return FAIL(code == PAPI_ECLOST ? code : PAPI_EINVAL,
                        "%.200s cannot be counted: process %d has ended, and /proc no longer tells "
                        "of it. Read the set before the process is waited for.",
                        lease->label, (int)lease->other_process);
        return FAIL(code,
                    "%.200s cannot be counted: /proc/PID/%s does not give it (%s). Mount /proc, "
                    "and use a kernel that accounts for it.",
                    lease->label, file, strerror(failure));
    }
}

static int explain_loss(const struct lease *base)
{
    const struct file_lease *lease = (const struct file_lease *)base;
    return refuse(lease, lease->failure, PAPI_ECLOST);
}

static void pause_totals(struct lease *base)
{
    struct file_lease *lease = (struct file_lease *)base;
    lease->is_paused = lease->is_paused || take_snapshot(base, closing_origin, lease->totals);
}

/* These events are the whole process's, so what an overflow's handler does counts like the rest. */
static void suspend(struct lease *base, bool suspended)
{
    (void)base, (void)suspended;
}

static void release(struct lease *base)
{
    struct file_lease *lease = (struct file_lease *)base;
    struct shared_file *shared = lease->source->shared;
    own_io_freeze();
    fd_close_file(&lease->other_file);
    if (--shared->users == 0)
        fd_close_file(&shared->fd);
    own_io_thaw();
    if (lease->watches_reads)
        own_io_watch_reads(false);
    free(lease);
}

static const struct lease_operations operations = {pause_totals, suspend, explain_loss, release};

static struct file_lease *create_lease(const struct request *request)
{
    const size_t total_count = request_total_count(request);
    struct file_lease *lease = calloc(1, sizeof *lease + 2 * total_count * sizeof *lease->totals +
                                             request->count * sizeof *lease->counters);
    if (!lease)
        return NULL;
    lease->base.snapshot = take_snapshot;
    lease->base.operations = &operations;
    lease->base.blocks_interruptions = true;
    lease->base.needs_pause = lease->is_paused = request->can_suspend;
    lease->source = (const struct file_source *)request->counters[0].source;
    lease->other_file.number = -1;
    lease->label = request->counters[request->count - 1].label;
    lease->count = request->count;
    lease->total_count = (uint32_t)total_count;
    lease->counters = (struct file_counter *)&lease->totals[2 * total_count];
    for (uint32_t i = 0; i < request->count; i++) {
        const struct file_event *event = lease->counters[i].event = event_at(request, i);
        lease->watches_reads |= event->includes_library && (event->own_share == OWN_BYTES_READ ||
                                                            event->own_share == OWN_READS);
    }
    if (lease->watches_reads)
        own_io_watch_reads(true);
    own_io_freeze();
    lease->source->shared->users++;
    own_io_thaw();
    return lease;
}

static bool is_own_thread(pid_t thread)
{
    return syscall(SYS_tgkill, getpid(), thread, 0) == 0;
}

/* Returns an errno, or 0. */
static int aim(struct file_lease *lease, pid_t thread)
{
    own_io_freeze();
    lease->generation = life_generation();
    lease->other_process = thread && !is_own_thread(thread) ? thread : 0;
    const bool is_open =
        !lease->other_process || fd_file_is_ours(&lease->other_file) ||
        file_keep_open(&lease->other_file, "/proc/%d/%s", (int)thread, lease->source->file);
    const int failure = is_open ? 0 : errno;
    own_io_thaw();
    return failure;
}

int file_lease_acquire(const struct request *request, struct lease **base)
{
    if (!*base && !(*base = (struct lease *)create_lease(request)))
        return FAIL_NO_MEMORY();
    struct file_lease *lease = (struct file_lease *)*base;
    lease->base.ready_for = 0;
    uint64_t *now = lease->totals + lease->total_count;
    int failure = aim(lease, request->target.thread);
    if (!failure && !take_snapshot(*base, closing_origin, now))
        failure = lease->failure;
    if (failure)
        return refuse(lease, failure, PAPI_ENOEVNT);

    for (uint32_t i = 0; lease->is_paused && i < lease->count; i++)
        lease->counters[i].skipped += now[i] - lease->totals[i];
    lease->is_paused = false;
    if (!request->can_suspend)
        lease->base.ready_for = thread_token();
    return PAPI_OK;
}

int file_lease_check(const struct request *request, uint32_t known_good)
{
    for (uint32_t i = known_good; i < request->count; i++) {
        const char *label = request->counters[i].label;
        if (request->target.has_cpu || request_counts_cpu(request))
            return FAIL(PAPI_ENOSUPP,
                        "%.200s cannot be counted: it belongs to a process, and this set counts a "
                        "CPU. Put it in a set of its own.",
                        label);
        if (request->target.inherits && event_at(request, i)->not_inherited)
            return FAIL(PAPI_ENOSUPP, "%.200s cannot be counted: %s", label,
                        event_at(request, i)->not_inherited);
    }
    struct lease *trial = NULL;
    const int result = file_lease_acquire(request, &trial);
    lease_release(trial);
    return result;
}
