/* Software-defined events among threads, signals and forks. */
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <unistd.h>

#include "library.h"

/* The first are more threads than a created counter has stripes. */
enum { THREADS = 20, FEW_THREADS = 2, ROUNDS = 5000 };

static void *counter, *recorder, *multiset;
static int shared_set;
static atomic_bool is_over;

static void start_threads(pthread_t *threads, size_t count, void *(*function)(void *))
{
    is_over = false;
    for (size_t i = 0; i < count; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, function, NULL), 0);
}

static void end_threads(const pthread_t *threads, size_t count)
{
    is_over = true;
    for (size_t i = 0; i < count; i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);
}

static void create_one_of_each(void)
{
    counter = create("c", PAPI_SDE_DELTA);
    assert_ok(papi_sde_create_recorder(library, "r", sizeof(int), NULL, &recorder));
    assert_ok(papi_sde_create_counting_set(library, "s", &multiset));
}

static void update_each(void)
{
    const int one = 1;
    require(papi_sde_inc_counter(counter, 3) == SDE_OK);
    require(papi_sde_record(recorder, sizeof one, &one) == SDE_OK);
    require(papi_sde_counting_set_insert(multiset, sizeof one, sizeof one, &one, 0) == SDE_OK);
}

static atomic_int signals;

static void add_and_read(int signal)
{
    long long value;
    papi_sde_inc_counter(counter, 1);
    require(PAPI_read(shared_set, &value) == PAPI_OK && value > signals++);
}

static void a_signal_handler_loses_no_increment(void **state)
{
    counter = create("c", PAPI_SDE_DELTA);
    shared_set = set_of(EVENT("c"));
    assert_ok(PAPI_start(shared_set));
    signal(SIGPROF, add_and_read);
    setitimer(ITIMER_PROF, &(struct itimerval){{0, 100}, {0, 100}}, NULL);
    long long increments = 0, value;
    for (; signals < 25; increments++) {
        papi_sde_inc_counter(counter, 1);
        if (increments % 16 == 0)
            assert_ok(PAPI_read(shared_set, &value));
    }
    signal(SIGPROF, SIG_IGN);
    setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL);
    assert_ok(PAPI_stop(shared_set, &value));
    assert_int_equal(value, increments + signals);
}

static void *update_for_rounds(void *unused)
{
    for (int i = 0; i < ROUNDS; i++)
        update_each();
    return NULL;
}

static void threads_lose_no_update(void **state)
{
    create_one_of_each();
    const int set = set_of(EVENT("c"), EVENT("r:CNT"), EVENT("s"));
    pthread_t threads[THREADS];
    long long values[3];
    assert_ok(PAPI_start(set));
    start_threads(threads, THREADS, update_for_rounds);
    end_threads(threads, THREADS);
    assert_ok(PAPI_stop(set, values));
    assert_int_equal(values[0], 3 * THREADS * ROUNDS);
    assert_int_equal(values[1], THREADS * ROUNDS);
    cset_list_object_t *list = GET_SDE_RECORDER_ADDRESS(values[2], cset_list_object_t);
    assert_true(list->count == THREADS * ROUNDS && !list->next);
    free(list->ptr);
    free(list);
}

static void *read_until_over(void *unused)
{
    for (long long values[2], latest = -1; !is_over; latest = values[0]) {
        require(PAPI_read(shared_set, values) == PAPI_OK && values[0] >= latest);
        sched_yield();
    }
    return NULL;
}

/* Yields, so that even on one core an unregistering meets a read that is under way. */
static long long read_slowly(void *variable)
{
    sched_yield();
    return __atomic_load_n((long long *)variable, __ATOMIC_RELAXED);
}

static void no_read_follows_an_unregistering(void **state)
{
    enum { LIVES = 100 };
    pthread_t threads[FEW_THREADS];
    shared_set = set_of(EVENT("variable"), EVENT("callback"));
    assert_ok(PAPI_start(shared_set));
    start_threads(threads, FEW_THREADS, read_until_over);
    for (int life = 0; life < LIVES; life++) {
        long long *variable =
            mmap(NULL, 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        expose("variable", PAPI_SDE_DELTA, PAPI_SDE_long_long, variable);
        assert_ok(papi_sde_register_counter_cb(library, "callback", PAPI_SDE_DELTA,
                                               PAPI_SDE_long_long, read_slowly, variable));
        __atomic_store_n(variable, 2, __ATOMIC_RELAXED);
        sched_yield();
        assert_ok(papi_sde_shutdown(library));
        /* It stays reserved, so that a late read faults. */
        mprotect(variable, 1, PROT_NONE);
    }
    end_threads(threads, FEW_THREADS);
    long long values[2];
    assert_ok(PAPI_stop(shared_set, values));
    assert_true(values[0] == 2LL * LIVES && values[1] == 2LL * LIVES);
}

static sem_t has_entered, may_leave;

static long long wait_in_callback(void *is_armed)
{
    if (atomic_exchange((atomic_bool *)is_armed, false)) {
        sem_post(&has_entered);
        sem_wait(&may_leave);
    }
    return 0;
}

static void *read_once(void *unused)
{
    long long value;
    require(PAPI_read(shared_set, &value) == PAPI_OK);
    return NULL;
}

static void *update_until_over(void *unused)
{
    while (!is_over) {
        update_each();
        require(papi_sde_reset_recorder(recorder) == SDE_OK);
        require(papi_sde_init("lib") == library);
    }
    return NULL;
}

static void work_in_child(void *unused)
{
    long long value;
    require(PAPI_read(shared_set, &value) == PAPI_ECLOST && error_mentions("fork"));
    const int set = set_of(EVENT("c"));
    require(PAPI_start(set) == PAPI_OK);
    update_each();
    require(papi_sde_shutdown(library) == SDE_OK);
    require(PAPI_stop(set, &value) == PAPI_OK && value == 3);
}

static void a_child_inherits_no_lock_and_no_reader(void **state)
{
    static atomic_bool is_armed;
    create_one_of_each();
    assert_ok(papi_sde_register_counter_cb(library, "waits", PAPI_SDE_DELTA, PAPI_SDE_long_long,
                                           wait_in_callback, &is_armed));
    shared_set = set_of(EVENT("waits"));
    assert_ok(PAPI_start(shared_set));
    pthread_t reader, threads[FEW_THREADS];
    sem_init(&has_entered, 0, 0);
    sem_init(&may_leave, 0, 0);
    is_armed = true;
    assert_int_equal(pthread_create(&reader, NULL, read_once, NULL), 0);
    sem_wait(&has_entered);
    start_threads(threads, FEW_THREADS, update_until_over);
    for (int i = 0; i < 20; i++)
        in_child(work_in_child, NULL);
    end_threads(threads, FEW_THREADS);
    sem_post(&may_leave);
    assert_int_equal(pthread_join(reader, NULL), 0);
}

int main(void)
{
    alarm(HANG_SECONDS);
    const struct CMUnitTest tests[] = {
        SDE_TEST(a_signal_handler_loses_no_increment),
        SDE_TEST(threads_lose_no_update),
        SDE_TEST(no_read_follows_an_unregistering),
        SDE_TEST(a_child_inherits_no_lock_and_no_reader),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
