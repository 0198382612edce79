#include "cli/commands/roofline/runs.h"

#include <math.h>
#include <stdlib.h>

#include "cli/commands/roofline/counting.h"
#include "cli/commands/roofline/methods.h"
#include "cli/commands/roofline/private_regions.h"
#include "cli/launch/child.h"
#include "cli/profiling/simulated/simulated.h"
#include "cli/readers/reader.h"
#include "cli/support/basics.h"

#define NO_REGIONS "NONE"
/* A function's time and work are both those of user mode, so no system time changes its verdict. */
#define HARMLESS_KERNEL_SHARE INFINITY

static bool run_unobserved(struct command_run *run, char **command)
{
    struct child child;
    if (!child_create(&child, command))
        return false;
    const long long start = PAPI_get_real_nsec();
    run->exec_failure = child_release(&child);
    child_wait(&child, 0);
    run->seconds = (double)(PAPI_get_real_nsec() - start) / 1e9;
    run->status = child_reap(&child, NULL);
    run->has_run = true;
    return true;
}

static bool read_regions(struct run *run, struct region_files *files, const struct counting *events,
                         struct collection *collection)
{
    if (!region_files_collect(files))
        return false;
    if (!region_totals_read(&run->regions, files->paths, files->count, events))
        return false;
    return !collection || files->count == 0 ||
           read_paths(collection, (const char *const *)files->paths, files->count, 0);
}

bool run_plainly(struct run *run, const struct run_request *request, struct timeline *timeline,
                 struct collection *collection)
{
    static const struct counting cpu_time = {.events = {{.name = CPU_TIME_EVENT}},
                                             .event_count = 1};
    const struct sampling_options sampling = {.rate = DEFAULT_SAMPLE_RATE,
                                              .observe = timeline_observe,
                                              .context = timeline,
                                              .harmless_kernel_share = HARMLESS_KERNEL_SHARE};
    struct private_regions regions = {0};
    bool has_run =
        private_regions_prepare(&regions, request->counts_regions ? CPU_TIME_EVENT : NO_REGIONS,
                                false) &&
        streams_begin_first_run(request->streams) &&
        (run->counts.events[0].cause ? run_unobserved(&run->counts.run, request->command)
                                     : sampling_run(&run->counts, &sampling, request->command));
    streams_end_run(request->streams);
    has_run = has_run && read_regions(run, &regions.files, &cpu_time, collection);
    private_regions_free(&regions);
    return has_run;
}

static bool have_no_cause(const struct address_counts *counts)
{
    for (size_t i = 0; i < counts->event_count; i++)
        if (counts->events[i].cause)
            return REFUSE("cannot count %s: %s", counts->events[i].name, counts->events[i].cause);
    return true;
}

/* Beside regions, samples would take the counters away. The simulator has enough for both. */
static bool count(struct address_counts *counts, const struct run_request *request,
                  const struct counting *counting)
{
    const struct sampling_options sampling = {.rate = DEFAULT_SAMPLE_RATE,
                                              .harmless_kernel_share = HARMLESS_KERNEL_SHARE};
    if (counting->is_simulated)
        return counting_add_events(counting, counts) && simulated_check_events(counts) &&
               have_no_cause(counts) && simulated_run(counts, request->command);
    if (request->counts_regions)
        return run_unobserved(&counts->run, request->command);
    return counting_add_events(counting, counts) && sampling_check_events(counts, &sampling) &&
           have_no_cause(counts) && sampling_run(counts, &sampling, request->command);
}

/* Only the totals of regions matter, and the loads of a thread that spins would count as work. */
static bool suit_environment_to_counting(void)
{
    unsetenv("GOMP_SPINCOUNT");
    unsetenv("KMP_BLOCKTIME");
    unsetenv("KMP_LIBRARY");
    return (setenv("OMP_WAIT_POLICY", "passive", true) == 0 &&
            setenv("PAPILLON_REGION_RECORDS", "0", true) == 0) ||
           REFUSE_NO_MEMORY();
}

bool run_counting(struct run *run, const struct run_request *request,
                  const struct counting *counting)
{
    struct private_regions regions = {0};
    char *events = counting_list_events(counting);
    bool has_run = events && suit_environment_to_counting() &&
                   private_regions_prepare(&regions, request->counts_regions ? events : NO_REGIONS,
                                           counting->needs_multiplexing) &&
                   streams_begin_second_run(request->streams) &&
                   count(&run->counts, request, counting);
    streams_end_run(request->streams);
    has_run = has_run && read_regions(run, &regions.files, counting, NULL);
    private_regions_free(&regions);
    free(events);
    return has_run;
}

void run_free(struct run *run)
{
    address_counts_free(&run->counts);
    region_totals_free(&run->regions);
}
