/*
 * Holds the dynamic linker's lock, says so by SIGUSR1, and calls the library once the first thread
 * has had the time to wait for that lock.
 */
#include <papi.h>
#include <signal.h>
#include <unistd.h>

__attribute__((constructor)) static void call_late(void)
{
    kill(getpid(), SIGUSR1);
    usleep(200000);
    PAPI_query_named_event("wchar");
}
