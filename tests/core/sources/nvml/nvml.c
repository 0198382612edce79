/* The component nvml and the GPUs' attributes, on the stand-in. It runs in the stage folder. */
#include <dlfcn.h>
#include <limits.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#include "stand_in.h"
#include "support/testing.h"

#define STAND_IN "tests/stand_in/libnvidia-ml.so.1"
#define GPU "nvml:::NVIDIA_Stand-in_80GB:device_0:"
#define ENERGY GPU "total_energy_consumption"
#define MEMORY GPU "allocated_memory"

enum { PAGES = 100, DRIVER_NOT_LOADED = 9, GPU_IS_LOST = 15 };

static struct stand_in *gpu;

static void load_stand_in(void)
{
    void *library = dlopen(STAND_IN, RTLD_NOW);
    require(library && (gpu = dlsym(library, "stand_in")));
}

static bool is_loaded(void)
{
    return dlopen(STAND_IN, RTLD_NOW | RTLD_NOLOAD) != NULL;
}

static int count_threads(void)
{
    struct stat folder;
    require(stat("/proc/self/task", &folder) == 0);
    return (int)folder.st_nlink - 2;
}

static const PAPI_component_info_t *component(void)
{
    return PAPI_get_component_info(PAPI_get_component_index("nvml"));
}

static void *gpu_type(void)
{
    void *type, *other;
    require(PAPI_enum_dev_type(PAPI_DEV_TYPE_ENUM__CUDA, &type) == PAPI_OK);
    require(PAPI_enum_dev_type(PAPI_DEV_TYPE_ENUM__CUDA, &other) == PAPI_EINVAL);
    return type;
}

static long long read_once(const char *name)
{
    const int set = set_of(name);
    long long value;
    require(PAPI_start(set) == PAPI_OK && PAPI_stop(set, &value) == PAPI_OK);
    dispose(set);
    return value;
}

/* What a process has learnt of its GPUs lasts, so the first cases each run in a child. */
static void use_everything_else(void *unused)
{
    const char *const foreign[] = {"power",          "NVIDIA:power",     "device_0",
                                   "device_x:power", "a:device_0:watts", "a:b:device_0:power"};
    for (size_t i = 0; i < COUNT_OF(foreign); i++)
        require(PAPI_query_named_event(foreign[i]) != PAPI_OK);
    PAPI_query_named_event("page-faults");
    int types = 0, id;
    for (void *type; PAPI_enum_dev_type(PAPI_DEV_TYPE_ENUM__ALL, &type) == PAPI_OK; types++)
        require(PAPI_get_dev_type_attr(type, PAPI_DEV_TYPE_ATTR__INT_PAPI_ID, &id) == PAPI_OK &&
                id == types);
    require(types == 2 && PAPI_get_component_index("nvml") > 0 && !is_loaded());
    require(PAPI_query_named_event("device_0:power") == PAPI_OK && is_loaded());
}

static void nothing_is_loaded_until_it_is_asked_for(void **state)
{
    in_child(use_everything_else, NULL);
}

static void require_reason(const char *words)
{
    int count = -1;
    const char *status;
    require(PAPI_query_named_event(GPU "power") == PAPI_ENOEVNT && error_mentions(words));
    require(component()->disabled && strstr(component()->disabled_reason, words));
    require(PAPI_get_dev_type_attr(gpu_type(), PAPI_DEV_TYPE_ATTR__INT_COUNT, &count) == PAPI_OK);
    require(PAPI_get_dev_type_attr(gpu_type(), PAPI_DEV_TYPE_ATTR__CHAR_STATUS, &status) ==
            PAPI_OK);
    require(count == 0 && strstr(status, words));
}

static void lack_library(void *unused)
{
    setenv("PAPI_NVML_MAIN", "tests/stand_in/absent.so", 1);
    require_reason("absent.so");
}

static void name_another_library(void *unused)
{
    setenv("PAPI_NVML_MAIN", "libm.so.6", 1);
    require_reason("no nvmlInit_v2");
}

static void lack_driver(void *unused)
{
    load_stand_in();
    gpu->failure = DRIVER_NOT_LOADED;
    require_reason("driver is not running");
}

