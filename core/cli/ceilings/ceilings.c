#include "cli/ceilings/ceilings.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "cli/ceilings/keeping.h"
#include "cli/ceilings/load.h"
#include "cli/ceilings/measure.h"
#include "cli/ceilings/store.h"
#include "cli/memory/placement.h"
#include "cli/ui/command.h"
#include "system/environment.h"
#include "system/error.h"

/* Every process of a host can lock this, even with a home that is read-only or on NFS. */
#define HOST_LOCK "/sys/devices/system/cpu"

/* A holder may have been stopped, so the wait ends after two minutes. */
enum { POLL_NANOSECONDS = 50000000, MAX_POLLS = 2400 };

struct request {
    struct mem_cpus cpus;
    struct ceilings_store store;
    struct ceilings_record kept;
    bool has_kept;
    struct progress *progress;
};

/* Takes what another process has measured since the store was last read. */
static bool take_newer(struct request *request)
{
    struct ceilings_record record;
    if (!ceilings_store_read(&request->store, &record) ||
        (request->has_kept && record.ceilings.measured == request->kept.ceilings.measured))
        return false;
    request->kept = record;
    return true;
}

/* Returns false if there is no need to measure any more. */
static bool await_turn(int lock, struct request *request)
{
    for (int polls = 0;
         flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK && polls < MAX_POLLS;
         polls++) {
        if (take_newer(request))
            return false;
        if (request->progress)
            progress_say(request->progress, "Waiting for another process that measures ceilings");
        nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL);
    }
    return !take_newer(request);
}

static bool measure_and_keep(struct request *request)
{
    struct ceilings fresh;
    if (!ceilings_measure(request->cpus.numbers, request->store.threads, request->progress, &fresh))
        return false;
    request->kept = ceilings_combine(request->has_kept ? &request->kept : NULL, &fresh);
    if (ceilings_store_write(&request->store, &request->kept))
        return true;
    if (request->progress)
        progress_end(request->progress);
    complain("the ceilings are not kept for later runs: %s", error_sentence());
    return true;
}

static bool renew(struct request *request)
{
    struct progress progress = progress_begin(0);
    request->progress = isatty(STDERR_FILENO) ? &progress : NULL;
    const int lock = open(HOST_LOCK, O_RDONLY | O_CLOEXEC);
    const bool renewed = !await_turn(lock, request) || measure_and_keep(request);
    if (lock >= 0)
        close(lock);
    progress_end(&progress);
    request->progress = NULL;
    return renewed;
}

static bool get_own(uint32_t threads, bool measures_again, struct request *request)
{
    if (!mem_list_cpus(MEM_SPREAD, &request->cpus))
        return false;
    ceilings_store_locate(request->cpus.numbers,
                          threads < request->cpus.count ? threads : (uint32_t)request->cpus.count,
                          &request->store);
    request->has_kept = ceilings_store_read(&request->store, &request->kept);
    const bool needs_measuring = !request->has_kept || measures_again ||
                                 (ceilings_need_retry(&request->kept, time(NULL)) && load_is_low());
    return !needs_measuring || renew(request);
}

static const char *given_file(void)
{
    return environment_text("PAPILLON_CEILINGS");
}

bool ceilings_check_given(void)
{
    struct ceilings_record record;
    return !given_file() || ceilings_record_read(given_file(), NULL, 1, &record);
}

bool ceilings_get(uint32_t threads, bool measures_again, struct ceilings *ceilings)
{
    const char *given = given_file();
    const uint32_t wanted = threads ? threads : 1;
    struct request request = {0};
    if (given ? !ceilings_record_read(given, NULL, wanted, &request.kept)
              : !get_own(wanted, measures_again, &request))
        return false;
    *ceilings = request.kept.ceilings;
    return true;
}
