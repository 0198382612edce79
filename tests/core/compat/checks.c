#include "checks.h"

#include <dlfcn.h>
#include <papi.h> /* for what is the same in every release */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/workloads.h"

enum { UNTOUCHED = 0x5a, ROOM = 2 * sizeof(PAPI_event_info_t) };

#define FUNCTION(subject, name) ((__typeof__(name) *)dlsym((subject)->library, #name))

void requirement_failed(const char *condition, int line)
{
    fprintf(stderr, "line %d: not so: %s\n", line, condition);
    _Exit(1);
}

static unsigned char *untouched_memory(void)
{
    unsigned char *memory = malloc(ROOM);
    require(memory);
    return memset(memory, UNTOUCHED, ROOM);
}

static size_t bytes_written(const unsigned char *memory)
{
    size_t size = ROOM;
    while (size > 0 && memory[size - 1] == UNTOUCHED)
        size--;
    return size;
}

static void check_event_info(const struct subject *subject)
{
    const struct client *client = subject->client;
    unsigned char *info = untouched_memory();
    require(subject->calls.get_event_info(PAPI_TLB_DM, info) == PAPI_OK);
    require(bytes_written(info) == client->event_info_size);
    require(strcmp(client->symbol(info), "PAPI_TLB_DM") == 0);
    require(client->event_type(info) == client->tlb_bit);
    require(subject->calls.get_event_info(PAPI_TLB_DM, NULL) == PAPI_EINVAL);
    free(info);
}

/* Counts the presets after the first. One of them must be the member, unless that is 0. */
static int count_presets(const struct subject *subject, int modifier, int member)
{
    int count = 0;
    int code = PAPI_PRESET_MASK;
    int result;
    bool has_member = !member;
    while ((result = subject->calls.enum_event(&code, modifier)) == PAPI_OK) {
        has_member |= code == member;
        count++;
    }
    require(result == PAPI_ENOEVNT && has_member);
    require((code & PAPI_PRESET_AND_MASK) < subject->client->presets);
    return count;
}

static void check_enumeration(const struct subject *subject)
{
    const struct client *client = subject->client;
    require(count_presets(subject, PAPI_ENUM_EVENTS, PAPI_REF_CYC) == client->presets - 1);
    /* PAPI_TLB_DM, _IM, _TL and _SD */
    require(count_presets(subject, client->enum_tlb, PAPI_TLB_SD) == 4);
    count_presets(subject, client->enum_msc, PAPI_TOT_CYC);
    count_presets(subject, client->enum_fp, PAPI_FP_OPS);

    int code = PAPI_PRESET_MASK;
    require(subject->calls.enum_cmp_event(&code, client->enum_tlb, 0) == PAPI_OK);
    require(code == PAPI_TLB_DM);
    /* Native events refuse the modifiers on either side of this one. */
    code = PAPI_NATIVE_MASK;
    require(subject->calls.enum_cmp_event(&code, PAPI_ENUM_FIRST, 0) == PAPI_OK);
    const int result = subject->calls.enum_event(&code, client->enum_umasks);
    require(result == PAPI_OK || result == PAPI_ENOEVNT);
    require(subject->calls.enum_event(&code, client->enum_umasks - 1) == PAPI_EINVAL);
    require(subject->calls.enum_event(&code, INT_MAX) == PAPI_EINVAL);
    require(subject->calls.enum_event(NULL, PAPI_ENUM_FIRST) == PAPI_EINVAL);
}

static int count_natives(const struct subject *subject, int component)
{
    int count = 0;
    int code = PAPI_NATIVE_MASK;
    while (subject->calls.enum_cmp_event(&code, count ? PAPI_ENUM_EVENTS : PAPI_ENUM_FIRST,
                                         component) == PAPI_OK)
        count++;
    return count;
}

static void check_components(const struct subject *subject)
{
    const struct calls *calls = &subject->calls;
    const void *cpu = calls->get_component_info(0);
    require(cpu);
    struct component found = subject->client->read_component(cpu);
    require(strcmp(found.name, "perf_event") == 0 && found.index == 0);
    require(!found.disabled && !*found.disabled_reason && found.first_pmu && *found.first_pmu);
    require(found.default_domain == PAPI_DOM_USER && found.default_granularity == PAPI_GRN_THR);
    require(found.fast_real_timer && found.attach_must_ptrace);
    require(!found.fast_virtual_timer && !found.precise_intr);
    require(found.natives == count_natives(subject, 0));
    const int after_first = count_presets(subject, subject->client->enum_avail, 0);
    require(found.presets == after_first + (FUNCTION(subject, PAPI_query_event)(PAPI_L1_DCM) == 0));

    const int io = FUNCTION(subject, PAPI_get_component_index)("io");
    const void *other = calls->get_component_info(io);
    require(other);
    found = subject->client->read_component(other);
    require(strcmp(found.name, "io") == 0 && found.index == io);

    PAPI_option_t option = {.cmp_info = NULL};
    require(calls->get_opt(PAPI_COMPONENTINFO, &option) == PAPI_OK && option.cmp_info == cpu);
    require(calls->get_cmp_opt(PAPI_COMPONENTINFO, &option, io) == PAPI_OK);
    require(option.cmp_info == other);
    require(calls->get_cmp_opt(PAPI_COMPONENTINFO, &option, -1) == PAPI_ENOCMP);
    require(calls->get_opt(PAPI_COMPONENTINFO, NULL) == PAPI_EINVAL);
    require(!calls->get_component_info(-1) && !calls->get_component_info(1000));
}

