#include "cli/profiling/sampling/processes.h"

#include <stdlib.h>
#include <string.h>

#include "cli/profiling/sampling/inspection.h"
#include "cli/support/basics.h"
#include "system/files.h"
#include "system/launcher.h"

/* The link that leads to the process, or that ends its bucket. */
static struct process **link_to(struct processes *processes, int32_t pid)
{
    struct process **link = &processes->buckets[(uint32_t)pid % PROCESS_BUCKETS];
    while (*link && (*link)->pid != pid)
        link = &(*link)->next;
    return link;
}

static size_t place_of_thread(const struct process *process, int32_t id)
{
    size_t low = 0;
    for (size_t high = process->thread_count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (process->threads[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void update_entry(const struct processes *processes, const struct process *process)
{
    if (!process->entry)
        return;
    struct profiled_process *entry = &processes->counts->processes[process->entry - 1];
    entry->rank = process->rank;
    entry->thread_count = process->thread_total;
}

/* A long build starts a great many programs, so only those of some interest get one. */
static bool give_entry(struct processes *processes, struct process *process)
{
    uint32_t entry;
    if (process->entry)
        return true;
    if (!address_counts_add_process(processes->counts, process->name, process->pid, &entry))
        return false;
    process->entry = entry + 1;
    update_entry(processes, process);
    return true;
}

/* It adds the thread if that is new. */
static struct thread *find_thread(struct processes *processes, struct process *process, int32_t id)
{
    const size_t place = place_of_thread(process, id);
    if (place < process->thread_count && process->threads[place].id == id)
        return &process->threads[place];
    if (!RESERVE(process->threads, process->thread_capacity, process->thread_count + 1))
        return NULL;
    struct thread *thread = &process->threads[place];
    memmove(thread + 1, thread, (process->thread_count++ - place) * sizeof *thread);
    *thread = (struct thread){.id = id};
    process->thread_total++;
    processes->thread_total++;
    update_entry(processes, process);
    return thread;
}

static void forget(struct process **link)
{
    struct process *process = *link;
    *link = process->next;
    free(process->threads);
    free(process->space.mappings);
    free(process);
}

struct process *processes_find(struct processes *processes, int32_t pid)
{
    struct process **link = link_to(processes, pid);
    if (*link)
        return *link;
    if (!(*link = calloc(1, sizeof **link)))
        return (void)REFUSE_NO_MEMORY(), NULL;
    **link = (struct process){.pid = pid, .rank = NO_RANK, .name = "unknown"};
    return find_thread(processes, *link, pid) ? *link : NULL;
}

bool processes_fork(struct processes *processes, int32_t parent_pid, int32_t pid, int32_t thread)
{
    const bool is_process = thread == pid;
    if (is_process && *link_to(processes, pid))
        forget(link_to(processes, pid));
    const struct process *parent = *link_to(processes, parent_pid);
    struct process *process = processes_find(processes, pid);
    if (!process || !find_thread(processes, process, thread))
        return false;
    if (!is_process || !parent)
        return true;
    text_copy(process->name, sizeof process->name, parent->name);
    process->rank = parent->rank;
    process->awaits_rank = parent->awaits_rank;
    return address_space_copy(&process->space, &parent->space);
}

bool processes_exec(struct processes *processes, int32_t pid, const char *name)
{
    struct process *process = processes_find(processes, pid);
    if (!process)
        return false;
    /* Whichever thread made the call is now the only one, and has the id of the process. */
    const bool has_sample = process->thread_count && process->threads[0].has_sample;
    process->threads[0] = (struct thread){pid, has_sample};
    process->thread_count = process->thread_total = 1;
    process->space.count = process->entry = 0;
    process->awaits_full_name = process->awaits_rank = true;
    text_copy(process->name, sizeof process->name, name);
    return true;
}

bool processes_map(struct processes *processes, int32_t pid, const char *name,
                   struct mapping mapping)
{
    enum { LONGEST_KERNEL_NAME = 15 };
    struct process *process = processes_find(processes, pid);
    if (!process)
        return false;
    /* Older kernels record the exec even of a set-user-ID program, but none of its mappings. */
    processes->has_command_begun = true;
    const char *slash = strrchr(name, '/');
    if (process->awaits_full_name && slash) {
        process->awaits_full_name = false;
        if (strncmp(slash + 1, process->name, LONGEST_KERNEL_NAME) == 0)
            text_copy(process->name, sizeof process->name, slash + 1);
        if (pid == processes->command && !give_entry(processes, process))
            return false;
    }
    return address_space_map(&process->space, mapping);
}

void processes_exit(struct processes *processes, int32_t pid, int32_t id)
{
    struct process *process = *link_to(processes, pid);
    const size_t place = process ? place_of_thread(process, id) : 0;
    if (!process || place == process->thread_count || process->threads[place].id != id)
        return;
    struct thread *thread = &process->threads[place];
    processes->unsampled_threads += !thread->has_sample;
    memmove(thread, thread + 1, (--process->thread_count - place) * sizeof *thread);
}

bool processes_note_sample(struct processes *processes, struct process *process, int32_t id)
{
    struct thread *thread = find_thread(processes, process, id);
    if (!thread)
        return false;
    thread->has_sample = true;
    return give_entry(processes, process);
}

/* The kernel records an end when a process executes a program that may not be watched. */
static void note_if_escaped(struct processes *processes, const struct process *process)
{
    if (inspect_is_running(process->pid) && processes->escapes++ == 0)
        file_read(processes->first_escape, sizeof processes->first_escape, "/proc/%d/comm",
                  (int)process->pid);
}

static bool find_rank(struct processes *processes, struct process *process)
{
    /* In the middle of an exec, it has no variables yet. */
    process->awaits_rank = !inspect_rank(process->pid, &process->rank);
    update_entry(processes, process);
    return process->rank == NO_RANK || process->awaits_full_name || give_entry(processes, process);
}

bool processes_review(struct processes *processes)
{
    for (size_t i = 0; i < PROCESS_BUCKETS; i++) {
        for (struct process **link = &processes->buckets[i], *process; (process = *link);) {
            if (process->thread_count == 0) {
                note_if_escaped(processes, process);
                forget(link);
                continue;
            }
            if (process->awaits_rank && !find_rank(processes, process))
                return false;
            process->has_hidden_code = false;
            link = &process->next;
        }
    }
    return true;
}

size_t processes_free(struct processes *processes)
{
    size_t running = 0;
    for (size_t i = 0; i < PROCESS_BUCKETS; i++) {
        while (processes->buckets[i]) {
            running += inspect_is_running(processes->buckets[i]->pid);
            forget(&processes->buckets[i]);
        }
    }
    return running;
}
