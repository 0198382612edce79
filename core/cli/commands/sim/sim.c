/* papi sim: runs a program with simulated counters. */

#include "cli/support/basics.h"
#include "cli/support/mpi_wrapper.h"
#include "cli/ui/cache_shapes.h"
#include "cli/ui/command.h"
#include "sources/simulation.h"

static int run(int argc, char **argv)
{
    struct cache_shape caches[MODELLED_CACHES];
    simulation_default_caches(caches);

    static const struct option words[] = {
        {"cache", required_argument, NULL, 'c'}, HELP_OPTION, {0}};
    while (command_option(argc, argv, "+", words) != -1) {
        const char *fault = cache_shapes_change(caches, optarg);
        if (fault)
            command_refuse_usage("cannot model the cache \"%s\": %s", optarg, fault);
    }
    if (optind == argc)
        command_refuse_usage("name a program, as in `papi sim -- ./a.out`");
    complain("%s",
             offer_mpi_wrapper() ? simulation_launch(caches, argv + optind) : error_sentence());
    return EXIT_CANNOT_LAUNCH;
}

const struct command sim_command = {
    .name = "sim",
    .summary = "run a program with simulated counters, which need no PMU",
    .help = "Usage: papi sim [--cache NAME=SIZE[,WAYS[,LINE]]]... [--] PROGRAM [ARGUMENT...]\n"
            "\n"
            "Runs the program and its children in a simulator, which then serves their PAPI\n"
            "calls. Instructions, loads, stores, branches and flops are exact. Caches, the TLB,\n"
            "mispredictions and cycles are modelled.\n"
            "  --cache NAME=SIZE[,WAYS[,LINE]]\n"
            "           replaces the host's shape of L1D, L1I, L2 or L3; SIZE may end in K or M\n"
            "Under an MPI launcher, each rank of a host gets an equal share of its L3.\n"
            "The exit status is the program's, or 125 if the simulator cannot start.\n"
            "\n"
            "Examples:\n"
            "  papi sim -- papi list\n"
            "  papi sim --cache L1D=48K,12 --cache L2=2M,16,64 -- ./solver input.dat\n"
            "  mpirun -n 4 papi sim -- ./solver\n",
    .run = run,
};
