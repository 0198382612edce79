/* The loops that move bytes, and which of them this CPU can run. */
#ifndef CLI_MEMORY_KERNELS_H
#define CLI_MEMORY_KERNELS_H

#include <stddef.h>

enum mem_operation { MEM_READ, MEM_WRITE, MEM_COPY, MEM_LATENCY, MEM_OPERATIONS };

enum { MEM_BLOCK = 256, MEM_WORD = 8, MEM_FILL = 0xff, MEM_MAX_TESTS = 11 };

/*
 * Passes over the bytes, upwards, at least once. Their number is a positive multiple of MEM_BLOCK,
 * and both addresses are aligned to it. A read ignores `to`; a write ignores `from`, and stores
 * MEM_FILL, since some CPUs skip the storing of zeros.
 */
typedef void mem_kernel(void *to, const void *from, size_t bytes, size_t passes);

struct mem_vectors {
    const char *name;
    mem_kernel *read, *write, *copy;
    mem_kernel *write_nontemporal, *copy_nontemporal;
    /* These read several streams, each of that many bytes, which follow each other at `from`. */
    mem_kernel *read_four;
    mem_kernel *triad, *triad_nontemporal; /* they read two, and store the second */
};

/* What one architecture has. A kernel that it lacks is NULL. */
struct mem_architecture {
    const char *clock; /* what pmc_read_clock reads */
    mem_kernel *read_unrolled, *write_unrolled, *copy_unrolled, *copy_string;
    const struct mem_vectors *vectors; /* those that this CPU has, narrowest first */
    size_t vector_count;
};

struct mem_architecture mem_architecture(void);

struct mem_test {
    enum mem_operation operation;
    const char *method;
    mem_kernel *kernel; /* NULL for latency */
};

extern const char *const mem_operation_names[MEM_OPERATIONS];

/* Lists the tests that can run with these vectors, which may be NULL, and returns their number. */
size_t mem_list_tests(const struct mem_vectors *vectors, struct mem_test tests[MEM_MAX_TESTS]);

/* Waits for earlier stores, which would otherwise still be queued when the clock is read. */
void mem_finish_stores(void);

/* Follows a chain of pointers for at least one load, and returns where it stopped. */
void *mem_chase(void *node, size_t loads);

#endif
