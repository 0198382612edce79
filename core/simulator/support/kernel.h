/*
 * System calls, memory and locks for the engine. It runs on the program's threads, whose errno and
 * thread-local storage are not its own, so of the C library it may use only the string functions.
 */
#ifndef SIMULATOR_SUPPORT_KERNEL_H
#define SIMULATOR_SUPPORT_KERNEL_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/syscall.h>

/* Older systems lack these. */
#ifndef SYS_clone3
#define SYS_clone3 435
#endif
#ifndef SYS_epoll_pwait2
#define SYS_epoll_pwait2 441
#endif

enum { PAGE_BYTES = 4096, STATUS_REFUSED = 125 };

/* Returns the result, or the error's number negated. */
static inline int64_t kernel_call(int64_t number, const uint64_t arguments[6])
{
    register uint64_t fourth __asm__("r10") = arguments[3];
    register uint64_t fifth __asm__("r8") = arguments[4];
    register uint64_t sixth __asm__("r9") = arguments[5];
    __asm__ volatile("syscall"
                     : "+a"(number)
                     : "D"(arguments[0]), "S"(arguments[1]), "d"(arguments[2]), "r"(fourth),
                       "r"(fifth), "r"(sixth)
                     : "rcx", "r11", "memory");
    return number;
}

#define KERNEL_WORDS(a, b, c, d, e, f, ...)                                                        \
    (const uint64_t[6])                                                                            \
    {                                                                                              \
        (uint64_t)(a), (uint64_t)(b), (uint64_t)(c), (uint64_t)(d), (uint64_t)(e), (uint64_t)(f)   \
    }
/* Takes the call's name and one to six arguments. */
#define KERNEL(name, ...) kernel_call(SYS_##name, KERNEL_WORDS(__VA_ARGS__, 0, 0, 0, 0, 0, 0))

static inline bool is_error(int64_t result)
{
    return result < 0 && result > -4096;
}

static inline void *pointer_to(uint64_t address)
{
    return (void *)address; /* NOLINT(performance-no-int-to-ptr): the program's addresses */
}

static inline uint64_t round_down(uint64_t value, uint64_t power_of_two)
{
    return value & -power_of_two;
}

static inline uint64_t round_up(uint64_t value, uint64_t power_of_two)
{
    return round_down(value + power_of_two - 1, power_of_two);
}

/* Zeroed pages, away from the program's so that they do not move its addresses; or NULL. */
void *memory_reserve(size_t size);
void memory_release(void *memory, size_t size);
/* Makes pages ready for writing, quicker than faults do. Before Linux 5.14 it does nothing. */
void memory_populate(void *memory, size_t size);
/* Whether any of these addresses may be such pages. */
bool memory_is_engines(uint64_t begin, uint64_t end);

/* Zero is unlocked. No handler of the program runs while a thread is in the engine. */
struct lock {
    _Atomic uint32_t owner; /* a thread's id, and the kernel's flags */
};

void lock_take(struct lock *lock);
void lock_give(struct lock *lock);
/* From now on, an owner's id may be of another PID namespace, so waiters only look and sleep. */
void locks_span_namespaces(void);

#endif
