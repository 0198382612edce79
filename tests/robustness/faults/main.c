/* Runs a scenario once for each point that can fail in it. Usage: faults SCENARIO [KIND POINT] */
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "scenario.h"

enum { MAX_SHOWN = 20 };

static const struct scenario scenarios[] = {
    {"set", life_of_a_set, {30, 50, 8}, 0, "page-faults", NULL},
    {"hardware", life_with_hardware, {30, 50, 8}, 0, "instructions", NULL},
    {"names", life_with_names, {50, 30, 10}, 0, "page-faults", NULL},
    {"targets", life_with_targets, {30, 40, 6}, 0, "page-faults", NULL},
    {"process", life_with_whole_process, {20, 40, 6}, 0, "page-faults", NULL},
    {"overflow", life_with_overflows, {25, 40, 6}, 0, "page-faults", NULL},
    {"fork", life_with_fork, {15, 20, 2}, 0, "page-faults", NULL},
    {"information", ask_for_information, {5, 50, 15}, 0, "page-faults", NULL},
    {"component", ask_about_component, {10, 2, 1}, 39, "page-faults", NULL},
    {"regions", run_regions, {20, 60, 12}, 0, "page-faults", regions_left_good_files},
};
static const char *const kind_names[FAULT_KINDS] = {"allocation", "system-call", "descriptors"};

/* The run without a fault writes what the others are compared with. */
static struct {
    struct fault fault;
    atomic_bool was_refused;
    long usually_kept;
    char usual[1 << 16];
} * shared;
static size_t usual_used;

bool is_usual(const void *bytes, size_t size)
{
    char *usual = shared->usual + usual_used;
    usual_used += size;
    require(usual_used <= sizeof shared->usual);
    if (fault->point == 0)
        memcpy(usual, bytes, size);
    return memcmp(usual, bytes, size) == 0;
}

void require_shortage(int code, bool had_struck, const char *call, const char *file, int line)
{
    const bool tells_cause = code == PAPI_ENOMEM || code == PAPI_ESYS || code == PAPI_ECLOST;
    if (had_struck || !fault_has_struck() || !tells_cause || !*papillon_last_error()) {
        fprintf(stderr, "%s:%d: %s gave %d%s. %s\n", file, line, call, code,
                had_struck ? " for a fault in an earlier call" : "", papillon_last_error());
        _exit(EXIT_FAILURE);
    }
    shared->was_refused = true;
}

void spare_libpfm_failed_reads(void)
{
    if (fault->kind != FAULT_SYSTEM_CALL)
        return;
    int code;
    require(start_library(NULL) == 0 &&
            PAPI_event_name_to_code("perf::PERF_COUNT_HW_CACHE_L1D:READ", &code) == PAPI_OK);
    PAPI_shutdown();
}

void begin_library(void)
{
    insist(PAPI_library_init(PAPI_VER_CURRENT));
}

void end_library(void)
{
    fault_arm();
    PAPI_shutdown();
    fault_disarm();
}

static int count_lines(const char *path, const char *word)
{
    FILE *file = fopen(path, "re");
    require(file);
    int count = 0;
    for (char line[512]; fgets(line, sizeof line, file);)
        count += strstr(line, word) != NULL;
    fclose(file);
    return count;
}

/* Returns the blocks that stay allocated, as libpfm4's tables and a thread's state do. */
static long run_without_leaks(const struct scenario *scenario)
{
    const long blocks = live_allocations();
    const int descriptors = descriptor_count("");
    scenario->run();
    require(descriptor_count("") == descriptors);
    require(count_lines("/proc/self/maps", "perf_event") == 0);
    require(access("/proc/self/timers", R_OK) != 0 || !count_lines("/proc/self/timers", "ID:"));
    return live_allocations() - blocks;
}

