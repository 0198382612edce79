#include "sources/nvml/gpus.h"

#include <string.h>

#include "sources/nvml/worker.h"
#include "sources/source.h"
#include "system/clock.h"
#include "system/error.h"
#include "system/lock.h"
#include "system/own_io.h"
#include "system/stack.h"

enum { REUSE_PER_COST = 10 };

/* A handler takes only the second, under which nobody waits for NVML without a limit. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER, reading_lock = PTHREAD_MUTEX_INITIALIZER;
static unsigned holders;
static atomic_bool has_survey;
static atomic_bool is_in_use; /* from before NVML's start until after its shutdown */
static bool was_forked_in_use;
static struct gpu *list;
static uint32_t gpu_count;

/* These two belong to the worker while it has a job. */
static struct link {
    struct nvml_device *device;
    int result; /* of asking for the device */
    struct latest {
        uint64_t value;
        int64_t reusable_until;
    } latest[READING_COUNT];
} * links;

static struct {
    struct gpu_counter counters[MAX_COUNTERS];
    uint64_t values[MAX_COUNTERS];
    uint32_t count;
    uint32_t done;
    bool is_hurried;
    int result;
} question;

static int count_gpus(void)
{
    uint32_t count = 0;
    const int result = NVML_CALL(count, &count);
    if (result != NVML_SUCCESS || count == 0)
        return result != NVML_SUCCESS ? result : NVML_GPU_NOT_FOUND;
    free(list);
    free(links);
    list = calloc(count, sizeof *list);
    links = calloc(count, sizeof *links);
    gpu_count = list && links ? count : 0;
    return gpu_count ? NVML_SUCCESS : NVML_NO_MEMORY;
}

static int shut_down(void *unused)
{
    (void)unused;
    const int result = nvml.shut_down ? nvml.shut_down() : NVML_SUCCESS;
    is_in_use = false;
    return result;
}

static int start(void *unused)
{
    is_in_use = true;
    int result = nvml.initialise();
    if (result != NVML_SUCCESS) {
        is_in_use = false;
        return result;
    }
    result = has_survey ? NVML_SUCCESS : count_gpus();
    for (uint32_t i = 0; result == NVML_SUCCESS && i < gpu_count; i++) {
        links[i] = (struct link){0};
        links[i].result = NVML_CALL(handle, i, &links[i].device);
    }
    if (result != NVML_SUCCESS)
        shut_down(unused);
    return result;
}

static void describe(struct gpu *gpu, const struct link *link)
{
    gpu->result = link->result != NVML_SUCCESS
                      ? link->result
                      : NVML_CALL(name, link->device, gpu->name, sizeof gpu->name - 1);
    if (gpu->result != NVML_SUCCESS)
        return;
    if (NVML_CALL(uuid, link->device, gpu->uuid, sizeof gpu->uuid - 1) != NVML_SUCCESS)
        gpu->uuid[0] = '\0';
    if (NVML_CALL(capability, link->device, &gpu->capability[0], &gpu->capability[1]) !=
        NVML_SUCCESS)
        memset(gpu->capability, 0, sizeof gpu->capability);
    for (size_t i = 0; i < READING_COUNT; i++)
        gpu->reading_results[i] = readings[i].read(link->device, readings[i].which, &(uint64_t){0});
}

static int survey(void *unused)
{
    int result = start(unused);
    if (result != NVML_SUCCESS)
        return result;
    for (uint32_t i = 0; i < gpu_count; i++) {
        describe(&list[i], &links[i]);
        if (i == 0 || list[i].result == NVML_SUCCESS)
            result = list[i].result;
    }
    shut_down(unused);
    has_survey = result == NVML_SUCCESS;
    return result;
}

/*
 * Starting NVML reads files, may fork to load the driver, and may load libraries. The worker could
 * not do the last while the caller is a constructor, which holds the dynamic linker's lock.
 */
