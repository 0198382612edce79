#include "events/user_file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "events/presets.h"
#include "events/user_binding.h"
#include "sources/registry.h"
#include "sources/source.h"
#include "system/environment.h"
#include "system/error.h"
#include "system/lines.h"
#include "system/lock.h"
#include "system/stack.h"

enum {
    MAX_BAD_ROWS = 100,
    LONGEST_SHOWN_PATH = 240,
    PLACE_SIZE = LONGEST_SHOWN_PATH + 16,
    PMUS_SIZE = 16384
};

/* A site's table holds PAPI's presets for many CPUs, and a user's file is for one machine. */
enum origin { ORIGIN_SITE, ORIGIN_USER };

static struct file_name {
    struct file_name *earlier;
    enum origin origin;
    char path[];
} * latest_file;

/* What the CPU rows say of the rows that follow them. The greatest holds for a list of them. */
enum section { SECTION_FOREIGN, SECTION_IN_DOUBT, SECTION_APPLIES };

struct reading {
    enum origin origin;
    bool knows_core_events; /* libpfm4 does, of this CPU; known from the first CPU row on */
    char place[PLACE_SIZE];
    char pmus[PMUS_SIZE]; /* this machine's, between spaces; "" before the first CPU row */
    enum section section;
    bool follows_cpu_row;
    bool has_left_rows_out;
    size_t rows;
    size_t bad_rows;
    const char *first_problem;
    struct user_row row;
};

/* The event that a bad row was meant for must not go on with an older definition. */
static void name_victim(const struct user_row *row, struct span line, char name[PAPI_MAX_STR_LEN])
{
    for (int word = 0; word < 2 && line.length; word++) {
        static const char separators[] = ",;\t \"'";
        while (line.length && strchr(separators, line.start[0]))
            line = (struct span){line.start + 1, line.length - 1};
        struct span candidate = {line.start, 0};
        while (candidate.length < line.length && !strchr(separators, line.start[candidate.length]))
            candidate.length++;
        int code;
        if (preset_code_of(candidate, &code) || user_events_by_name(candidate)) {
            snprintf(name, PAPI_MAX_STR_LEN, "%.*s", SPAN_ARGUMENTS(candidate));
            return;
        }
        line = (struct span){line.start + candidate.length, line.length - candidate.length};
    }
    if (row->name.length)
        snprintf(name, PAPI_MAX_STR_LEN, "%.*s", SPAN_ARGUMENTS(row->name));
}

static int add_bad_row(struct reading *reading, struct span line, const char *cause,
                       bool spoils_event)
{
    char name[PAPI_MAX_STR_LEN] = "";
    if (spoils_event && reading->section != SECTION_FOREIGN && reading->row.keyword != ROW_CPU)
        name_victim(&reading->row, line, name);
    char problem[PLACE_SIZE + ERROR_SENTENCE_SIZE + sizeof ": "];
    snprintf(problem, sizeof problem, "%s: %s", reading->place, cause);
    struct user_event *event = user_event_create(name, reading->place, problem, &reading->row);
    if (!event)
        return FAIL_NO_MEMORY();
    user_events_add(event);
    if (!reading->first_problem)
        reading->first_problem = event->problem;
    if (++reading->bad_rows > MAX_BAD_ROWS)
        return FAIL(PAPI_EINVAL, "%s The file has over %d bad rows, so none of it is used.",
                    reading->first_problem, MAX_BAD_ROWS);
    return PAPI_OK;
}

static int check_name(const struct reading *reading)
{
    const struct user_row *row = &reading->row;
    if (reading->section == SECTION_IN_DOUBT)
        return FAIL(PAPI_EINVAL, "The CPU row above it is bad, so it may not be for this CPU.");
    int code;
    struct span prefixed = row->name;
    if (row->keyword == ROW_PRESET && span_skip(&prefixed, "PAPI_") &&
        !preset_code_of(row->name, &code))
        return FAIL(PAPI_ENOTPRESET,
                    "%.*s is no preset. Correct the name, or begin the row with EVENT.",
                    SPAN_ARGUMENTS(row->name));
    return PAPI_OK;
}

