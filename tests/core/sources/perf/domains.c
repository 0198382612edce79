/* PAPI_DOM_ALL, asked for as profilers do, by a user who may not count the kernel. */
#include <pthread.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "support/testing.h"

enum { NOBODY = 65534, PAGES = 300 };

static int domain_of(int set)
{
    PAPI_option_t option = {.domain.eventset = set};
    require(PAPI_get_opt(PAPI_DOMAIN, &option) == PAPI_OK);
    return option.domain.domain;
}

static int set_domain_of(int set, int domain)
{
    return PAPI_set_opt(PAPI_DOMAIN,
                        &(PAPI_option_t){.domain = {.eventset = set, .domain = domain}});
}

static int new_set(void)
{
    int set = PAPI_NULL;
    require(PAPI_create_eventset(&set) == PAPI_OK);
    return set;
}

static void require_count_in_user_mode(int set)
{
    long long faults;
    require(domain_of(set) == PAPI_DOM_USER);
    require(PAPI_start(set) == PAPI_OK);
    fault_pages(PAGES);
    require(PAPI_stop(set, &faults) == PAPI_OK);
    require(faults >= PAGES && faults < 2LL * PAGES);
}

static void add_and_count(int set)
{
    require(PAPI_add_named_event(set, "perf::PAGE-FAULTS") == PAPI_OK);
    require_count_in_user_mode(set);
}

static void as_ipm(void)
{
    PAPI_option_t interval;
    require(PAPI_multiplex_init() == PAPI_OK);
    require(PAPI_set_domain(PAPI_DOM_ALL) == PAPI_OK);
    require(PAPI_get_component_info(0)->default_domain == PAPI_DOM_USER);
    require(PAPI_get_opt(PAPI_DEF_MPX_NS, &interval) == PAPI_OK);
    const int set = new_set();
    require(PAPI_assign_eventset_component(set, 0) == PAPI_OK);
    require(PAPI_set_multiplex(set) == PAPI_OK);
    add_and_count(set);
}

static void as_thread_of_gptl(void *unused)
{
    require(PAPI_set_domain(PAPI_DOM_ALL) == PAPI_OK);
    require(PAPI_query_named_event("perf::PAGE-FAULTS") == PAPI_OK);
    add_and_count(new_set());
}

static void as_gptl(void)
{
    require(PAPI_thread_init(pthread_self) == PAPI_OK);
    as_thread_of_gptl(NULL);
    in_thread(as_thread_of_gptl, NULL);
}

static void as_extrae(void)
{
    const int empty = new_set(), filled = new_set();
    require(set_domain_of(empty, PAPI_DOM_ALL) == PAPI_OK);
    add_and_count(empty);
    require(PAPI_add_named_event(filled, "page-faults") == PAPI_OK);
    require(set_domain_of(filled, PAPI_DOM_ALL) == PAPI_OK);
    require_count_in_user_mode(filled);
}

static void by_the_other_calls(void)
{
    require(PAPI_set_cmp_domain(PAPI_DOM_ALL, 0) == PAPI_OK);
    require(PAPI_get_opt(PAPI_DEFDOM, NULL) == PAPI_DOM_USER);
    require(PAPI_set_opt(PAPI_DEFDOM, &(PAPI_option_t){.defdomain.domain = PAPI_DOM_ALL}) ==
            PAPI_OK);
    add_and_count(new_set());
}

static void an_explicit_request_for_the_kernel_is_refused(void **state)
{
    require(PAPI_set_domain(PAPI_DOM_ALL) == PAPI_OK);
    const char *const names[] = {"page-faults:k", "page-faults:u=1:k=1", "context-switches"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        require(PAPI_query_named_event(names[i]) == PAPI_EPERM);
    const int domains[] = {PAPI_DOM_KERNEL, PAPI_DOM_USER | PAPI_DOM_KERNEL};
    for (size_t i = 0; i < COUNT_OF(domains); i++) {
        const int set = new_set();
        require(set_domain_of(set, domains[i]) == PAPI_OK);
        require(PAPI_add_named_event(set, "page-faults") == PAPI_EPERM);
        require(domain_of(set) == domains[i]);
    }
}

static void profilers_count_user_mode(void **state)
{
    void (*const profilers[])(void) = {as_ipm, as_gptl, as_extrae, by_the_other_calls};
    for (size_t i = 0; i < COUNT_OF(profilers); i++) {
        assert_int_equal(start_library(NULL), 0);
        profilers[i]();
        assert_int_equal(stop_library(NULL), 0);
    }
}

static void with_the_permission_every_domain_stays(void **state)
{
    skip_case_without("kernel-mode");
    assert_ok(PAPI_set_domain(PAPI_DOM_ALL));
    assert_int_equal(domain_of(set_of("page-faults")), PAPI_DOM_ALL);
}

int main(void)
{
    skip_without("page-faults");
    const struct CMUnitTest privileged[] = {LIBRARY_TEST(with_the_permission_every_domain_stays)};
    const struct CMUnitTest ordinary[] = {
        cmocka_unit_test(profilers_count_user_mode),
        LIBRARY_TEST(an_explicit_request_for_the_kernel_is_refused),
    };
    const int failures = cmocka_run_group_tests(privileged, NULL, NULL);
    /* Root in a user namespace may have no other user to become. */
    if (getuid() == 0 && setuid(NOBODY) == 0)
        prctl(PR_SET_DUMPABLE, 1);
    if (!can_test("an ordinary user", "page-faults"))
        return failures;
    if (!machine_lacks("kernel-mode")) {
        print_message("Skipped: an ordinary user: here everyone may count the kernel\n");
        return failures;
    }
    return failures + cmocka_run_group_tests(ordinary, NULL, NULL);
}
