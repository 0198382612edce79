#include "simulator/common/cache_share.h"

#include <stdlib.h>

#include "system/text.h"

static bool read_number(const char *variable, uint64_t *number)
{
    const char *setting = getenv(variable);
    return setting && span_to_number(span_of(setting), 10, number);
}

/* Slurm lists the tasks of each node. "4(x2),3" stands for two nodes with 4, and one with 3. */
static uint64_t tasks_on_slurm_node(uint64_t node)
{
    const char *list = getenv("SLURM_STEP_TASKS_PER_NODE");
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

/* Gives 0 if the launcher does not tell. */
static uint64_t ranks_on_host(void)
{
    /* The innermost come first: Open MPI; Hydra, of MPICH and Intel MPI; MVAPICH; and Cray's two.
     */
    static const struct {
        const char *on_host;
        const char *in_job;
    } variables[] = {{"OMPI_COMM_WORLD_LOCAL_SIZE", "OMPI_COMM_WORLD_SIZE"},
                     {"MPI_LOCALNRANKS", "PMI_SIZE"},
                     {"MV2_COMM_WORLD_LOCAL_SIZE", "PMI_SIZE"},
                     {"PALS_LOCAL_SIZE", "PMI_SIZE"},
                     {"PMI_LOCAL_SIZE", "PMI_SIZE"}};
    uint64_t ranks;
    uint64_t size;
    for (size_t i = 0; i < sizeof variables / sizeof *variables; i++)
        if (read_number(variables[i].on_host, &ranks))
            return read_number(variables[i].in_job, &size) && size < ranks ? 0 : ranks;

    /*
     * A batch script has no step or one of the last numbers, and `srun --pty` mostly has the first.
     * system/launcher.c tells a shell more surely, but it needs /proc and the library's errors.
     */
    const uint64_t last_step = 0xfffffff0;
    uint64_t step;
    uint64_t node;
    const bool is_task = read_number("SLURM_STEP_ID", &step) && step <= last_step &&
                         (step > 0 || !getenv("SLURM_PTY_PORT"));
    return is_task && read_number("SLURM_NODEID", &node) ? tasks_on_slurm_node(node) : 0;
}

uint32_t ranks_per_cache(uint32_t cache_count)
{
    const uint64_t ranks = ranks_on_host();
    return ranks == 0 || ranks > INT32_MAX ? 1
                                           : (uint32_t)((ranks + cache_count - 1) / cache_count);
}
