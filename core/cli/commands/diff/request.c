#include "cli/commands/diff/request.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/model/profile.h"
#include "cli/support/basics.h"
#include "system/event_list.h"

static bool add_event(struct setting *setting, struct span name, long double value)
{
    if (!RESERVE(setting->by_event, setting->capacity, setting->count + 1))
        return false;
    char *event = strndup(name.start, name.length);
    if (!event)
        return REFUSE_NO_MEMORY();
    setting->by_event[setting->count++] = (struct event_setting){event, value};
    return true;
}

bool request_take_events(struct request *request, const char *list)
{
    const size_t before = request->percent.count;
    for (struct span rest = span_of(list), name; event_list_next(&rest, &name);)
        if (!add_event(&request->percent, name, NAN))
            return false;
    return request->percent.count > before || REFUSE("-e needs the name of an event");
}

/* Takes a number that is not negative, and then exactly the suffix, which 0 may go without. */
static bool parse_value(long double *value, struct span span, const char *suffix)
{
    char text[PAPI_MIN_STR_LEN], *end;
    span = span_trim(span);
    if (span.length >= sizeof text)
        return false;
    snprintf(text, sizeof text, "%.*s", SPAN_ARGUMENTS(span));
    *value = strtold(text, &end);
    return end > text && isfinite(*value) && *value >= 0 &&
           (strcmp(end, suffix) == 0 || strcmp(text, "0") == 0);
}

/* Each item is VALUE or EVENT=VALUE. An event's own name may hold "=". */
static bool parse_setting(struct setting *setting, const char *list, const char *suffix)
{
    size_t item_count = 0, general_count = 0;
    for (struct span rest = span_of(list), item; event_list_next(&rest, &item); item_count++) {
        const char *equals = memrchr(item.start, '=', item.length);
        const size_t skipped = equals ? (size_t)(equals - item.start) + 1 : 0;
        long double value;
        if (!parse_value(&value, (struct span){item.start + skipped, item.length - skipped},
                         suffix))
            return false;
        if (!equals) {
            setting->general = value;
            general_count++;
        } else if (skipped == 1 ||
                   !add_event(setting, span_trim((struct span){item.start, skipped - 1}), value)) {
            return false;
        }
    }
    /* Two are a number with a comma in it, such as 0,5% or 1,000. */
    return item_count > 0 && general_count <= 1;
}

bool request_take_percentages(struct request *request, const char *list)
{
    /* A bare 0.5 might mean 50%. */
    return parse_setting(&request->percent, list, "%") ||
           REFUSE("--fail-above takes a percentage such as 2%%, or a list such as "
                  "PAPI_TOT_INS=2%%,time=20%%, not \"%s\"",
                  list);
}

bool request_take_amounts(struct request *request, const char *list)
{
    return parse_setting(&request->amount, list, "") ||
           REFUSE("--ignore-below takes a number such as 1000 or 5e6, or a list such as "
                  "PAPI_L1_DCM=1000,time=5e6, not \"%s\"",
                  list);
}

/* Returns 0 unless it is a signal at which regions are saved. */
static int signal_named(struct span name)
{
    static const struct {
        const char *name;
        int number;
    } signals[] = {{"SIGHUP", SIGHUP},   {"SIGINT", SIGINT},   {"SIGQUIT", SIGQUIT},
                   {"SIGABRT", SIGABRT}, {"SIGUSR1", SIGUSR1}, {"SIGUSR2", SIGUSR2},
                   {"SIGALRM", SIGALRM}, {"SIGTERM", SIGTERM}, {"SIGXCPU", SIGXCPU}};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        if (span_is(name, signals[i].name))
            return signals[i].number;
    return 0;
}

static bool take_allowance(struct request *request, struct span word)
{
    if (span_is(word, "missing-ranks"))
        return request->allows_missing_ranks = true;
    if (span_is(word, "other-size"))
        return request->allows_other_size = true;
    if (span_is(word, "left-open"))
        return request->allows_left_open = true;
    if (span_is(word, "undercounted"))
        return request->allows_undercounted = true;
    if (span_is(word, "checkpoint"))
        return texts_add(&request->allowed_endings, "checkpoint");
    if (span_is(word, "MPI_Abort"))
        return texts_add(&request->allowed_endings, "MPI_Abort");
    if (signal_named(word))
        return texts_add(&request->allowed_endings, "signal %d", signal_named(word));
    struct span rest = word;
    uint64_t status;
    if (span_skip(&rest, "exit=") && span_to_number(rest, 10, &status) && status <= UINT8_MAX)
        return texts_add(&request->allowed_endings, ENDING_BY_STATUS "%d", (int)status);
    return REFUSE("--allow takes a signal such as SIGTERM, a status such as exit=1, or checkpoint, "
                  "MPI_Abort, left-open, missing-ranks, other-size or undercounted, not \"%.*s\"",
                  SPAN_ARGUMENTS(word));
}

bool request_take_allowances(struct request *request, const char *list)
{
    for (struct span rest = span_of(list); rest.start;)
        if (!take_allowance(request, span_trim(span_cut(&rest, ','))))
            return false;
    return true;
}

bool request_has_gate(const struct request *request)
{
    for (size_t i = 0; i < request->percent.count; i++)
        if (!isnan(request->percent.by_event[i].value))
            return true;
    return !isnan(request->percent.general);
}

bool request_check(const struct request *request)
{
    return request_has_gate(request) ||
           (request->percent.count + request->amount.count == 0 &&
            isnan(request->amount.general)) ||
           REFUSE("-e and --ignore-below shape the gate, so they need --fail-above");
}

static void setting_free(struct setting *setting)
{
    for (size_t i = 0; i < setting->count; i++)
        free(setting->by_event[i].event);
    free(setting->by_event);
}

void request_free(struct request *request)
{
    setting_free(&request->percent);
    setting_free(&request->amount);
    texts_free(&request->regions);
    texts_free(&request->allowed_endings);
}
