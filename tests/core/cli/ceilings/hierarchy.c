/* The levels that get a ceiling, and their working sets, on made-up machines. */
#include <stdio.h>
#include <string.h>

#include "cli/ceilings/hierarchy.h"
#include "cli/ui/size.h"
#include "support/testing.h"
#include "system/error.h"

static const struct mem_room ample = {UINT64_MAX, "nothing"};

static struct mem_caches rapids(size_t threads)
{
    return (struct mem_caches){
        {{1, 48 * KIB, 48 * KIB}, {2, 2 * MIB, 2 * MIB}, {3, 300 * MIB, 300 * MIB / threads}},
        3,
        64};
}

/* The sizes are what one thread found of L1, L2 and L3, with 0 for a level that it missed. */
static const char *chosen(struct mem_caches caches, const uint64_t sizes[3], size_t threads,
                          struct mem_room room)
{
    static char text[256];
    struct mem_level found[4];
    size_t count = 0;
    for (size_t i = 0; i < 3; i++)
        if (sizes[i])
            found[count++] = (struct mem_level){
                .found = sizes[i], .reported = i < caches.count ? &caches.levels[i] : NULL};
    found[count++] = (struct mem_level){.is_slow_as_memory = true};
    struct hierarchy hierarchy;
    if (!hierarchy_choose(found, count, &caches, threads, room, &hierarchy))
        return error_sentence();
    int used = 0;
    for (size_t i = 0; i < hierarchy.count; i++)
        used += sprintf(text + used, "%s%s@%s", i ? " " : "", hierarchy.levels[i].name,
                        size_name(hierarchy.working_sets[i]).text);
    return text;
}

static const uint64_t guest[] = {48 * KIB, 2 * MIB, 8 * MIB},
                      whole[] = {48 * KIB, 2 * MIB, 256 * MIB};

static void sets_lie_in_what_the_threads_really_get(void **state)
{
    assert_string_equal(chosen(rapids(1), whole, 1, ample), "L1@24K L2@192K L3@8M memory@1G");
    assert_string_equal(chosen(rapids(1), guest, 1, ample), "L1@24K L2@192K L3@4M memory@1G");
    assert_string_equal(chosen(rapids(4), guest, 4, ample), "L1@24K L2@192K L3@3M memory@256M");
    assert_string_equal(chosen(rapids(64), whole, 64, ample), "L1@24K L2@192K L3@3M memory@64M");
}

static void siblings_halve_a_cores_caches(void **state)
{
    struct mem_caches caches = rapids(2);
    caches.levels[0].share /= 2;
    caches.levels[1].share /= 2;
    assert_string_equal(chosen(caches, guest, 2, ample), "L1@12K L2@96K L3@2M memory@512M");
}

static void only_an_l3_is_left_out_if_it_was_missed(void **state)
{
    assert_string_equal(chosen(rapids(1), (uint64_t[]){48 * KIB, 0, 0}, 1, ample),
                        "L1@24K L2@192K memory@1G");
}

static void caches_that_are_not_reported_are_numbered(void **state)
{
    struct mem_caches caches = rapids(1);
    caches.count = 2;
    assert_string_equal(chosen(caches, guest, 1, ample), "L1@24K L2@192K L3@4M memory@256M");
    caches.count = 0;
    assert_string_equal(chosen(caches, guest, 1, ample), "L1@24K L2@192K L3@4M memory@256M");
    assert_string_equal(chosen(caches, whole, 1, ample), "L1@24K L2@192K L3@8M memory@1G");
}

static void memory_is_beyond_the_real_caches_or_refused(void **state)
{
    const struct mem_room room = {205 * MIB, "the limit"};
    assert_string_equal(chosen(rapids(1), guest, 1, room), "L1@24K L2@192K L3@4M memory@150M");
    assert_non_null(strstr(chosen(rapids(1), whole, 1, room),
                           "takes 600M for each thread, and the limit leaves 150M"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sets_lie_in_what_the_threads_really_get),
        cmocka_unit_test(siblings_halve_a_cores_caches),
        cmocka_unit_test(only_an_l3_is_left_out_if_it_was_missed),
        cmocka_unit_test(caches_that_are_not_reported_are_numbered),
        cmocka_unit_test(memory_is_beyond_the_real_caches_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