static void lack_gpus(void *unused)
{
    load_stand_in();
    gpu->gpu_count = 0;
    require_reason("finds no GPU");
    require(gpu->users == 0);
}

static void switch_off(void *unused)
{
    int count = -1;
    PAPI_shutdown();
    setenv("PAPI_DISABLE_COMPONENTS", "nvml", 1);
    require(PAPI_get_dev_type_attr(gpu_type(), PAPI_DEV_TYPE_ATTR__INT_COUNT, &count) == PAPI_OK);
    require(count == 0 && start_library(NULL) == 0 && component()->disabled);
    require(PAPI_get_dev_type_attr(gpu_type(), PAPI_DEV_TYPE_ATTR__INT_COUNT, &count) == PAPI_OK);
    require(count == 0 && !is_loaded());
}

static void a_component_that_cannot_work_tells_why(void **state)
{
    void (*const cases[])(void *) = {lack_library, name_another_library, lack_driver, lack_gpus,
                                     switch_off};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        in_child(cases[i], NULL);
}

static void use_old_driver(void *unused)
{
    setenv("PAPI_NVML_MAIN", "tests/stand_in/lib64/libnvidia-ml.so", 1);
    require(PAPI_query_named_event(GPU "gpu_inst_power") == PAPI_ENOEVNT && error_mentions("old"));
    require(read_once(GPU "power") == 250000 && !dlerror());
}

static void an_old_driver_lacks_only_its_missing_readings(void **state)
{
    in_child(use_old_driver, NULL);
}

static void *read_on_small_stack(void *unused)
{
    require(read_once(GPU "power") == 250000);
    return NULL;
}

static void start_on_small_stack(void *unused)
{
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, PTHREAD_STACK_MIN);
    require(pthread_create(&thread, &attributes, read_on_small_stack, NULL) == 0);
    pthread_join(thread, NULL);
}

static void a_small_stack_is_enough(void **state)
{
    skip_under_sanitizers("a sanitizer makes stack frames larger");
    in_child(start_on_small_stack, NULL);
}

static void load_plugin(void *unused)
{
    void *plugin = dlopen("tests/stand_in/plugin.so", RTLD_NOW);
    require(plugin && *(long long *)dlsym(plugin, "power_at_loading") == 250000);
}

static void a_plugins_constructor_may_be_the_first_user(void **state)
{
    in_child(load_plugin, NULL);
}

static void *load_waiting_plugin(void *is_loaded)
{
    require(dlopen("tests/stand_in/waiting_plugin.so", RTLD_NOW));
    sem_post(is_loaded);
    return NULL;
}

static void describe_component(void)
{
    require(component()->disabled == 0);
}

static void enumerate_events(void)
{
    require(PAPI_enum_cmp_event(&(int){PAPI_NATIVE_MASK}, PAPI_ENUM_FIRST,
                                PAPI_get_component_index("nvml")) == PAPI_OK);
}

static void count_devices(void)
{
    int count;
    require(PAPI_get_dev_type_attr(gpu_type(), PAPI_DEV_TYPE_ATTR__INT_COUNT, &count) == PAPI_OK);
    require(count == 3);
}

static void ask_while_another_loads(void *ask)
{
    sigset_t sign;
    pthread_t loader;
    int signal;
    /* A deadlock in the library holds back every other signal. */
    timer_t timer;
    require(timer_create(CLOCK_MONOTONIC,
                         &(struct sigevent){.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGKILL},
                         &timer) == 0);
    timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_sec = HANG_SECONDS}, NULL);
    sigemptyset(&sign);
    sigaddset(&sign, SIGUSR1);
    pthread_sigmask(SIG_BLOCK, &sign, NULL);
    /* Detached, since the stand-in forks, and its child could not join the thread. */
    static sem_t is_loaded;
    sem_init(&is_loaded, 0, 0);
    require(pthread_create(&loader, NULL, load_waiting_plugin, &is_loaded) == 0);
    pthread_detach(loader);
    require(sigwait(&sign, &signal) == 0);
    (*(void (**)(void))ask)();
    require(sem_wait(&is_loaded) == 0);
}

