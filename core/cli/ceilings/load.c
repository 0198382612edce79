#include "cli/ceilings/load.h"

#include <time.h>
#include <unistd.h>

#include "system/files.h"
#include "system/host.h"

/* The columns of /proc/stat, up to those that repeat the time of guests. */
enum { IDLE = 3, WAITING_FOR_IO = 4, COLUMNS = 8 };
enum { WATCH_NANOSECONDS = 200000000 };
static const double HIGH = 0.5, LOW = 0.15;

struct load load_read(void)
{
    char text[256];
    file_read(text, sizeof text, "/proc/stat");
    struct span lines = span_of(text), rest = span_cut(&lines, '\n');
    struct load load = {0};
    if (!span_skip(&rest, "cpu"))
        return load;
    rest = span_trim(rest);
    uint64_t ticks;
    for (int i = 0; i < COLUMNS && span_to_number(span_cut(&rest, ' '), 10, &ticks); i++) {
        load.total += ticks;
        load.busy += i == IDLE || i == WAITING_FOR_IO ? 0 : ticks;
    }
    return load;
}

static double busy_share_since(struct load earlier)
{
    const struct load now = load_read();
    return now.total > earlier.total && now.busy > earlier.busy
               ? (double)(now.busy - earlier.busy) / (double)(now.total - earlier.total)
               : 0;
}

bool load_was_high(struct load earlier, size_t own_threads)
{
    const double own = (double)own_threads / host_cpu_count(_SC_NPROCESSORS_ONLN);
    return own < 1 && busy_share_since(earlier) > own + HIGH * (1 - own);
}

bool load_is_low(void)
{
    const struct load earlier = load_read();
    nanosleep(&(struct timespec){.tv_nsec = WATCH_NANOSECONDS}, NULL);
    return busy_share_since(earlier) < LOW;
}
