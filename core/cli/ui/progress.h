/* A line on stderr that tells how far some work is. Short work never shows it. */
#ifndef CLI_UI_PROGRESS_H
#define CLI_UI_PROGRESS_H

#include <stddef.h>
#include <time.h>

struct progress {
    size_t total;
    double start_seconds;
    int width_shown;
};

struct progress progress_begin(size_t total);
/* On the real-time clock, as a condition variable takes it. */
struct timespec progress_next_update(void);
void progress_show(struct progress *progress, size_t done);
/* For other work than reading files. The text takes the place of the one before. */
void progress_say(struct progress *progress, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* Wipes the line. */
void progress_end(const struct progress *progress);

#endif
