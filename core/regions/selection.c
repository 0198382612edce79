#include "regions/selection.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "events/events.h"
#include "events/foreign.h"
#include "regions/options.h"
#include "sets/arithmetic.h"
#include "system/environment.h"
#include "system/error.h"
#include "system/event_list.h"

enum { MAX_LISTED_EVENTS = 1000 };

struct selection selection;

/* It never runs: each thread takes its own lease on the request. */
static struct event_set *set;

static void raise_letters(char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (text[i] >= 'a' && text[i] <= 'z')
            text[i] = (char)(text[i] - 'a' + 'A');
}

/* One spelling for pmu::EVENT, and none that upstream's script takes for a record's own key. */
static char *make_key(const char *name)
{
    char *key = strdup(span_is(span_of(name), "cycles") ? "perf::CYCLES" : name);
    if (!key)
        return NULL;
    char *separator = strstr(key, "::");
    if (separator) {
        for (char *letter = key; letter < separator; letter++)
            *letter = text_lower(*letter);
        raise_letters(separator + 2, strcspn(separator + 2, ":"));
    }
    if (strstr(key, "name") || strstr(key, "parent_region_id") || !strcmp(key, "real_time_nsec"))
        raise_letters(key, strlen(key));
    return key;
}

static bool mixes_levels_with_totals(const struct definition *event)
{
    for (uint32_t i = 1; i < event->term_count; i++)
        if (event->terms[i].native->event.is_level != event->terms[0].native->event.is_level)
            return true;
    return false;
}

static int add_event(const char *name, bool is_instant)
{
    int code;
    int result = event_code_of(name, &code);
    if (result != PAPI_OK)
        return result;
    for (uint32_t i = 0; i < set->event_count; i++)
        if (set->codes[i] == code)
            return PAPI_OK;
    struct definition event;
    result = event_define(code, &event);
    if (result != PAPI_OK)
        return result;
    if (!event_adds_up(&event) || mixes_levels_with_totals(&event))
        return FAIL(
            PAPI_ECOMBO,
            "%.200s is no sum of counts, so its values cannot be added up over calls. Count "
            "its base events instead.",
            event.name);

    const struct descriptor descriptor = descriptor_of(&event);
    char *key = make_key(event.name);
    if (!key)
        return FAIL_NO_MEMORY();
    for (size_t i = 0; i < selection.event_count; i++) {
        if (strcmp(selection.events[i].key, key) == 0) {
            free(key);
            return PAPI_OK;
        }
    }
    result = set_add(set, code);
    if (result == PAPI_OK)
        selection.events[selection.event_count++] = (struct selected_event){
            key, event_kind(&event), descriptor, is_instant || descriptor.is_level};
    else
        free(key);
    return result;
}

/* Keeps the latest failure as the cause. */
static int drop_event(const char *name, int result)
{
    for (size_t i = 0; i < selection.dropped_count; i++)
        if (text_compare(selection.dropped[i].name, name) == 0)
            return PAPI_OK;
    const bool turns_would_help = result == PAPI_ECNFLCT && !region_options.multiplexed;
    struct dropped_event *dropped = &selection.dropped[selection.dropped_count];
    dropped->name = strdup(name);
    if (asprintf(&dropped->cause, "%s%s", error_sentence(),
                 turns_would_help
                     ? " For regions, PAPI_MULTIPLEX=1 lets hardware events take turns."
                     : "") < 0)
        dropped->cause = NULL;
    if (!dropped->name || !dropped->cause) {
        free(dropped->name);
        free(dropped->cause);
        return FAIL_NO_MEMORY();
    }
    selection.dropped_count++;
    return PAPI_OK;
}

/* Removes "=word", and any blanks around the sign, from the end. */
static bool cut_type(struct span *item, const char *word)
{
    const char *sign = memrchr(item->start, '=', item->length);
    if (!sign)
        return false;
    const size_t length = (size_t)(sign - item->start);
    if (!span_is(span_trim((struct span){sign + 1, item->length - length - 1}), word))
        return false;
    *item = span_trim((struct span){item->start, length});
    return true;
}

static int add_or_drop(struct span item)
{
    const bool is_instant = !cut_type(&item, "delta") && cut_type(&item, "instant");
    /* One byte more than a name may have, so that a longer one is refused and not cut to fit. */
    char *name =
        strndup(item.start, item.length < PAPI_HUGE_STR_LEN ? item.length : PAPI_HUGE_STR_LEN);
    if (!name)
        return FAIL_NO_MEMORY();
    int result = add_event(name, is_instant);
    if (result != PAPI_OK)
        result = drop_event(name, result);
    free(name);
    return result;
}

