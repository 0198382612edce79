#include "cli/memory/kernels.h"

#include <string.h>

const char *const mem_operation_names[MEM_OPERATIONS] = {"read", "write", "copy", "latency"};

static void copy_memcpy(void *to, const void *from, size_t bytes, size_t passes)
{
    for (; passes; passes--) {
        memcpy(to, from, bytes);
        __asm__ volatile("" : : "r"(to) : "memory");
    }
}

size_t mem_list_tests(const struct mem_vectors *vectors, struct mem_test tests[MEM_MAX_TESTS])
{
    const struct mem_architecture own = mem_architecture();
    const struct mem_vectors wide = vectors ? *vectors : (struct mem_vectors){0};
    const struct mem_test all[MEM_MAX_TESTS] = {
        {MEM_READ, "unrolled", own.read_unrolled},
        {MEM_READ, "vector", wide.read},
        {MEM_WRITE, "unrolled", own.write_unrolled},
        {MEM_WRITE, "vector", wide.write},
        {MEM_WRITE, "nontemporal", wide.write_nontemporal},
        {MEM_COPY, "string", own.copy_string},
        {MEM_COPY, "unrolled", own.copy_unrolled},
        {MEM_COPY, "vector", wide.copy},
        {MEM_COPY, "nontemporal", wide.copy_nontemporal},
        {MEM_COPY, "memcpy", copy_memcpy},
        {MEM_LATENCY, "chase", NULL},
    };
    size_t count = 0;
    for (size_t i = 0; i < MEM_MAX_TESTS; i++)
        if (all[i].kernel || all[i].operation == MEM_LATENCY)
            tests[count++] = all[i];
    return count;
}

#if !defined(__x86_64__) && !defined(__aarch64__)

struct mem_architecture mem_architecture(void)
{
    return (struct mem_architecture){.clock = "monotonic clock"};
}

void mem_finish_stores(void)
{
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

void *mem_chase(void *node, size_t loads)
{
    for (; loads; loads--)
        node = *(void *volatile *)node;
    return node;
}

#endif