static int add_definition(struct reading *reading, struct span line)
{
    if (++reading->rows > MAX_USER_ROWS)
        return FAIL(PAPI_ECOUNT, "%s: A file can define at most %d events for one CPU.",
                    reading->place, MAX_USER_ROWS);
    char name[PAPI_MAX_STR_LEN];
    snprintf(name, sizeof name, "%.*s", SPAN_ARGUMENTS(reading->row.name));
    struct user_event *event = user_event_create(name, reading->place, NULL, &reading->row);
    if (!event)
        return FAIL_NO_MEMORY();
    int result = check_name(reading);
    if (result == PAPI_OK)
        result = user_binding_make(event, &reading->row);
    if (result == PAPI_OK) {
        user_events_add(event);
        return PAPI_OK;
    }
    free(event);
    /* A shortage is no fault of the row. */
    if (result == PAPI_ENOMEM || result == PAPI_ESYS)
        return result;
    if (reading->origin == ORIGIN_USER || !reading->pmus[0] || reading->knows_core_events ||
        (result != PAPI_ENOEVNT && result != PAPI_EATTR))
        return add_bad_row(reading, line, error_sentence(), true);
    /* The row may be as PAPI ships it, and a newer libpfm4 is all that it lacks. */
    if (reading->has_left_rows_out)
        return PAPI_OK;
    reading->has_left_rows_out = true;
    char cause[ERROR_SENTENCE_SIZE];
    snprintf(cause, sizeof cause,
             "This libpfm4 does not know the CPU, so the rows with unknown events are left out, "
             "and Papillon's own presets stand in. Upgrade libpfm4, or give raw codes. The first "
             "such row: %.250s",
             error_sentence());
    return add_bad_row(reading, line, cause, false);
}

/* PAPI takes a site's rows only for the core PMU, and never the architectural ones beside it. */
static int note_pmu(const struct listed_event *event, void *context)
{
    struct reading *reading = context;
    const char *end = strstr(event->name, "::");
    const struct span pmu = {event->name, end ? (size_t)(end - event->name) : 0};
    /* libpfm4 lists each event without a mask first, and a hybrid CPU's tables never do. */
    const bool is_core =
        end && event->needs_core_pmu && !span_is(pmu, "ix86arch") && !strchr(end + 2, ':');
    reading->knows_core_events = reading->knows_core_events || is_core;
    if (end && (is_core || reading->origin == ORIGIN_USER) && !span_is_one_of(pmu, reading->pmus)) {
        const size_t used = strlen(reading->pmus);
        snprintf(reading->pmus + used, PMUS_SIZE - used, " %.*s", SPAN_ARGUMENTS(pmu));
    }
    return PAPI_OK;
}

static int read_cpu_row(struct reading *reading, bool is_sound)
{
    if (!reading->pmus[0]) {
        snprintf(reading->pmus, PMUS_SIZE, "perf perf_raw %s", cpu_source()->cpu_model());
        TRY(component_list(CPU_COMPONENT, note_pmu, reading));
    }
    enum section section = is_sound ? SECTION_FOREIGN : SECTION_IN_DOUBT;
    for (uint32_t i = 0; i < reading->row.base_count; i++)
        if (span_is_one_of(reading->row.bases[i], reading->pmus))
            section = SECTION_APPLIES;
    if (!reading->follows_cpu_row || section > reading->section)
        reading->section = section;
    return PAPI_OK;
}

static int read_row(struct reading *reading, struct span line)
{
    const struct user_row *row = &reading->row;
    const bool is_sound = user_row_parse(line, &reading->row);
    if (row->keyword == ROW_EMPTY)
        return PAPI_OK;
    const int result = row->keyword == ROW_CPU ? read_cpu_row(reading, is_sound) : PAPI_OK;
    if (result != PAPI_OK)
        return result;
    reading->follows_cpu_row = row->keyword == ROW_CPU;
    if (reading->origin == ORIGIN_SITE && reading->section == SECTION_FOREIGN)
        return PAPI_OK;
    if (!is_sound)
        return add_bad_row(reading, line, row->cause, true);
    return row->keyword == ROW_CPU || reading->section == SECTION_FOREIGN
               ? PAPI_OK
               : add_definition(reading, line);
}

/* Of a long path, the end says most. */
static const char *shown(const char *path)
{
    const size_t length = strlen(path);
    return length > LONGEST_SHOWN_PATH ? path + length - LONGEST_SHOWN_PATH : path;
}