/* Programs that have no interest in GPUs go through all components and devices too. */
static void another_threads_constructor_may_call_the_library_meanwhile(void **state)
{
    void (*asks[])(void) = {describe_component, enumerate_events, count_devices};
    for (size_t i = 0; i < COUNT_OF(asks); i++)
        in_child(ask_while_another_loads, &asks[i]);
}

static void start_while_counting_reads(void *unused)
{
    const int set = set_of("io:::rchar");
    long long bytes;
    require(PAPI_start(set) == PAPI_OK && read_once(GPU "power") == 250000);
    require(PAPI_stop(set, &bytes) == PAPI_OK && bytes == 0);
}

static void starting_nvml_is_none_of_the_programs_reading(void **state)
{
    skip_case_without("process-io");
    skip_under_sanitizers("a sanitizer reads files when a library is loaded");
    in_child(start_while_counting_reads, NULL);
}

static void each_name_gives_its_reading(void **state)
{
    static const struct {
        const char *name;
        long long value;
        const char *units;
        bool is_estimate;
    } expected[] = {{"power", 250000, "mW", true},
                    {"gpu_inst_power", 260000, "mW", true},
                    {"total_energy_consumption", 0, "mJ", true},
                    {"gpu_utilization", 90, "%", true},
                    {"memory_utilization", 40, "%", true},
                    {"total_memory", 80LL << 30, "bytes", false},
                    {"unallocated_memory", 75LL << 30, "bytes", false},
                    {"allocated_memory", 5LL << 30, "bytes", false},
                    {"temperature", 55, "degrees C", false},
                    {"fan_speed", 30, "%", false},
                    {"pstate", 2, "", false},
                    {"graphics_clock", 1000, "MHz", false},
                    {"sm_clock", 1100, "MHz", false},
                    {"memory_clock", 1200, "MHz", false},
                    {"graphics_max_clock", 2000, "MHz", false},
                    {"sm_max_clock", 2100, "MHz", false},
                    {"memory_max_clock", 2200, "MHz", false},
                    {"power_management_limit", 600000, "mW", false},
                    {"power_management_limit_constraint_min", 200000, "mW", false},
                    {"power_management_limit_constraint_max", 700000, "mW", false},
                    {"total_ecc_errors", 500, "", false},
                    {"l1_single_ecc_errors", 100, "", false},
                    {"l1_double_ecc_errors", 110, "", false},
                    {"l2_single_ecc_errors", 101, "", false},
                    {"l2_double_ecc_errors", 111, "", false},
                    {"memory_single_ecc_errors", 102, "", false},
                    {"memory_double_ecc_errors", 112, "", false},
                    {"regfile_single_ecc_errors", 103, "", false},
                    {"regfile_double_ecc_errors", 113, "", false}};
    load_stand_in();
    int code = PAPI_NATIVE_MASK;
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        static PAPI_event_info_t info;
        char name[PAPI_MAX_STR_LEN];
        papillon_event_t event;
        snprintf(name, sizeof name, GPU "%s", expected[i].name);
        assert_ok(PAPI_enum_cmp_event(&code, i ? PAPI_ENUM_EVENTS : PAPI_ENUM_FIRST,
                                      component()->CmpIdx));
        assert_ok(PAPI_get_event_info(code, &info));
        assert_string_equal(info.symbol, name);
        assert_string_equal(info.units, expected[i].units);
        assert_ok(papillon_describe_event(name, &event, sizeof event));
        assert_int_equal(event.is_estimate, expected[i].is_estimate);
        assert_int_equal(event.is_level, strcmp(name, ENERGY) != 0);
        assert_int_equal(event.scope, PAPILLON_SCOPE_HOST);
        assert_int_equal(read_once(name), expected[i].value);
    }
    /* GPU 1 lacks the sample of power, the energy, the state and nine counts of errors. */
    assert_int_equal(component()->num_native_events, 2 * COUNT_OF(expected) - 12);
    assert_int_equal(component()->disabled, 0);
}

