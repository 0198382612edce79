#include "system/first_thread.h"

#include <errno.h>
#include <pthread.h>

#include "system/imports.h"
#include "system/lock.h"
#include "system/program_calls.h"
#include "system/single_thread.h"

static void (*before_first)(void);
static __typeof__(pthread_create) *volatile real_create;

static int watching_create(pthread_t *thread, const pthread_attr_t *attributes,
                           void *(*start)(void *), void *argument)
{
    if (*single_thread_flag()) {
        const int saved_errno = errno;
        interruptions_block();
        before_first();
        interruptions_allow();
        errno = saved_errno;
    }
    return CALL_PROGRAM(real_create, thread, attributes, start, argument);
}

void first_thread_watch(void (*before)(void))
{
    if (before_first)
        return;
    before_first = before;
    real_create = pthread_create;
    imports_redirect(
        &(struct redirection){"pthread_create", (uintptr_t)real_create, (uintptr_t)watching_create},
        1);
}