static int read_rows(const char *path, enum origin origin, struct lines *lines,
                     const char **problem)
{
    struct reading *reading = calloc(1, sizeof *reading);
    if (!reading)
        return FAIL_NO_MEMORY();
    reading->origin = origin;
    reading->section = SECTION_APPLIES;
    int result = PAPI_OK;
    for (struct span line; result == PAPI_OK && lines_next(lines, &line);) {
        snprintf(reading->place, sizeof reading->place, "%s:%u", shown(path), lines->number);
        result = read_row(reading, line);
    }
    if (result == PAPI_OK)
        *problem = reading->first_problem;
    free(reading);
    return result;
}

static int read_text(const char *path, enum origin origin, struct span text, const char **problem)
{
    *problem = NULL;
    struct lines lines;
    const char *cause = lines_begin(&lines, text);
    if (cause)
        return FAIL(PAPI_EINVAL, "The file of user-defined events %s %s.", shown(path), cause);
    const size_t size = strlen(path) + 1;
    struct file_name *name = malloc(sizeof *name + size);
    if (!name)
        return FAIL_NO_MEMORY();

    const struct user_event *kept = user_events_latest();
    const int result = read_rows(path, origin, &lines, problem);
    if (result != PAPI_OK) {
        user_events_remove_after(kept);
        free(name);
        return result;
    }
    memcpy(name->path, path, size);
    name->origin = origin;
    name->earlier = latest_file;
    latest_file = name;
    /* A program that asked to hear of failures hears of this, and not of the last row's. */
    if (*problem)
        error_record(PAPI_EINVAL, "%s", *problem);
    return PAPI_OK;
}

int user_file_read_text(const char *path, struct span text, const char **problem)
{
    return read_text(path, ORIGIN_USER, text, problem);
}

static int read_file(const char *path, enum origin origin, const char **problem)
{
    char *text;
    size_t length;
    const int failure = lines_load(path, &text, &length);
    if (failure) {
        char buffer[PAPI_MAX_STR_LEN];
        errno = failure;
        return FAIL(failure == EFBIG    ? PAPI_EINVAL
                    : failure == ENOMEM ? PAPI_ENOMEM
                                        : PAPI_ESYS,
                    "The file of user-defined events %s cannot be read: %s. Correct or unset %s.",
                    shown(path), lines_explain(failure, buffer, sizeof buffer),
                    origin == ORIGIN_SITE ? "PAPI_CSV_EVENT_FILE" : "PAPI_USER_EVENTS_FILE");
    }
    const int result = read_text(path, origin, (struct span){text, length}, problem);
    free(text);
    return result;
}

struct file_to_read {
    const char *path;
    enum origin origin;
    const char *problem;
};

static int read_named_file(void *context)
{
    struct file_to_read *file = context;
    return read_file(file->path, file->origin, &file->problem);
}

static int read_if_named(const char *path, enum origin origin)
{
    return path ? stack_run_with_room(read_named_file, &(struct file_to_read){path, origin, NULL})
                : PAPI_OK;
}

/* As in PAPI, the user's rows come later, and may build on the site's. */
int user_file_initialise(void)
{
    TRY(read_if_named(environment_text("PAPI_CSV_EVENT_FILE"), ORIGIN_SITE));
    return read_if_named(environment_text("PAPI_USER_EVENTS_FILE"), ORIGIN_USER);
}

void user_file_forget_all(bool still_counted)
{
    if (still_counted)
        user_events_retire();
    user_events_remove_after(NULL);
    while (latest_file) {
        struct file_name *name = latest_file;
        latest_file = name->earlier;
        free(name);
    }
}

int user_file_set_option(const char *path)
{
    if (!path)
        return FAIL(PAPI_EINVAL, "The option's events_file is NULL. Give the name of a file.");
    struct file_to_read file = {path, ORIGIN_USER, NULL};
    const int result = stack_run_with_room(read_named_file, &file);
    return file.problem ? PAPI_EINVAL : result;
}

char *user_file_get_option(void)
{
    library_lock();
    char *path = latest_file && latest_file->origin == ORIGIN_USER ? latest_file->path : NULL;
    library_unlock();
    return path;
}