static void names_may_be_short_and_mistakes_are_named(void **state)
{
    assert_int_equal(read_once("Tesla_Old:device_1:power"), 250001);
    assert_int_equal(read_once("NVML:::DEVICE_1:Temperature"), 56);
    assert_int_equal(read_once(GPU "1l_double_ecc_errors"), 110);
    papillon_event_t event;
    assert_ok(papillon_describe_event("device_0:power", &event, sizeof event));
    assert_string_equal(event.name, GPU "power");
    static const char *const mistakes[][2] = {
        {"nvml:::Tesla_Old:device_0:power", "is a NVIDIA_Stand-in_80GB"},
        {"nvml:::device_1:total_energy_consumption", "no such reading"},
        {"nvml:::device_2:power", "denies"},
        {"nvml:::device_3:power", "last GPU here is device_2"}};
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        assert_refused(PAPI_query_named_event(mistakes[i][0]), PAPI_ENOEVNT, mistakes[i][1]);
}

static void energy_is_a_total_and_memory_a_level_in_any_set(void **state)
{
    skip_case_without("page-faults");
    skip_case_without("process-io");
    for (int multiplexes = 0; multiplexes < 2; multiplexes++) {
        const int set = set_of(ENERGY, "page-faults", MEMORY, "io:::wchar");
        long long values[4];
        if (multiplexes)
            assert_ok(PAPI_set_multiplex(set));
        gpu->energy += 1;
        assert_ok(PAPI_start(set));
        gpu->energy += 5000;
        gpu->used_memory = 1 << 20;
        fault_pages(PAGES);
        write_bytes(77);
        assert_ok(PAPI_read(set, values));
        assert_true(values[0] == 5000 && values[2] == 1 << 20 && values[3] == 77);
        assert_between(values[1], PAGES, 2 * PAGES);
        gpu->energy += 300;
        gpu->used_memory = 2 << 20;
        assert_ok(PAPI_accum(set, values));
        assert_true(values[0] == 10300 && values[2] == 2 << 20);
        gpu->energy += 20;
        assert_ok(PAPI_stop(set, values));
        assert_true(values[0] == 20 && values[2] == 2 << 20);
        dispose(set);
    }
}

static void nvml_runs_only_while_a_set_holds_it(void **state)
{
    const int threads = count_threads();
    const int set = set_of(ENERGY);
    assert_int_equal(gpu->users, 0);
    const int initialisations = gpu->initialisations;
    for (int i = 0; i < 3; i++) {
        assert_ok(PAPI_start(set));
        assert_ok(PAPI_stop(set, NULL));
    }
    assert_int_equal(gpu->initialisations, initialisations + 1);
    PAPI_shutdown();
    assert_int_equal(gpu->users, 0);
    /* A thread stays listed for a moment after it has been joined. */
    while (count_threads() > threads)
        usleep(1000);
}

static void a_lost_gpu_gives_no_value(void **state)
{
    const int set = set_of("device_1:power", ENERGY);
    long long values[2];
    assert_ok(PAPI_start(set));
    gpu->failure = GPU_IS_LOST;
    assert_refused(PAPI_stop(set, values), PAPI_ECLOST, "device_1:power cannot be read: The GPU");
    assert_refused(PAPI_start(set), PAPI_ECLOST, "needs a reset");
    gpu->failure = 0;
    assert_ok(PAPI_start(set));
    gpu->energy += 9;
    assert_ok(PAPI_stop(set, values));
    assert_int_equal(values[1], 9);
}

static void the_power_limit_is_not_silently_left_alone(void **state)
{
    const int set = set_of(GPU "power_management_limit");
    assert_ok(PAPI_start(set));
    assert_refused(PAPI_write(set, &(long long){300000}), PAPI_ENOSUPP, "only reads");
}

static int handlers_set;
static long long handlers_values[2];
static volatile int handlers_result, handler_calls;

static void read_in_handler(int signal)
{
    handlers_result = PAPI_read(handlers_set, handlers_values);
    handler_calls++;
}