static int add_listed(const char *list)
{
    int result = PAPI_OK;
    struct span rest = span_of(list), item;
    for (int count = 0; result == PAPI_OK && event_list_next(&rest, &item); count++) {
        if (count == MAX_LISTED_EVENTS) {
            options_warn("PAPI_EVENTS names more than %d events. The rest are ignored.",
                         MAX_LISTED_EVENTS);
            break;
        }
        result = add_or_drop(item);
    }
    return result;
}

/* Few counters, to leave the program's own sets some, and none that costs a second read. */
static int add_defaults(void)
{
    if (add_event("PAPI_TOT_INS", false) == PAPI_OK) {
        struct definition event;
        /* An estimate of cycles would switch on every model that it rests on. */
        if (event_define(PAPI_TOT_CYC, &event) == PAPI_OK && !descriptor_of(&event).is_estimate)
            add_event(event.name, false);
        if (event_define(PAPI_FP_OPS, &event) == PAPI_OK &&
            (event.term_count == 1 || event_kind(&event) != PAPILLON_KIND_HARDWARE))
            add_event(event.name, false);
        return PAPI_OK;
    }
    const int result = add_listed("perf::TASK-CLOCK,perf::PAGE-FAULTS");
    /* Only with the privilege to count the kernel. */
    add_event("perf::CONTEXT-SWITCHES", false);
    return result;
}

static int mark_instants(void)
{
    const struct request *request = selection.request;
    const struct selected_event *event = selection.events;
    for (size_t i = 0; i < request->count; i++) {
        event += i > 0 && request->counters[i].begins_event;
        if (!event->is_instant)
            continue;
        if (!selection.instant_totals &&
            !(selection.instant_totals = calloc(selection.total_count, sizeof(bool))))
            return FAIL_NO_MEMORY();
        for (size_t total = i; total < selection.total_count; total += request->count)
            selection.instant_totals[total] = true;
    }
    return PAPI_OK;
}

static void tell_choice(void)
{
    char names[ERROR_SENTENCE_SIZE / 2];
    struct output list = output_to_text(names, sizeof names);
    for (size_t i = 0; i < selection.dropped_count; i++) {
        output_text(&list, i ? ", " : "");
        output_text(&list, selection.dropped[i].name);
    }
    if (selection.dropped_count)
        options_warn("not counting %s%s%s. %s", names, list.error ? "..." : "",
                     selection.event_count ? "" : ", so only times are kept",
                     selection.dropped[0].cause);
    if (selection.pmu_warning)
        options_warn("%s", selection.pmu_warning);
    for (size_t i = 0; i < selection.event_count && region_options.verbose; i++)
        options_warn("counting %s", selection.events[i].key);
}

void selection_put_value(struct output *output, size_t event, int64_t value)
{
    if (selection.events[event].descriptor.is_real)
        output_real(output, arithmetic_real_of(value));
    else
        output_number(output, value);
}

bool selection_is_none(void)
{
    const char *list = environment_text("PAPI_EVENTS");
    struct span rest = span_of(list ? list : ""), item;
    return event_list_next(&rest, &item) && span_is(item, "none") && !event_list_next(&rest, &item);
}

int selection_make(void)
{
    if (!set)
        set = set_create();
    if (!selection.events)
        selection.events = calloc(MAX_COUNTERS, sizeof *selection.events);
    if (!selection.dropped)
        selection.dropped = calloc(MAX_LISTED_EVENTS, sizeof *selection.dropped);
    if (!set || !selection.events || !selection.dropped)
        return FAIL_NO_MEMORY();
    const struct scope scope = {.domain = REGION_DOMAIN, .granularity = PAPI_GRN_THR};
    int result = set_configure(set, scope, region_options.multiplexed);

    const char *list = environment_text("PAPI_EVENTS");
    if (result == PAPI_OK && list)
        result = add_listed(list);
    if (result == PAPI_OK && selection.event_count + selection.dropped_count == 0)
        result = add_defaults();
    if (result != PAPI_OK)
        return result;
    set->request.is_for_regions = true;
    selection.request = &set->request;
    selection.total_count = request_total_count(selection.request);
    selection.pmu_warning = event_foreign_warning();
    tell_choice();
    TRY(mark_instants());
    selection.is_plain = !(set->state & STATE_COMPUTED) && !selection.instant_totals;
    return PAPI_OK;
}
