#include "sources/nvml/nvml_source.h"

#include <stdio.h>
#include <string.h>

#include "sources/nvml/gpus.h"
#include "sources/nvml/nvml_lease.h"
#include "system/error.h"

#define COMPONENT "nvml"
#define DEVICE_WORD "device_"

/* So that the longest name fits into PAPI_MAX_STR_LEN. */
enum { MODEL_SIZE = 64 };

static void introduce(const struct source *self, PAPI_component_info_t *info)
{
    (void)self;
    text_copy(info->description, sizeof info->description,
              "Power, energy, utilisation and memory of NVIDIA's GPUs, from NVML");
    info->num_cntrs = MAX_COUNTERS;
    info->default_granularity = info->available_granularities = PAPI_GRN_SYS;
}

/* PAPI replaces only blanks. The others would split the name, or a list of names. */
static void spell_model(const struct gpu *gpu, char model[MODEL_SIZE])
{
    text_copy(model, MODEL_SIZE, gpu->name);
    for (char *letter = model; *letter; letter++)
        if ((unsigned char)*letter <= ' ' || strchr(":,=", *letter))
            *letter = '_';
}

static void spell_name(struct gpus gpus, struct gpu_counter counter, char name[PAPI_MAX_STR_LEN])
{
    char model[MODEL_SIZE];
    spell_model(&gpus.list[counter.gpu], model);
    snprintf(name, PAPI_MAX_STR_LEN, COMPONENT ":::%s:" DEVICE_WORD "%u:%s", model, counter.gpu,
             readings[counter.reading].name);
}

/* MODEL:device_N:READING. The model may be left out, and is then empty. */
static bool parse(const char *name, struct span *model, struct gpu_counter *counter)
{
    struct span rest = span_of(name);
    struct span device = span_cut(&rest, ':');
    *model = (struct span){name, 0};
    if (rest.start && memchr(rest.start, ':', rest.length)) {
        *model = device;
        device = span_cut(&rest, ':');
    }
    uint64_t number;
    if (!rest.start || !span_skip(&device, DEVICE_WORD) || !span_to_number(device, 10, &number) ||
        number > UINT32_MAX)
        return false;
    const int reading = reading_named(rest);
    *counter = (struct gpu_counter){(uint32_t)number, (uint32_t)reading};
    return reading >= 0;
}

static int require_counter(struct span wanted_model, struct gpu_counter counter, struct gpus *gpus)
{
    TRY(gpus_survey(gpus));
    if (counter.gpu >= gpus->count)
        return FAIL(PAPI_ENOEVNT, "NVML's last GPU here is " DEVICE_WORD "%u. Count from 0 to it.",
                    gpus->count - 1);
    const struct gpu *gpu = &gpus->list[counter.gpu];
    if (gpu->result != NVML_SUCCESS)
        return nvml_refuse(PAPI_ENOEVNT, gpu->result);
    char model[MODEL_SIZE];
    spell_model(gpu, model);
    if (wanted_model.length && !span_is(wanted_model, model))
        return FAIL(PAPI_ENOEVNT, "That GPU is a %s. Name that model, or leave the model out.",
                    model);
    const int result = gpu->reading_results[counter.reading];
    return result == NVML_SUCCESS ? PAPI_OK : nvml_refuse(PAPI_ENOEVNT, result);
}

static int find(const struct source *self, const char *name, struct source_event *event)
{
    (void)self;
    struct span model;
    struct gpu_counter counter;
    if (!parse(name, &model, &counter))
        return SOURCE_UNKNOWN_NAME;
    struct gpus gpus;
    const int result = require_counter(model, counter, &gpus);
    if (result == PAPI_ENOMEM || result == PAPI_ESYS)
        return result;
    if (result != PAPI_OK)
        return FAIL(PAPI_ENOEVNT, COMPONENT ":::%.200s cannot be counted: %s", name,
                    error_sentence());

    char full_name[PAPI_MAX_STR_LEN];
    spell_name(gpus, counter, full_name);
    struct gpu_counter *encoding = malloc(sizeof *encoding);
    char *canonical_name = strdup(full_name);
    if (!encoding || !canonical_name) {
        free(encoding);
        free(canonical_name);
        return FAIL_NO_MEMORY();
    }
    *encoding = counter;
    const struct reading *reading = &readings[counter.reading];
    *event = (struct source_event){.encoding = encoding,
                                   .canonical_name = canonical_name,
                                   .part_count = 1,
                                   .part_size = sizeof *encoding,
                                   .is_level = !reading->is_total,
                                   .is_estimate = reading->is_estimate,
                                   .is_writable = reading->is_setting,
                                   .kind = PAPILLON_KIND_OTHER,
                                   .scope = PAPILLON_SCOPE_HOST,
                                   .description = reading->description};
    text_copy(event->units, sizeof event->units, reading->units);
    return PAPI_OK;
}

static int list(const struct source *self, event_visitor *visit, void *context)
{
    (void)self;
    struct gpus gpus;
    TRY(gpus_survey(&gpus));
    for (uint32_t index = 0; index < gpus.count; index++) {
        const struct gpu *gpu = &gpus.list[index];
        for (uint32_t row = 0; gpu->result == NVML_SUCCESS && row < READING_COUNT; row++) {
            if (gpu->reading_results[row] != NVML_SUCCESS)
                continue;
            char name[PAPI_MAX_STR_LEN];
            spell_name(gpus, (struct gpu_counter){index, row}, name);
            TRY(visit(
                &(struct listed_event){.name = name, .description = readings[row].description},
                context));
        }
    }
    return PAPI_OK;
}

/* The survey has tried each reading, and none depends on whom a set counts. */
static int check(const struct request *request, uint32_t known_good)
{
    (void)request, (void)known_good;
    return PAPI_OK;
}

/* A program that caps power must not believe that it has. */
static int refuse_write(const struct wanted_counter *counter, int64_t value)
{
    (void)value;
    return FAIL(PAPI_ENOSUPP,
                "%.200s cannot be written: Papillon only reads GPUs. Set the limit with "
                "`nvidia-smi --power-limit`.",
                counter->label);
}

static int load(void)
{
    return gpus_survey(&(struct gpus){0});
}

const struct source nvml_source = {.name = COMPONENT,
                                   .introduce = introduce,
                                   .find = find,
                                   .list = list,
                                   .check = check,
                                   .acquire = nvml_lease_acquire,
                                   .write = refuse_write,
                                   .load = load,
                                   .is_slow_to_list = true,
                                   .life = &gpus_life};