static void a_handler_reads_without_calling_nvml(void **state)
{
    signal(SIGUSR1, read_in_handler);
    handlers_set = set_of(ENERGY);
    assert_ok(PAPI_start(handlers_set));
    gpu->energy += 42;
    raise(SIGUSR1);
    assert_ok(handlers_result);
    assert_int_equal(handlers_values[0], 42);
    assert_int_not_equal(gpu->calling_thread, syscall(SYS_gettid));

    /* As if the signal had come during the program's own call of NVML. */
    pthread_mutex_lock(&gpu->lock);
    raise(SIGUSR1);
    pthread_mutex_unlock(&gpu->lock);
    assert_refused(handlers_result, PAPI_ECLOST, "did not answer");
    assert_ok(PAPI_reset(handlers_set));
    gpu->energy += 3;
    assert_ok(PAPI_stop(handlers_set, handlers_values));
    assert_int_equal(handlers_values[0], 3);
}

static void read_at_overflow(int set, void *address, long long vector, void *context)
{
    read_in_handler(0);
}

static void energy_overflows_across_stops(void **state)
{
    handlers_set = set_of(ENERGY);
    handler_calls = 0;
    assert_ok(PAPI_overflow(handlers_set, code_of(ENERGY), 1000, 0, read_at_overflow));
    for (int run = 1; run <= 4; run++) {
        gpu->energy += 50000;
        assert_ok(PAPI_start(handlers_set));
        gpu->energy += 600;
        /* The stop may take a recent reading again, so there must be one with this energy. */
        assert_ok(PAPI_read(handlers_set, &(long long){0}));
        assert_ok(PAPI_stop(handlers_set, handlers_values));
        assert_int_equal(handlers_values[0], 600);
        assert_int_equal(handler_calls, run * 600 / 1000);
    }
}

static void frequent_overflows_do_not_each_wait_for_a_slow_reading(void **state)
{
    skip_case_without("page-faults");
    skip_under_thread_sanitizer("it holds a signal back until the next call of the C library");
    handlers_set = set_of("page-faults", ENERGY);
    handler_calls = 0;
    assert_ok(PAPI_overflow(handlers_set, code_of("page-faults"), 1, 0, read_at_overflow));
    gpu->energy_microseconds = 100000;
    assert_ok(PAPI_start(handlers_set));
    const int calls_before = gpu->energy_calls;
    fault_pages(PAGES);
    assert_ok(PAPI_stop(handlers_set, NULL));
    gpu->energy_microseconds = 0;
    assert_between(handler_calls, PAGES, 2 * PAGES);
    assert_between(gpu->energy_calls - calls_before, 0, 0.5 * PAGES);
}

static void be_refused(void *set)
{
    const int calls = gpu->calls;
    long long value;
    require(PAPI_stop(*(int *)set, &value) == PAPI_ECLOST && error_mentions("before fork"));
    require(PAPI_start(*(int *)set) == PAPI_ENOSUPP && error_mentions("forked while NVML"));
    PAPI_shutdown();
    require(gpu->calls == calls);
}

static void read_power(void *unused)
{
    require(read_once(GPU "power") == 250000);
}

static void a_child_has_nvml_only_if_it_was_at_rest(void **state)
{
    int set = set_of(ENERGY);
    long long value;
    in_child(read_power, NULL);
    assert_ok(PAPI_start(set));
    in_child(be_refused, &set);
    gpu->energy += 11;
    assert_ok(PAPI_stop(set, &value));
    assert_int_equal(value, 11);
    dispose(set);
    in_child(read_power, NULL);
}

static void *read_power_often(void *unused)
{
    for (int i = 0; i < 100; i++)
        read_power(NULL);
    return NULL;
}

static void threads_come_and_go(void **state)
{
    pthread_t threads[4];
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, read_power_often, NULL), 0);
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        pthread_join(threads[i], NULL);
    assert_int_equal(gpu->users, 0);
}

static void stop_at_exit(void)
{
    long long value;
    require(PAPI_stop(handlers_set, &value) == PAPI_OK && value == 250000);
}

static void end_last_thread(void *unused)
{
    alarm(HANG_SECONDS);
    handlers_set = set_of(GPU "power");
    require(PAPI_start(handlers_set) == PAPI_OK && atexit(stop_at_exit) == 0);
    pthread_exit(NULL);
}

static void the_process_ends_with_its_last_own_thread(void **state)
{
    skip_under_sanitizers("a sanitizer does not expect the first thread to end early");
    in_child(end_last_thread, NULL);
}

