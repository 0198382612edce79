/* The loop of known length that the tests of all three languages count. */
#ifndef SUPPORT_KNOWN_LOOP_H
#define SUPPORT_KNOWN_LOOP_H

#include <stdint.h>

#if defined(__x86_64__) || defined(__i386__)
#define KNOWN_LOOP "1: dec %0; jnz 1b"
#elif defined(__aarch64__)
#define KNOWN_LOOP "1: subs %0, %0, 1; b.ne 1b"
#endif

/* Two instructions a turn, one of them a branch; at least one turn. Other CPUs lack the macro. */
#ifdef KNOWN_LOOP
static inline void run_known_loop(uintptr_t turns)
{
    __asm__ volatile(KNOWN_LOOP : "+r"(turns) : : "cc");
}
#endif

#endif