void check_interface(const struct subject *subject)
{
    check_event_info(subject);
    check_enumeration(subject);
    check_components(subject);
    require(subject->calls.get_opt(PAPI_LIB_VERSION, NULL) == subject->client->release);
    require(subject->calls.get_opt(PAPI_DEFDOM, NULL) == PAPI_DOM_USER);
}

void check_refusals(const struct subject *subject)
{
    unsigned char *info = untouched_memory();
    require(subject->calls.get_event_info(PAPI_TLB_DM, info) == PAPI_EINVAL);
    require(bytes_written(info) == 0);
    free(info);
    int code = PAPI_PRESET_MASK;
    require(subject->calls.enum_event(&code, subject->client->enum_tlb) == PAPI_EINVAL);
    require(!subject->calls.get_component_info(0));
    FUNCTION(subject, PAPI_perror)(NULL);
}

void check_missing_value(const struct subject *subject)
{
    int set = PAPI_NULL;
    long long value = 1;
    require(FUNCTION(subject, PAPI_create_eventset)(&set) == PAPI_OK);
    require(FUNCTION(subject, PAPI_add_named_event)(set, "NO_VALUE") == PAPI_OK);
    require(FUNCTION(subject, PAPI_start)(set) == PAPI_OK);
    require(FUNCTION(subject, PAPI_read)(set, &value) < PAPI_OK);
    const int result = FUNCTION(subject, PAPI_stop)(set, &value);
    require(result < PAPI_OK && value == 0);
    puts(FUNCTION(subject, PAPI_strerror)(result));
}

void check_rates(const struct subject *subject)
{
    enum { STEP = 2000000, SLACK = 100000 };
    const bool gives_totals = PAPI_VERSION_MAJOR(subject->client->release) == 5;
    /* Each change between the two begins anew. */
    for (int round = 0; round < 3; round++) {
        float earlier = 0;
        for (int step = 0; step < 4; step++) {
            float real, cpu, rate;
            long long reference, core = 0, count;
            require((round == 1
                         ? subject->calls.epc(0, &real, &cpu, &reference, &core, &count, &rate)
                         : subject->calls.ipc(&real, &cpu, &count, &rate)) == PAPI_OK);
            const long long expected = (long long)STEP * (gives_totals ? step : step > 0);
            require(count >= expected && count <= expected + SLACK && core <= STEP + SLACK);
            /* An instruction takes a nanosecond. */
            require(!gives_totals || step == 0 || real >= earlier + STEP * 0.99e-9);
            earlier = real;
            run_instructions(STEP);
        }
    }
    require(FUNCTION(subject, PAPI_rate_stop)() == PAPI_OK);
}

void check_fortran(const struct subject *subject)
{
    void (*initialise)(int *) = dlsym(subject->library, "papif_library_init_");
    int version = subject->client->release;
    initialise(&version);
    require(version == subject->client->release);

    int code, status;
    const char *const spellings[] = {"papif_enum_event", "papif_enum_event_", "papif_enum_event__",
                                     "PAPIF_ENUM_EVENT"};
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
        void (*step)(int *, const int *, int *) = dlsym(subject->library, spellings[i]);
        code = PAPI_PRESET_MASK;
        step(&code, &subject->client->enum_tlb, &status);
        require(status == PAPI_OK && code == PAPI_TLB_DM);
    }

    const size_t rubbish = (size_t)0x7eadbeef << 16 << 16;
    void (*name_of)(const int *, void *, int *, size_t) =
        dlsym(subject->library, "papif_event_code_to_name_");
    void (*code_of)(const void *, int *, int *, size_t) =
        dlsym(subject->library, "papif_event_name_to_code_");
    unsigned char *name = untouched_memory();
    name_of(&code, name, &status, rubbish | 4);
    require(status == PAPI_EBUF && bytes_written(name) == 4);
    name_of(&code, name, &status, rubbish | 13);
    require(status == PAPI_OK && bytes_written(name) == 13 && !memcmp(name, "PAPI_TLB_DM  ", 13));
    code_of(name, &code, &status, rubbish | 13);
    require(status == PAPI_OK && code == PAPI_TLB_DM);
    free(name);
}