static int figure(int id, PAPI_dev_attr_e attribute)
{
    int value = -1;
    const int result = PAPI_get_dev_attr(gpu_type(), id, attribute, &value);
    return result == PAPI_OK || value > 0 ? value : result;
}

static void the_gpus_are_described(void **state)
{
    const char *text;
    int count;
    unsigned long id;
    assert_ok(PAPI_get_dev_type_attr(gpu_type(), PAPI_DEV_TYPE_ATTR__CHAR_NAME, &text));
    assert_string_equal(text, "NVIDIA");
    assert_ok(PAPI_get_dev_type_attr(gpu_type(), PAPI_DEV_TYPE_ATTR__CHAR_STATUS, &text));
    assert_string_equal(text, "Device Initialized");
    assert_ok(PAPI_get_dev_type_attr(gpu_type(), PAPI_DEV_TYPE_ATTR__INT_COUNT, &count));
    assert_int_equal(count, 3);
    assert_ok(PAPI_get_dev_attr(gpu_type(), 1, PAPI_DEV_ATTR__CUDA_CHAR_DEVICE_NAME, &text));
    assert_string_equal(text, "Tesla Old");
    assert_ok(PAPI_get_dev_attr(gpu_type(), 1, PAPI_DEV_ATTR__CUDA_ULONG_UID, &id));
    assert_int_equal(id, ((((5381UL * 33 + 'G') * 33 + 'P') * 33 + 'U') * 33 + '-') * 33 + 'b');
    assert_int_equal(figure(1, PAPI_DEV_ATTR__CUDA_UINT_COMP_CAP_MAJOR), 3);
    assert_int_equal(figure(1, PAPI_DEV_ATTR__CUDA_UINT_COMP_CAP_MINOR), 7);
    assert_refused(PAPI_get_dev_attr(gpu_type(), 0, PAPI_DEV_ATTR__CUDA_UINT_SM_COUNT, &count),
                   PAPI_ENOSUPP, "NVML does not tell");
    assert_int_equal(count, 0);
    assert_refused(figure(2, PAPI_DEV_ATTR__CUDA_UINT_COMP_CAP_MAJOR), PAPI_ENOSUPP, "denies");
    assert_refused(figure(3, PAPI_DEV_ATTR__CUDA_UINT_COMP_CAP_MAJOR), PAPI_EINVAL, "no GPU 3");
    assert_refused(figure(0, PAPI_DEV_ATTR__CPU_UINT_MODEL), PAPI_ENOSUPP, "CUDA_*");
}

int main(void)
{
    alarm(HANG_SECONDS);
    setenv("PAPI_NVML_MAIN", STAND_IN, 1);
    const struct CMUnitTest tests[] = {
        LIBRARY_TEST(nothing_is_loaded_until_it_is_asked_for),
        LIBRARY_TEST(a_component_that_cannot_work_tells_why),
        LIBRARY_TEST(an_old_driver_lacks_only_its_missing_readings),
        LIBRARY_TEST(a_small_stack_is_enough),
        LIBRARY_TEST(a_plugins_constructor_may_be_the_first_user),
        LIBRARY_TEST(another_threads_constructor_may_call_the_library_meanwhile),
        LIBRARY_TEST(starting_nvml_is_none_of_the_programs_reading),
        LIBRARY_TEST(each_name_gives_its_reading),
        LIBRARY_TEST(names_may_be_short_and_mistakes_are_named),
        LIBRARY_TEST(energy_is_a_total_and_memory_a_level_in_any_set),
        LIBRARY_TEST(nvml_runs_only_while_a_set_holds_it),
        LIBRARY_TEST(a_lost_gpu_gives_no_value),
        LIBRARY_TEST(the_power_limit_is_not_silently_left_alone),
        LIBRARY_TEST(a_handler_reads_without_calling_nvml),
        LIBRARY_TEST(energy_overflows_across_stops),
        LIBRARY_TEST(frequent_overflows_do_not_each_wait_for_a_slow_reading),
        LIBRARY_TEST(a_child_has_nvml_only_if_it_was_at_rest),
        LIBRARY_TEST(threads_come_and_go),
        LIBRARY_TEST(the_process_ends_with_its_last_own_thread),
        LIBRARY_TEST(the_gpus_are_described),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
