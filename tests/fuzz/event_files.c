/*
 * Fuzzes the files of user events and of metric groups. Each must read the same when it is saved
 * again with a byte order mark and with CRLF.
 */
#include "cli/metrics/value.h"
#include "events/events.h"
#include "events/user_file.h"
#include "fuzzing.h"

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    (void)argc, (void)argv;
    REQUIRE(PAPI_library_init(PAPI_VER_CURRENT) == PAPI_VER_CURRENT);
    return 0;
}

static void describe_user_event(FILE *description, const struct user_event *event)
{
    fprintf(description, "%s %s %x %u %u %s\n", event->place, event->name, event->code,
            event->operand_count, event->program.step_count, event->problem ? event->problem : "");
    REQUIRE(event->problem || event->program.depth == 1);
    for (uint32_t i = 0; i < event->program.step_count; i++)
        REQUIRE(event->program.steps[i].operand < event->operand_count ||
                event->program.steps[i].operation != FORMULA_OPERAND);
    if (event != user_events_by_code(event->code))
        return;
    int code;
    REQUIRE(PAPI_event_name_to_code(event->name, &code) == PAPI_OK && code == event->code);
    PAPI_event_info_t info;
    REQUIRE(PAPI_get_event_info(code, &info) == PAPI_OK);
    fprintf(description, "%s %s %s %s\n", info.long_descr, info.short_descr, info.note,
            info.postfix);
    struct definition definition;
    if (SUCCEEDS(PAPI_OK, event_define(code, &definition)))
        REQUIRE(!event->problem && definition.term_count > 0);
}

static void describe_as_user_events(FILE *description, struct span text)
{
    const char *problem;
    if (SUCCEEDS(PAPI_OK, user_file_read_text("input", text, &problem))) {
        REQUIRE(problem == user_events_problem(0));
        for (const struct user_event *event = user_events_latest(); event; event = event->earlier)
            describe_user_event(description, event);
    } else {
        REQUIRE(!user_events_latest());
        fputs(error_sentence(), description);
    }
    user_file_forget_all(false);
    natives_clear();
}

static void describe_as_group(FILE *description, struct span text)
{
    struct metric_group *group;
    if (!SUCCEEDS(true, (group = metric_group_parse(span_of("input"), NULL, text)) != NULL)) {
        fputs(error_sentence(), description);
        return;
    }
    struct named_count counts[GROUP_MAX_EVENTS];
    static papillon_event_t descriptors[GROUP_MAX_EVENTS];
    for (size_t i = 0; i < group->event_count; i++) {
        descriptor_look_up(&descriptors[i], group->events[i].choices[0].terms[0].name);
        counts[i] = (struct named_count){group->events[i].choices[0].terms[0].name, &descriptors[i],
                                         (double)i, COUNT_MEASURED};
        fprintf(description, "%s %s\n", group->events[i].variable, counts[i].event);
    }
    for (const struct metric *metric = group->metrics;
         metric < group->metrics + group->metric_count; metric++) {
        const struct metric_use use = metric_use_for(group, metric, counts, group->event_count);
        const struct metric_value value = metric_evaluate(&use, counts, group->event_count, 2);
        REQUIRE(value.state != METRIC_LACKS_EVENT);
        fprintf(description, "%s %a %s\n", metric->name, value.value,
                metric->note ? metric->note : "");
    }
    metric_group_free(group);
}

/* Returns all that was read, as a new string. */
static char *description_of(struct span text)
{
    char *result;
    size_t length;
    FILE *description = open_memstream(&result, &length);
    describe_as_user_events(description, text);
    describe_as_group(description, text);
    fclose(description);
    return result;
}

static char *saved_on_windows(struct span text)
{
    char *saved = calloc(2 * text.length + sizeof "BOM", 1);
    char *end = stpcpy(saved, "\xef\xbb\xbf");
    for (size_t i = 0; i < text.length; i++) {
        if (text.start[i] == '\n' && end[-1] != '\r')
            *end++ = '\r';
        *end++ = text.start[i];
    }
    return saved;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct span text = {(const char *)data, size};
    char *description = description_of(text);
    /* Not if it begins with a mark already, or is no text. */
    if (size > 0 && data[0] < 0xef && !memchr(data, '\0', size)) {
        char *saved = saved_on_windows(text);
        char *other = description_of(span_of(saved));
        REQUIRE(strcmp(description, other) == 0);
        free(other);
        free(saved);
    }
    free(description);
    return 0;
}
