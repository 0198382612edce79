#include "cli/profiling/simulated/gathering.h"

#include <stdio.h>

#include "cli/profiling/ranks.h"

_Static_assert((int)MAX_PROFILED_EVENTS <= MAX_SIMULATED_EVENTS, "a site has every event's value");

static bool add_program(const struct simulated_program *program, void *context)
{
    struct gathering *gathering = context;
    if (!address_counts_add_process(gathering->counts, program->name, program->pid,
                                    &gathering->process))
        return false;
    struct profiled_process *process = &gathering->counts->processes[gathering->process];
    process->thread_count = program->thread_count;
    if (gathering->of_ending[program->ending].count++ == 0)
        gathering->of_ending[program->ending].first = gathering->process;
    return rank_from_variables(program->environment, program->environment_size, &process->rank);
}

static bool add_code(const struct simulated_code *code, void *context)
{
    static const enum object_kind kinds[] = {[SIMULATED_FILE] = OBJECT_FILE,
                                             [SIMULATED_VDSO] = OBJECT_VDSO,
                                             [SIMULATED_GENERATED] = OBJECT_GENERATED};
    struct gathering *gathering = context;
    struct code_object object = {.kind = kinds[code->origin],
                                 .path = code->path,
                                 .inode = code->inode,
                                 .modified = code->modified};
    if (object.kind == OBJECT_GENERATED)
        object.pid = gathering->counts->processes[gathering->process].pid;
    return address_counts_find_object(gathering->counts, &object, &gathering->object);
}

static bool add_site(const struct simulated_site *counted, void *context)
{
    const struct gathering *gathering = context;
    struct address_counts *counts = gathering->counts;
    const struct site wanted = {.object = gathering->object,
                                .precision = counted->precision,
                                .width = counted->width,
                                .offset = counted->offset};
    uint32_t site;
    if (!address_counts_find_site(counts, wanted, &site))
        return false;
    counts->sites[site].flops += counted->flops;
    int64_t *of_site = site_values(counts, site);
    int64_t *of_process = counts->processes[gathering->process].values;
    for (size_t i = 0; i < counts->event_count; i++) {
        const int64_t value = counts->events[i].cause ? 0 : counted->values[i];
        of_site[i] += value;
        of_process[i] += value;
    }
    return true;
}

static bool warn_of(const struct gathering *gathering, enum simulated_ending ending,
                    const char *what)
{
    const size_t count = gathering->of_ending[ending].count;
    if (count == 0)
        return true;
    const struct profiled_process *first =
        &gathering->counts->processes[gathering->of_ending[ending].first];
    char others[64] = "";
    if (count > 1)
        snprintf(others, sizeof others, ", like %zu more,", count - 1);
    return texts_add(&gathering->counts->warnings, "Process %d (%s)%s %s", first->pid, first->name,
                     others, what);
}

static bool has_modelled_event(const struct address_counts *counts)
{
    for (size_t i = 0; i < counts->event_count; i++)
        if (!counts->events[i].cause && counts->events[i].label == COUNT_MODELLED)
            return true;
    return false;
}

bool gathering_collect(struct gathering *gathering, struct simulated_profile *profile, bool is_last)
{
    const struct simulated_visitor visitor = {add_program, add_code, add_site, gathering};
    if (!simulation_collect(profile, is_last, &visitor))
        return false;
    if (!is_last)
        return true;
    address_counts_mark_rewritten(gathering->counts);
    return warn_of(gathering, SIMULATED_RUNNING,
                   "had not ended when the command did, so the profile lacks the rest of its "
                   "work.") &&
           warn_of(gathering, SIMULATED_TOO_LARGE,
                   "was stopped, because it ran more code than a profile has room for.") &&
           (!has_modelled_event(gathering->counts) ||
            warn_of(gathering, SIMULATED_KILLED,
                    "was killed, so the models did not see each thread's last few thousand "
                    "accesses and branches."));
}
