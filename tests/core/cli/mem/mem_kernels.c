/* Each kernel of papi mem that this CPU can run does all the work that it is credited with. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "cli/memory/kernels.h"
#include "support/testing.h"

enum { AREA = 16 * MEM_BLOCK, UNTOUCHED = 0x5a, PAGES = 5 };

static _Alignas(MEM_BLOCK) unsigned char source[AREA], target[AREA], expected[AREA];

static void for_each_kernel(enum mem_operation operation, void (*check)(const struct mem_test *))
{
    const struct mem_architecture own = mem_architecture();
    size_t checked = 0;
    for (size_t i = 0; i < AREA; i++)
        source[i] = (unsigned char)(i % 251);
    for (size_t width = 0; width < own.vector_count; width++) {
        struct mem_test tests[MEM_MAX_TESTS];
        const size_t count = mem_list_tests(&own.vectors[width], tests);
        for (const struct mem_test *test = tests; test < tests + count; test++)
            if (test->operation == operation) {
                printf("%s, with %s\n", test->method, own.vectors[width].name);
                check(test);
                checked++;
            }
    }
    assert_true(checked >= 2);
}

static void check_stores(const struct mem_test *test)
{
    for (size_t bytes = MEM_BLOCK; bytes <= AREA - 2 * MEM_BLOCK; bytes += MEM_BLOCK) {
        memset(target, UNTOUCHED, AREA);
        memset(expected, UNTOUCHED, AREA);
        if (test->operation == MEM_COPY)
            memcpy(expected + MEM_BLOCK, source, bytes);
        else if (test->operation == MEM_WRITE)
            memset(expected + MEM_BLOCK, MEM_FILL, bytes);
        test->kernel(target + MEM_BLOCK, source, bytes, 1 + bytes / MEM_BLOCK % 3);
        assert_memory_equal(target, expected, AREA);
    }
}

static void kernels_store_their_bytes_and_no_others(void **state)
{
    for (enum mem_operation operation = MEM_READ; operation <= MEM_COPY; operation++)
        for_each_kernel(operation, check_stores);
}

/* Each pass moves the contents down by a block. memcpy may not be given such an overlap. */
static void check_passes(const struct mem_test *test)
{
    const size_t passes = 5;
    if (strcmp(test->method, "memcpy") == 0)
        return;
    memcpy(target, source, AREA);
    test->kernel(target, target + MEM_BLOCK, AREA - MEM_BLOCK, passes);
    assert_memory_equal(target, source + passes * MEM_BLOCK, AREA - passes * MEM_BLOCK);
}

static void copies_make_every_pass(void **state)
{
    for_each_kernel(MEM_COPY, check_passes);
}

static void check_pages(const struct mem_test *test)
{
    const size_t page = (size_t)getpagesize();
    char *memory = mmap(NULL, PAGES * page, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_ptr_not_equal(memory, MAP_FAILED);
    test->kernel(NULL, memory + page, (PAGES - 2) * page, 2);
    unsigned char touched[PAGES];
    assert_int_equal(mincore(memory, PAGES * page, touched), 0);
    for (size_t i = 0; i < PAGES; i++)
        assert_int_equal(touched[i] & 1, i > 0 && i < PAGES - 1);
    munmap(memory, PAGES * page);
}

static void reads_touch_their_pages_and_no_others(void **state)
{
    for_each_kernel(MEM_READ, check_pages);
}

static void triads_store_their_second_stream(void **state)
{
    const struct mem_architecture own = mem_architecture();
    const size_t bytes = (size_t)3 * MEM_BLOCK;
    for (size_t i = 0; i < AREA; i++)
        source[i] = (unsigned char)(i % 251);
    memset(expected, UNTOUCHED, AREA);
    memcpy(expected + MEM_BLOCK, source + bytes, bytes);
    for (size_t i = 0; i < 2 * own.vector_count; i++) {
        const struct mem_vectors *vectors = &own.vectors[i / 2];
        memset(target, UNTOUCHED, AREA);
        (i % 2 ? vectors->triad : vectors->triad_nontemporal)(target + MEM_BLOCK, source, bytes, 2);
        assert_memory_equal(target, expected, AREA);
    }
}

static void check_streams(mem_kernel *kernel, size_t streams)
{
    const size_t page = (size_t)getpagesize();
    const size_t length = page * 2 * PAGES;
    char *memory = mmap(NULL, length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_ptr_not_equal(memory, MAP_FAILED);
    madvise(memory, length, MADV_NOHUGEPAGE);
    kernel(memory, memory + 2 * page, 2 * page, 2);
    unsigned char touched[2 * PAGES];
    assert_int_equal(mincore(memory, length, touched), 0);
    for (size_t i = 2; i < COUNT_OF(touched); i++)
        assert_int_equal(touched[i] & 1, i < 2 + 2 * streams);
    munmap(memory, length);
}

static void each_stream_is_read(void **state)
{
    const struct mem_architecture own = mem_architecture();
    for (size_t i = 0; i < own.vector_count; i++) {
        check_streams(own.vectors[i].read_four, 4);
        check_streams(own.vectors[i].triad, 2);
        check_streams(own.vectors[i].triad_nontemporal, 2);
    }
}

static void a_chase_makes_every_load(void **state)
{
    void *ring[7];
    for (size_t i = 0; i < COUNT_OF(ring); i++)
        ring[i] = &ring[(i + 1) % COUNT_OF(ring)];
    for (size_t loads = 1; loads < 100; loads++)
        assert_ptr_equal(mem_chase(ring, loads), &ring[loads % COUNT_OF(ring)]);
}

int main(void)
{
#if !defined(__x86_64__) && !defined(__aarch64__)
    puts("Skipped: papi mem has kernels of its own only for x86-64 and arm64");
    return EXIT_SKIPPED;
#endif
    require(mem_architecture().vector_count > 0);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kernels_store_their_bytes_and_no_others),
        cmocka_unit_test(copies_make_every_pass),
        cmocka_unit_test(reads_touch_their_pages_and_no_others),
        cmocka_unit_test(triads_store_their_second_stream),
        cmocka_unit_test(each_stream_is_read),
        cmocka_unit_test(a_chase_makes_every_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
