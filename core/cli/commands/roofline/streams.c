#include "cli/commands/roofline/streams.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/launch/scratch.h"
#include "cli/support/basics.h"
#include "cli/ui/command.h"

enum { SHOWN_ERROR_BYTES = 1000 };

static bool refuse_streams(void)
{
    return REFUSE("cannot set up the program's input and output: %s.", strerror(errno));
}

static int open_nameless_file(void)
{
    char *path = scratch_create();
    const int file = path ? open(path, O_RDWR | O_CLOEXEC) : -1;
    if (path && file < 0)
        refuse_streams();
    scratch_remove(path);
    return file;
}

static bool replace(struct streams *streams, int standard, int descriptor)
{
    streams->saved_flags[standard] = fcntl(standard, F_GETFD);
    streams->saved[standard] = fcntl(standard, F_DUPFD_CLOEXEC, STANDARD_STREAMS);
    return (streams->saved[standard] >= 0 && dup2(descriptor, standard) >= 0) || refuse_streams();
}

static bool replace_by_nothing(struct streams *streams, int standard)
{
    const int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    if (nothing < 0)
        return refuse_streams();
    const bool is_replaced = replace(streams, standard, nothing);
    close(nothing);
    return is_replaced;
}

static bool write_all(int descriptor, const char *bytes, size_t count)
{
    for (ssize_t written; count > 0; bytes += written, count -= (size_t)written)
        if ((written = TEMP_FAILURE_RETRY(write(descriptor, bytes, count))) < 0)
            return false;
    return true;
}

/* It copies first, so that whenever it is killed the copy has all that the program read. */
_Noreturn static void relay(int from, int to, int copy, int *copy_error)
{
    static char buffer[1 << 16];
    signal(SIGXFSZ, SIG_IGN);
    for (;;) {
        poll(&(struct pollfd){.fd = from, .events = POLLIN}, 1, -1);
        const ssize_t count = read(from, buffer, sizeof buffer);
        if (count < 0 && (errno == EAGAIN || errno == EINTR))
            continue;
        if (count > 0 && copy >= 0 && !*copy_error && !write_all(copy, buffer, (size_t)count))
            *copy_error = errno;
        if (count <= 0 || !write_all(to, buffer, (size_t)count))
            _exit(0);
    }
}

/* Reading the input to its end first would wait for ever for a pipe that nobody closes. */
static bool start_relay(struct streams *streams, int from, int copy)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return refuse_streams();
    const pid_t parent = getpid(), child = fork();
    if (child == 0) {
        close(ends[0]);
        if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() == parent)
            relay(from, ends[1], copy, streams->copy_error);
        _exit(0);
    }
    streams->relay = child > 0 ? child : 0;
    const bool is_started =
        (child > 0 || refuse_streams()) && replace(streams, STDIN_FILENO, ends[0]);
    close(ends[0]);
    close(ends[1]);
    return is_started;
}

void streams_init(struct streams *streams)
{
    *streams = (struct streams){.copy = -1, .errors = -1, .saved = {-1, -1, -1}};
    struct stat status;
    if (fstat(STDIN_FILENO, &status) != 0)
        return;
    if (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode))
        streams->input = INPUT_PIPE;
    else if (isatty(STDIN_FILENO))
        streams->input = INPUT_TERMINAL;
    else if ((streams->start = lseek(STDIN_FILENO, 0, SEEK_CUR)) >= 0)
        streams->input = INPUT_FILE;
}

bool streams_begin_first_run(struct streams *streams)
{
    if (streams->input != INPUT_PIPE)
        return true;
    int *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        return refuse_streams();
    streams->copy_error = shared;
    streams->copy = open_nameless_file();
    return streams->copy >= 0 && start_relay(streams, STDIN_FILENO, streams->copy);
}

static bool repeat_input(struct streams *streams)
{
    switch (streams->input) {
    case INPUT_FILE:
        return lseek(STDIN_FILENO, streams->start, SEEK_SET) >= 0 || refuse_streams();
    case INPUT_PIPE:
        if (*streams->copy_error)
            return REFUSE("cannot keep the input for the second run: %s. Give it as a file, or "
                          "name another folder with TMPDIR.",
                          strerror(*streams->copy_error));
        return (lseek(streams->copy, 0, SEEK_SET) == 0 || refuse_streams()) &&
               start_relay(streams, streams->copy, -1);
    case INPUT_TERMINAL:
        return replace_by_nothing(streams, STDIN_FILENO);
    default:
        return true;
    }
}

bool streams_begin_second_run(struct streams *streams)
{
    streams->errors = open_nameless_file();
    return streams->errors >= 0 && repeat_input(streams) &&
           replace_by_nothing(streams, STDOUT_FILENO) &&
           replace(streams, STDERR_FILENO, streams->errors);
}

void streams_end_run(struct streams *streams)
{
    if (streams->relay) {
        kill(streams->relay, SIGKILL);
        TEMP_FAILURE_RETRY(waitpid(streams->relay, NULL, 0));
        streams->relay = 0;
    }
    for (int standard = 0; standard < STANDARD_STREAMS; standard++) {
        int *saved = &streams->saved[standard];
        if (*saved < 0)
            continue;
        dup3(*saved, standard, streams->saved_flags[standard] & FD_CLOEXEC ? O_CLOEXEC : 0);
        close(*saved);
        *saved = -1;
    }
}

void streams_show_errors(const struct streams *streams)
{
    char text[SHOWN_ERROR_BYTES + 1] = "";
    const off_t size = lseek(streams->errors, 0, SEEK_END);
    const off_t start = size > SHOWN_ERROR_BYTES ? size - SHOWN_ERROR_BYTES : 0;
    if (pread(streams->errors, text, SHOWN_ERROR_BYTES, start) <= 0)
        return;
    char *rest = start > 0 && strchr(text, '\n') ? strchr(text, '\n') : text;
    for (const char *line; (line = strsep(&rest, "\n"));)
        if (*line)
            complain("the second run said: %s", line);
}

void streams_free(struct streams *streams)
{
    if (streams->copy >= 0)
        close(streams->copy);
    if (streams->errors >= 0)
        close(streams->errors);
    if (streams->copy_error)
        munmap(streams->copy_error, sizeof *streams->copy_error);
}
