/*
 * Loads clients and makes them call PAPI, step by step as its arguments say. A step is
 * VERB:LETTER[:ARGUMENT]. A host that has client.c linked in knows it as H.
 *
 *   load:A:FILE       loads a client, and binds its imports
 *   lazy:A:FILE       the same, but each import is bound at its first call
 *   global:A:FILE     as load, and later objects are bound to its libraries
 *   tail:A            has the client make tail calls from now on
 *   dlsym:A:LIBRARY   replaces the client's calls with the host's own, through pointers
 *   init:A            passes its version, which must be accepted; refused:A, which must not
 *   pass:A:VERSION    passes another version, which must be refused
 *   repeat:A          checks it in another thread until join:A
 *   same:A:B          checks that the counting functions of both are the same ones
 *   fork:A            initialises it in a child, forked while a thread has the loader's list locked
 *
 * The other verbs are shutdown, unload, and one for each function of checks.h.
 */
#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "checks.h"

extern const struct client client __attribute__((weak));

static struct subject subjects[26];
static pthread_t repeater;
static atomic_bool is_joining;

static void *open_object(const char *file, int mode)
{
    void *object = dlopen(file, mode);
    if (!object)
        puts(dlerror());
    require(object);
    return object;
}

static void load(struct subject *subject, const char *file, int mode)
{
    subject->library = open_object(file, mode);
    subject->client = dlsym(subject->library, "client");
    subject->calls = subject->client->plain;
}

static void use_pointers(struct subject *subject, const char *library)
{
    subject->library = open_object(library, RTLD_NOW);
#define LOOK_UP(type, name, parameters, arguments)                                                 \
    subject->calls.name = dlsym(subject->library, "PAPI_" #name);
    CLIENT_CALLS(LOOK_UP)
}

static bool initialises(const struct subject *subject, int version)
{
    if (subject->calls.library_init(version) == version)
        return true;
    ((void (*)(const char *))dlsym(subject->library, "PAPI_perror"))(NULL);
    return false;
}

static void *repeat(void *subject)
{
    do
        check_interface(subject);
    while (!is_joining);
    return NULL;
}

static void end_repeating(void)
{
    is_joining = true;
    require(pthread_join(repeater, NULL) == 0);
}

static pthread_barrier_t around_fork;

static int await_fork(struct dl_phdr_info *object, size_t size, void *context)
{
    (void)object, (void)size, (void)context;
    pthread_barrier_wait(&around_fork);
    pthread_barrier_wait(&around_fork);
    return 1;
}

static void *hold_loaders_list(void *context)
{
    dl_iterate_phdr(await_fork, context);
    return NULL;
}

static void initialise_in_child(const struct subject *subject)
{
    pthread_t holder;
    require(pthread_barrier_init(&around_fork, NULL, 2) == 0);
    require(pthread_create(&holder, NULL, hold_loaders_list, NULL) == 0);
    pthread_barrier_wait(&around_fork);
    const pid_t child = fork();
    if (child == 0)
        _exit(!initialises(subject, subject->client->release));
    pthread_barrier_wait(&around_fork);
    require(child > 0 && pthread_join(holder, NULL) == 0);
    /* The limit of a minute only ends a hang, in which the child blocks all other signals. */
    int status = -1;
    for (int polls = 0; waitpid(child, &status, WNOHANG) == 0; usleep(10000))
        if (++polls == 6000)
            kill(child, SIGKILL);
    require(status == 0);
}

static void check_same(const struct subject *first, const struct subject *second)
{
    const char *const names[] = {"PAPI_start", "PAPI_stop",  "PAPI_read",
                                 "PAPI_accum", "PAPI_reset", "PAPI_hl_region_begin"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const void *function = dlsym(first->library, names[i]);
        require(function && function == dlsym(second->library, names[i]));
    }
}

static void take_step(char *step)
{
    const char *verb = strsep(&step, ":");
    struct subject *subject = &subjects[*strsep(&step, ":") - 'A'];
#define IS(word) (strcmp(verb, word) == 0)
    if (IS("load") || IS("lazy") || IS("global"))
        load(subject, step, IS("lazy") ? RTLD_LAZY : RTLD_NOW | (IS("global") ? RTLD_GLOBAL : 0));
    else if (IS("tail"))
        subject->calls = subject->client->tail;
    else if (IS("dlsym"))
        use_pointers(subject, step);
    else if (IS("init") || IS("refused"))
        require(initialises(subject, subject->client->release) == IS("init"));
    else if (IS("pass"))
        require(!initialises(subject, (int)strtol(step, NULL, 0)));
    else if (IS("shutdown"))
        ((void (*)(void))dlsym(subject->library, "PAPI_shutdown"))();
    else if (IS("unload"))
        require(dlclose(subject->library) == 0);
    else if (IS("check"))
        check_interface(subject);
    else if (IS("refusals"))
        check_refusals(subject);
    else if (IS("missing"))
        check_missing_value(subject);
    else if (IS("rates"))
        check_rates(subject);
    else if (IS("fortran"))
        check_fortran(subject);
    else if (IS("repeat"))
        require(pthread_create(&repeater, NULL, repeat, subject) == 0);
    else if (IS("join"))
        end_repeating();
    else if (IS("fork"))
        initialise_in_child(subject);
    else if (IS("same"))
        check_same(subject, &subjects[*step - 'A']);
    else
        require(!"a known verb");
}

int main(int count, char **steps)
{
    setvbuf(stdout, NULL, _IONBF, 0);
    if (&client)
        subjects['H' - 'A'] = (struct subject){&client, client.plain, RTLD_DEFAULT};
    for (int i = 1; i < count; i++) {
        puts(steps[i]);
        take_step(steps[i]);
    }
    return 0;
}
