#include "sources/sim/launch/node_ranks.h"

#include "system/environment.h"
#include "system/launcher.h"
#include "system/text.h"

static bool read_number(const char *variable, uint64_t *number)
{
    const char *setting = environment_text(variable);
    return setting && span_to_number(span_of(setting), 10, number);
}

/* Slurm lists the tasks of each node. "4(x2),3" stands for two nodes with 4, and one with 3. */
static uint64_t tasks_on_slurm_node(uint64_t node)
{
    const char *list = environment_text("SLURM_STEP_TASKS_PER_NODE");
    for (struct span rest = span_of(list ? list : ""); rest.length;) {
        struct span item = span_cut(&rest, ',');
        uint64_t tasks;
        uint64_t nodes = 1;
        if (!span_to_number(span_cut(&item, '('), 10, &tasks) ||
            (item.start &&
             !(span_skip(&item, "x") && span_to_number(span_cut(&item, ')'), 10, &nodes))))
            break;
        if (node < nodes)
            return tasks;
        node -= nodes;
    }
    return 0;
}

/* Gives 0 if it does not tell. */
static uint64_t ask_launcher(const struct launch *launch)
{
    /* Open MPI; Hydra, of MPICH and Intel MPI; MVAPICH; and Cray's two. The innermost come first.
     */
    static const char *const variables[] = {"OMPI_COMM_WORLD_LOCAL_SIZE", "MPI_LOCALNRANKS",
                                            "MV2_COMM_WORLD_LOCAL_SIZE", "PALS_LOCAL_SIZE",
                                            "PMI_LOCAL_SIZE"};
    uint64_t number;
    for (size_t i = 0; i < sizeof variables / sizeof *variables; i++)
        if (read_number(variables[i], &number))
            return number;
    /* Under another launcher, Slurm's tasks are that one's daemons. */
    const bool is_slurms_task =
        read_number("SLURM_PROCID", &number) && number == (uint64_t)launch->rank;
    return is_slurms_task && read_number("SLURM_NODEID", &number) ? tasks_on_slurm_node(number) : 0;
}

uint32_t node_ranks(void)
{
    struct launch launch;
    launcher_ask(&launch);
    const uint64_t ranks = launch.kind == LAUNCH_NONE ? 0 : ask_launcher(&launch);
    const uint64_t most = launch.size == UNKNOWN_SIZE ? INT32_MAX : (uint64_t)launch.size;
    return ranks >= 1 && ranks <= most ? (uint32_t)ranks : 1;
}
