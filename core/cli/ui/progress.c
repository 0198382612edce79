#include "cli/ui/progress.h"

#include <stdarg.h>
#include <stdio.h>

#include "cli/ui/display.h"
#include "system/clock.h"

enum { NANOSECONDS_PER_SECOND = 1000000000, NANOSECONDS_BETWEEN_UPDATES = 100000000 };
enum { LINE_SIZE = 80 };
static const double quiet_seconds = 0.25;

static double seconds_now(void)
{
    return (double)clock_real_nanoseconds() / NANOSECONDS_PER_SECOND;
}

struct progress progress_begin(size_t total)
{
    return (struct progress){.total = total, .start_seconds = seconds_now()};
}

struct timespec progress_next_update(void)
{
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    time.tv_nsec += NANOSECONDS_BETWEEN_UPDATES;
    time.tv_sec += time.tv_nsec / NANOSECONDS_PER_SECOND;
    time.tv_nsec %= NANOSECONDS_PER_SECOND;
    return time;
}

void progress_show(struct progress *progress, size_t done)
{
    const double seconds = seconds_now() - progress->start_seconds;
    char part[NUMBER_TEXT_SIZE], whole[NUMBER_TEXT_SIZE];
    if (seconds >= quiet_seconds)
        progress->width_shown =
            fprintf(stderr, "\rRead %s of %s files in %.0f s", format_count(part, done),
                    format_count(whole, progress->total), seconds);
    fflush(stderr);
}

void progress_say(struct progress *progress, const char *format, ...)
{
    if (seconds_now() - progress->start_seconds < quiet_seconds)
        return;
    char text[LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    progress->width_shown = fprintf(stderr, "\r%-*s", progress->width_shown, text) - 1;
    fflush(stderr);
}

void progress_end(const struct progress *progress)
{
    if (progress->width_shown > 0)
        fprintf(stderr, "\r%*s\r", progress->width_shown, "");
    fflush(stderr);
}
