/*
 * A program of cases prints what it observes, so that two of its runs can be compared. Without
 * arguments it runs each case in a child. Given a case's name, it runs that one directly.
 */
#ifndef BEHAVIOUR_CASES_H
#define BEHAVIOUR_CASES_H

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C" {
#endif

enum case_kind {
    CASE_ORDINARY,
    CASE_UNDISTURBED, /* it would notice an overflow's signal or the library that asks for it */
    CASE_ON_REQUEST   /* it runs only when named, as by another case that executes this program */
};

void add_case(const char *name, void (*run)(void), enum case_kind kind);

#define CASE_OF_KIND(name, kind)                                                                   \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void add_##name(void)                                      \
    {                                                                                              \
        add_case(#name, name, kind);                                                               \
    }                                                                                              \
    static void name(void)
#define CASE(name) CASE_OF_KIND(name, CASE_ORDINARY)
#define UNDISTURBED_CASE(name) CASE_OF_KIND(name, CASE_UNDISTURBED)
#define REQUESTED_CASE(name) CASE_OF_KIND(name, CASE_ON_REQUEST)

enum { PAGE = 4096 };
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

extern char **arguments;

/* For what must hold in the plain run too. */
#define check(condition) ((condition) ? (void)0 : check_failed(#condition, __LINE__))
__attribute__((noreturn)) void check_failed(const char *condition, int line);

#define show(value) printf("%s: %lld\n", #value, (long long)(value))
#define show_text(text) printf("%s: %s\n", #text, text)
/* Shows the result of a call, and errno if it is negative. */
#define show_call(call) show_result(#call, (long)(call))
void show_result(const char *call, long result);

#define skip_unless_cpu_has(feature)                                                               \
    (__builtin_cpu_supports(feature) ? (void)0 : skip_case("the CPU has no " feature))
__attribute__((noreturn)) void skip_case(const char *reason);

/* Both wait for the child and print how it ended. */
void show_end(pid_t child);
void show_end_of(void (*in_child)(void));

void handle(int signal, void (*handler)(int, siginfo_t *, void *), int flags);
void use_alternate_stack(void);
void *map_pages(size_t pages, int protection);
sigset_t set_of(int signal);

/* The path of a file in this program's folder. It lasts until the next call. */
const char *beside_program(const char *name);

#ifdef __cplusplus
}
#endif

#endif
