/* Runs a command as Docker's default policy would. */
#include <errno.h>
#include <unistd.h>

#include "support/seccomp.h"

int main(int argc, char **argv)
{
    seccomp_refuse_perf_event_open(EPERM);
    return argc > 1 && execvp(argv[1], argv + 1);
}
