/*
 * The stdout and stderr of the libpfm4 inside libpapi.a. A distribution's libpfm.a may be compiled
 * to find them in its own object, which would keep the archive out of shared objects.
 */
#include <stdio.h>

FILE *libpfm_stdout;
FILE *libpfm_stderr;

__attribute__((constructor(101))) static void copy_streams(void)
{
    libpfm_stdout = stdout;
    libpfm_stderr = stderr;
}