static int run_in_caller(int (*work)(void *unused))
{
    struct own_io_span span;
    own_io_begin_span(&span);
    life_ignore_forks(true);
    const int result = stack_run_deep(work, NULL);
    life_ignore_forks(false);
    own_io_end_span(&span);
    return result;
}

/*
 * A child shares the parent's connection to the driver. Its calls would mix with the parent's, and
 * a shutdown, which must precede a new start, would end that connection for both.
 */
static int require_own_connection(void)
{
    if (was_forked_in_use)
        return FAIL(PAPI_ENOSUPP,
                    "The process was forked while NVML was in use, and NVML does not survive that. "
                    "Fork before the first start of a set or region with its events, or exec.");
    return PAPI_OK;
}

static int load_and_survey(void *unused)
{
    TRY(require_own_connection());
    TRY(nvml_load());
    const int result = survey(unused);
    return result == NVML_SUCCESS ? PAPI_OK : nvml_refuse(PAPI_ENOSUPP, result);
}

int gpus_survey(struct gpus *gpus)
{
    if (!has_survey) {
        lock_take(&lock);
        const int result = has_survey ? PAPI_OK : run_in_caller(load_and_survey);
        lock_drop(&lock);
        TRY(result);
    }
    *gpus = (struct gpus){list, gpu_count};
    return PAPI_OK;
}

static int begin_use(void)
{
    TRY(require_own_connection());
    if (is_in_use)
        return PAPI_OK;
    const int result = run_in_caller(start);
    if (result != NVML_SUCCESS)
        return nvml_refuse(PAPI_ENOSUPP, result);
    const int code = worker_start();
    if (code != PAPI_OK)
        run_in_caller(shut_down);
    return code;
}

int gpus_hold(void)
{
    lock_take(&lock);
    const int result = begin_use();
    holders += result == PAPI_OK;
    lock_drop(&lock);
    return result;
}

/* A worker that does not answer is left to the next holder. */
void gpus_drop(void)
{
    lock_take(&lock);
    if (--holders == 0 && worker_await_idle()) {
        worker_stop();
        run_in_caller(shut_down);
    }
    lock_drop(&lock);
}

static int read_one(struct gpu_counter counter, uint64_t *value)
{
    struct link *link = &links[counter.gpu];
    struct latest *latest = &link->latest[counter.reading];
    const struct reading *reading = &readings[counter.reading];
    const int64_t began = clock_real_nanoseconds();
    *value = latest->value;
    if (link->result != NVML_SUCCESS || (question.is_hurried && began < latest->reusable_until))
        return link->result;
    const int result = reading->read(link->device, reading->which, value);
    if (result == NVML_SUCCESS)
        *latest =
            (struct latest){*value, began + REUSE_PER_COST * (clock_real_nanoseconds() - began)};
    return result;
}

static void read_job(void)
{
    question.result = NVML_SUCCESS;
    for (question.done = 0; question.done < question.count; question.done++) {
        question.result =
            read_one(question.counters[question.done], &question.values[question.done]);
        if (question.result != NVML_SUCCESS)
            return;
    }
}

int gpus_read(const struct gpu_counter *counters, uint32_t count, bool is_hurried, uint64_t *values,
              uint32_t *failed)
{
    lock_take(&reading_lock);
    int result = NVML_NO_ANSWER;
    if (worker_await_idle()) {
        memcpy(question.counters, counters, count * sizeof *counters);
        question.count = count;
        question.is_hurried = is_hurried;
        result = worker_run(read_job) ? question.result : NVML_NO_ANSWER;
    }
    if (result == NVML_SUCCESS)
        memcpy(values, question.values, count * sizeof *values);
    else
        *failed = result == NVML_NO_ANSWER ? 0 : question.done;
    lock_drop(&reading_lock);
    return result;
}

/* A fork does not wait for the locks, since the child has no use for what they were guarding. */
static void after_fork(bool in_child)
{
    if (!in_child)
        return;
    lock = reading_lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    was_forked_in_use = is_in_use;
}

const struct life_part gpus_life = {.after_fork = after_fork};
