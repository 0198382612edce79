/*
 * Usage: list_sites [--after-plain-run] [--totals] EVENT,... FILE COMMAND...
 *
 * Counts the command by address in the simulator, and writes all that comes of it to the file, as
 * lines whose first word tells their sort. With --totals, it leaves the sites out.
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/launch/child.h"
#include "cli/profiling/simulated/simulated.h"
#include "cli/support/basics.h"
#include "sources/simulation.h"

static void require(bool has_succeeded)
{
    if (has_succeeded)
        return;
    fprintf(stderr, "list_sites: %s\n", error_sentence());
    exit(125);
}

static void run_plainly(char **command)
{
    struct child child;
    require(PAPI_library_init(PAPI_VER_CURRENT) == PAPI_VER_CURRENT);
    require(child_create(&child, command));
    child_release(&child);
    child_wait(&child, 0);
    child_reap(&child, NULL);
    PAPI_shutdown();
}

static void end_with_values(FILE *file, const int64_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        fprintf(file, " %" PRId64, values[i]);
    fputc('\n', file);
}

static void print_site(FILE *file, const struct address_counts *counts, uint32_t index)
{
    static const char *const kinds[] = {[OBJECT_VDSO] = "vdso", [OBJECT_GENERATED] = "generated"};
    static const char *const precisions[] = {"half", "single", "double", "x87"};
    static const char *const widths[] = {"scalar", "128", "256", "512"};
    const struct site *site = &counts->sites[index];
    const struct code_object *object = &counts->objects[site->object];
    fprintf(file, "site %s %" PRIu64 " %s/%s %" PRId64,
            object->kind == OBJECT_FILE ? strrchr(object->path, '/') + 1 : kinds[object->kind],
            site->offset, precisions[site->precision], widths[site->width], site->flops);
    end_with_values(file, site_values(counts, index), counts->event_count);
}

static void print(FILE *file, const struct address_counts *counts, bool lists_sites)
{
    int64_t totals[MAX_PROFILED_EVENTS] = {0};
    int64_t flops = 0;
    for (uint32_t site = 0; site < counts->site_count; site++) {
        if (lists_sites)
            print_site(file, counts, site);
        flops += counts->sites[site].flops;
        for (size_t i = 0; i < counts->event_count; i++)
            totals[i] += site_values(counts, site)[i];
    }
    fprintf(file, "flops %" PRId64 "\ntotal", flops);
    end_with_values(file, totals, counts->event_count);
    for (size_t i = 0; i < counts->event_count; i++) {
        const struct profiled_event *event = &counts->events[i];
        fprintf(file, "event %s %s\n", event->name,
                event->cause ? event->cause : count_label_name(event->label));
    }
    for (size_t i = 0; i < counts->process_count; i++) {
        const struct profiled_process *process = &counts->processes[i];
        fprintf(file, "process %s %" PRId32 " %" PRId32 " %" PRIu32, process->name, process->pid,
                process->rank, process->thread_count);
        end_with_values(file, process->values, counts->event_count);
    }
    for (size_t i = 0; i < counts->warnings.count; i++)
        fprintf(file, "warning %s\n", counts->warnings.list[i]);
}

static bool takes(char ***arguments, const char *option)
{
    const bool is_there = **arguments && strcmp(**arguments, option) == 0;
    *arguments += is_there;
    return is_there;
}

int main(int argc, char **argv)
{
    char **arguments = argv + 1;
    const bool runs_plainly = takes(&arguments, "--after-plain-run");
    const bool lists_sites = !takes(&arguments, "--totals");
    require(argv + argc - arguments >= 3 || REFUSE("too few arguments."));
    char **command = arguments + 2;
    child_hold_signals();
    if (runs_plainly)
        run_plainly(command);
    const char *obstacle = simulation_is_running() ? NULL : simulation_stand_in();
    require(!obstacle || REFUSE("%s", obstacle));
    require(PAPI_library_init(PAPI_VER_CURRENT) == PAPI_VER_CURRENT);

    static struct address_counts counts;
    for (const char *name; (name = strsep(&arguments[0], ","));)
        require(address_counts_add_event(&counts, name));
    require(simulated_check_events(&counts) && simulated_run(&counts, command));
    FILE *file = fopen(arguments[1], "w");
    require(file || REFUSE("cannot create the file."));
    print(file, &counts, lists_sites);
    fclose(file);
    const int status = child_exit_code(counts.run.status);
    address_counts_free(&counts);
    PAPI_shutdown();
    return status;
}
