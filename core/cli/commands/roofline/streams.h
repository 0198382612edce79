/*
 * The standard streams of the two runs: both read the same input, and only the first one's output
 * is shown. After a failure, error_sentence has the cause.
 */
#ifndef CLI_ROOFLINE_STREAMS_H
#define CLI_ROOFLINE_STREAMS_H

#include <stdbool.h>
#include <sys/types.h>

enum { STANDARD_STREAMS = 3 };

enum input_kind {
    INPUT_UNCHANGING, /* closed, or a device such as /dev/null */
    INPUT_FILE,
    INPUT_PIPE, /* or a socket */
    INPUT_TERMINAL
};

struct streams {
    enum input_kind input;
    off_t start;     /* in a file */
    int copy;        /* a nameless file with what came through a pipe, or -1 */
    int *copy_error; /* an errno, which the relay shares */
    pid_t relay;     /* the process that fills the program's pipe, or 0 */
    int errors;      /* a nameless file with the second run's stderr, or -1 */
    int saved[STANDARD_STREAMS];
    int saved_flags[STANDARD_STREAMS];
};

void streams_init(struct streams *streams);
/* These change this process's own streams, until streams_end_run, which follows a failure too. */
bool streams_begin_first_run(struct streams *streams);
bool streams_begin_second_run(struct streams *streams);
void streams_end_run(struct streams *streams);
/* Prints the last lines of the second run's stderr. */
void streams_show_errors(const struct streams *streams);
void streams_free(struct streams *streams);

#endif
