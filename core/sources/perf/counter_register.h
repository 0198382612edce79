/* The instructions that read a hardware counter in user space. */
#ifndef SOURCES_PERF_COUNTER_REGISTER_H
#define SOURCES_PERF_COUNTER_REGISTER_H

#include <stdbool.h>
#include <stdint.h>

/* counter_register_read takes the index as the kernel's page gives it: 0 means "not here". */

#if defined(__x86_64__)

enum { HAS_COUNTER_REGISTERS = true, USER_READ_REQUEST = 0 };

static inline bool counter_register_read(uint32_t index, uint64_t *value)
{
    if (index == 0)
        return false;
    uint32_t low;
    uint32_t high;
    __asm__ volatile("rdpmc" : "=a"(low), "=d"(high) : "c"(index - 1));
    *value = (uint64_t)high << 32 | low;
    return true;
}

#elif defined(__AARCH64EL__)

/* The bit of config1 with which a counter asks to be readable. */
enum { HAS_COUNTER_REGISTERS = true, USER_READ_REQUEST = 2 };

/* The register's number is part of the instruction. */
#define READ_CASE(index, name)                                                                     \
    case (index):                                                                                  \
        __asm__ volatile("mrs %0, " name : "=r"(*value));                                          \
        return true;
#define READ_ONE(number) READ_CASE((number) + 1, "pmevcntr" #number "_el0")
/* clang-format off */
#define READ_TEN(tens)                                                                             \
    READ_ONE(tens##0) READ_ONE(tens##1) READ_ONE(tens##2) READ_ONE(tens##3) READ_ONE(tens##4)      \
    READ_ONE(tens##5) READ_ONE(tens##6) READ_ONE(tens##7) READ_ONE(tens##8) READ_ONE(tens##9)
/* clang-format on */

__attribute__((always_inline)) static inline bool counter_register_read(uint32_t index,
                                                                        uint64_t *value)
{
    switch (index) {
        READ_TEN()
        READ_TEN(1)
        READ_TEN(2)
        READ_ONE(30)
        READ_CASE(32, "pmccntr_el0")
    default:
        return false;
    }
}

#else

enum { HAS_COUNTER_REGISTERS = false, USER_READ_REQUEST = 0 };

static inline bool counter_register_read(uint32_t index, uint64_t *value)
{
    (void)index;
    (void)value;
    return false;
}

#endif

#endif