static _Noreturn void be_subject(const struct scenario *scenario)
{
    alarm(HANG_SECONDS);
    require(fault->kind == FAULT_ALLOCATION || intercept_system_calls());
    const long kept = run_without_leaks(scenario);
    if (scenario->left_good_files) {
        fault_arm();
        exit(EXIT_SUCCESS);
    }
    if (fault->point > 0) {
        require(kept <= shared->usually_kept + fault->libpfm_leaks);
    } else {
        shared->usually_kept = kept;
        /* What stays must not grow. */
        const int passed = fault->passed;
        require(run_without_leaks(scenario) == 0);
        fault->passed = passed;
    }
    _exit(EXIT_SUCCESS);
}

static int remove_inner(const char *path, const struct stat *status, int type, struct FTW *place)
{
    return place->level > 0 ? remove(path) : 0;
}

static bool survives(const struct scenario *scenario, enum fault_kind kind, int point)
{
    *fault = (struct fault){.kind = kind, .point = point, .system_call = -1};
    shared->was_refused = false;
    const int log = memfd_create("stderr", 0);
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        dup2(log, STDERR_FILENO);
        be_subject(scenario);
    }
    int status = -1;
    char printed[4096] = "";
    require(waitpid(child, &status, 0) == child && pread(log, printed, sizeof printed - 1, 0) >= 0);
    close(log);
    const bool is_good =
        status == 0 && (scenario->left_good_files ? scenario->left_good_files(printed) : !*printed);
    require(nftw(".", remove_inner, 4, FTW_DEPTH | FTW_PHYS) == 0);
    if (!is_good)
        printf("FAILED: %s %s %d (system call %ld), status %#x\n%s", scenario->name,
               kind_names[kind], point, fault->system_call, (unsigned)status, printed);
    return is_good;
}

static bool survives_each(const struct scenario *scenario, enum fault_kind kind, int only_point)
{
    if (!survives(scenario, kind, 0))
        return false;
    if (only_point)
        return survives(scenario, kind, only_point);
    const int points = fault->passed;
    int struck = 0;
    int refused = 0;
    int failed = 0;
    for (int point = 1; point <= points && failed < MAX_SHOWN;
         point += 1 + scenario->skipped_points) {
        failed += !survives(scenario, kind, point);
        struck += fault_has_struck();
        refused += shared->was_refused;
    }
    printf("%s %s: %d points failed in turn (at least %d), %d gave an error, %d went wrong\n",
           scenario->name, kind_names[kind], struck, scenario->least_points[kind], refused, failed);
    return failed == 0 && struck >= scenario->least_points[kind] && refused > 0;
}

/* In a child, since a seccomp filter cannot be removed. */
static void skip_unless_possible(const struct scenario *scenario)
{
    const pid_t child = fork();
    if (child == 0) {
        skip_without(scenario->needs);
        if (intercept_system_calls())
            exit(EXIT_SUCCESS);
        puts("Skipped: the kernel has no seccomp filters.");
        exit(EXIT_SKIPPED);
    }
    int status = -1;
    require(waitpid(child, &status, 0) == child && WIFEXITED(status));
    if (status != 0)
        exit(WEXITSTATUS(status));
}

int main(int argc, char **argv)
{
    const struct scenario *scenario = NULL;
    for (size_t i = 0; (argc == 2 || argc == 4) && i < COUNT_OF(scenarios); i++)
        if (strcmp(argv[1], scenarios[i].name) == 0)
            scenario = &scenarios[i];
    if (!scenario) {
        fputs("Usage: faults SCENARIO [KIND POINT], with the names in main.c\n", stderr);
        return 2;
    }
    shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    require(shared != MAP_FAILED);
    fault = &shared->fault;
    skip_unless_possible(scenario);

    char scratch[] = "/tmp/papillon-faults-XXXXXX";
    require(mkdtemp(scratch) && chdir(scratch) == 0);
    const int only_point = argc == 4 ? (int)strtol(argv[3], NULL, 10) : 0;
    bool is_good = true;
    for (enum fault_kind kind = 0; kind < FAULT_KINDS; kind++)
        if (argc == 2 || strcmp(argv[2], kind_names[kind]) == 0)
            is_good &= survives_each(scenario, kind, only_point);
    rmdir(scratch);
    return is_good ? EXIT_SUCCESS : EXIT_FAILURE;
}
