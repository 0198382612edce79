#include "cli/metrics/group.h"

#include <ctype.h>
#include <jansson.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/metrics/descriptor.h"
#include "cli/support/basics.h"
#include "system/lines.h"

#define WALL_CLOCK "seconds"

struct parser {
    struct metric_group *group;
    struct lines lines;
    struct span unknown_name; /* in a formula */
};

static const char *origin_of(const struct metric_group *group)
{
    return group->path ? group->path : group->name;
}

__attribute__((format(printf, 2, 3))) static bool refuse(const struct parser *parser,
                                                         const char *format, ...)
{
    char cause[ERROR_SENTENCE_SIZE / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    error_record(PAPI_EINVAL, "%.300s:%u: %s.", origin_of(parser->group), parser->lines.number,
                 cause);
    return false;
}

static bool copy(char **text, struct span span)
{
    return (*text = strndup(span.length ? span.start : "", span.length)) || REFUSE_NO_MEMORY();
}

static bool add_sentence(char **text, struct span more)
{
    if (!*text)
        return copy(text, more);
    const size_t length = strlen(*text);
    char *longer = realloc(*text, length + more.length + sizeof " ");
    if (!longer)
        return REFUSE_NO_MEMORY();
    snprintf(longer + length, more.length + sizeof " ", " %.*s", SPAN_ARGUMENTS(more));
    *text = longer;
    return true;
}

static bool find_operand(const struct metric_group *group, struct span name, uint32_t *operand)
{
    for (*operand = 0; *operand < group->event_count; ++*operand)
        if (span_is(name, group->events[*operand].variable))
            return true;
    *operand = OPERAND_SECONDS;
    return span_is(name, WALL_CLOCK);
}

static bool resolve(struct span name, uint32_t *operand, void *context)
{
    struct parser *parser = context;
    if (find_operand(parser->group, name, operand))
        return true;
    parser->unknown_name = name;
    return false;
}

/* An event's own name may hold '=' too, but only after ':' or '/'. */
static struct span cut_variable(struct span *rest)
{
    struct span events = *rest;
    const struct span variable = span_trim(span_cut(&events, '='));
    if (!events.start || memchr(variable.start, ':', variable.length) ||
        memchr(variable.start, '/', variable.length))
        return (struct span){NULL, 0};
    *rest = span_trim(events);
    return variable;
}

static bool is_identifier(struct span name)
{
    for (size_t i = 0; i < name.length; i++)
        if (!isalnum((unsigned char)name.start[i]) && name.start[i] != '_')
            return false;
    return name.length && !isdigit((unsigned char)name.start[0]);
}

static bool add_term(struct group_choice *choice, struct span name)
{
    struct group_term *terms = realloc(choice->terms, (choice->term_count + 1) * sizeof *terms);
    if (!terms)
        return REFUSE_NO_MEMORY();
    choice->terms = terms;
    struct group_term *term = &terms[choice->term_count++];
    *term = (struct group_term){NULL, NULL};
    if (!copy(&term->name, name))
        return false;
    papillon_event_t descriptor;
    descriptor_look_up(&descriptor, term->name);
    return copy_text(&term->canonical_name, descriptor.name);
}

struct term_names {
    struct span names[GROUP_MAX_TERMS];
    uint32_t count;
    bool are_too_many;
};

static bool note_term(struct span name, uint32_t *operand, void *context)
{
    struct term_names *terms = context;
    *operand = terms->count;
    terms->are_too_many = terms->count == GROUP_MAX_TERMS;
    if (!terms->are_too_many)
        terms->names[terms->count++] = name;
    return !terms->are_too_many;
}

static bool read_formula_of_events(const struct parser *parser, struct group_choice *choice,
                                   struct span text)
{
    if (!(choice->formula = malloc(sizeof *choice->formula)))
        return REFUSE_NO_MEMORY();
    struct term_names terms = {.count = 0};
    struct formula_error error;
    const bool is_sound = formula_compile_infix(text, note_term, &terms, choice->formula, &error);
    if (terms.are_too_many || (is_sound && terms.count == 0))
        return refuse(parser, "a formula in an event row names 1 to %d events", GROUP_MAX_TERMS);
    if (!is_sound)
        return refuse(parser, "in the formula, %s", error.cause);
    for (uint32_t i = 0; i < terms.count; i++)
        if (!add_term(choice, terms.names[i]))
            return false;
    return true;
}

/* A formula begins with a parenthesis, and runs on to the next "or". */
static struct span cut_choice(struct span *rest)
{
    struct span choice = span_cut(rest, ' ');
    if (choice.length == 0 || choice.start[0] != '(')
        return choice;
    for (struct span ahead = *rest; ahead.start; *rest = ahead) {
        const struct span word = span_cut(&ahead, ' ');
        if (span_is(word, "or"))
            break;
        choice.length = (size_t)(word.start - choice.start) + word.length;
    }
    return choice;
}

static bool read_choices(const struct parser *parser, struct group_event *event, struct span rest)
{
    do {
        const struct span text = cut_choice(&rest);
        if (text.length == 0)
            return refuse(parser, "the name of an event is missing");
        if (event->choice_count == GROUP_MAX_CHOICES)
            return refuse(parser, "a row names at most %d events", GROUP_MAX_CHOICES);
        struct group_choice *choice = &event->choices[event->choice_count++];
        if (!(text.start[0] == '(' ? read_formula_of_events(parser, choice, text)
                                   : add_term(choice, text)))
            return false;
        if (!rest.start)
            return true;
    } while (span_is(span_cut(&rest, ' '), "or"));
    return refuse(parser, "give each event a row of its own, and put \"or\" between alternatives");
}

static bool read_event(struct parser *parser, struct span rest, bool is_optional)
{
    struct metric_group *group = parser->group;
    if (group->event_count == GROUP_MAX_EVENTS)
        return refuse(parser, "a group has at most %d events", GROUP_MAX_EVENTS);
    struct span variable = cut_variable(&rest);
    if (variable.start && !is_identifier(variable))
        return refuse(parser, "before '=', write a name of letters, digits and '_', not \"%.*s\"",
                      SPAN_ARGUMENTS(variable));
    if (!variable.start && rest.length && rest.start[0] == '(')
        return refuse(parser, "a formula of events needs a name, as in \"event NAME = (A + B)\"");
    if (!variable.start)
        variable = span_cut(&(struct span){rest.start, rest.length}, ' ');
    uint32_t operand;
    if (find_operand(group, variable, &operand))
        return refuse(parser, "the name \"%.*s\" is taken", SPAN_ARGUMENTS(variable));
    struct group_event *event = &group->events[group->event_count++];
    event->is_optional = is_optional;
    return copy(&event->variable, variable) && read_choices(parser, event, rest);
}

static bool compile(struct parser *parser, struct metric *metric)
{
    if (!(metric->formula = malloc(sizeof *metric->formula)))
        return REFUSE_NO_MEMORY();
    struct formula_error error;
    if (formula_compile_infix(span_of(metric->text), resolve, parser, metric->formula, &error))
        return true;
    if (!parser->unknown_name.start)
        return refuse(parser, "in the formula, %s", error.cause);
    return refuse(parser,
                  "no event row above names \"%.*s\". A name with '-' in it goes in braces, as "
                  "{page-faults}",
                  SPAN_ARGUMENTS(parser->unknown_name));
}

static bool read_metric(struct parser *parser, struct span rest)
{
    struct metric_group *group = parser->group;
    if (group->metric_count == GROUP_MAX_METRICS)
        return refuse(parser, "a group has at most %d metrics", GROUP_MAX_METRICS);
    struct span heading = span_trim(span_cut(&rest, '='));
    const struct span name = span_trim(span_cut(&heading, '['));
    const bool opens_unit = heading.start;
    const struct span unit = span_trim(span_cut(&heading, ']'));
    if (!rest.start || name.length == 0 || (opens_unit && (!heading.start || heading.length)))
        return refuse(parser,
                      "write \"metric NAME = FORMULA\" or \"metric NAME [UNIT] = FORMULA\"");
    for (size_t i = 0; i < group->metric_count; i++)
        if (span_is(name, group->metrics[i].name))
            return refuse(parser, "there is a metric \"%.*s\" already", SPAN_ARGUMENTS(name));
    struct metric *metric = &group->metrics[group->metric_count++];
    return copy(&metric->name, name) && (unit.length == 0 || copy(&metric->unit, unit)) &&
           copy(&metric->text, span_trim(rest)) && compile(parser, metric);
}

static bool read_row(struct parser *parser, char *row)
{
    struct metric_group *group = parser->group;
    const struct span keyword = {row, strcspn(row, " :")};
    const bool is_prose = span_is_one_of(keyword, "about note");
    char *comment = is_prose ? NULL : strstr(row, " #");
    if (comment)
        *comment = '\0';
    const struct span rest =
        span_trim(span_of(row + keyword.length + strspn(row + keyword.length, " :")));

    if (span_is_one_of(keyword, "event optional"))
        return read_event(parser, rest, span_is(keyword, "optional"));
    if (span_is(keyword, "metric"))
        return read_metric(parser, rest);
    if (!is_prose)
        return refuse(
            parser,
            "a row begins with about, event, optional, metric, note or #, not with \"%.*s\"",
            SPAN_ARGUMENTS(keyword));
    if (rest.length == 0)
        return true;
    if (span_is(keyword, "about"))
        return add_sentence(&group->about, rest);
    return add_sentence(
        group->metric_count ? &group->metrics[group->metric_count - 1].note : &group->note, rest);
}

/* Makes each run of blanks one space. Text from web pages brings spaces that do not break. */
static void tidy(char *row)
{
    char *end = row;
    for (struct span rest = span_of(row); rest.length;) {
        if (span_skip(&rest, " ") || span_skip(&rest, "\t") || span_skip(&rest, NO_BREAK_SPACE)) {
            if (end > row && end[-1] != ' ')
                *end++ = ' ';
        } else {
            *end++ = *rest.start++;
            rest.length--;
        }
    }
    *end = '\0';
}

static bool is_text(const struct parser *parser, const char *row)
{
    for (const unsigned char *byte = (const unsigned char *)row; *byte; byte++)
        if (iscntrl(*byte) || (byte[0] == 0xc2 && byte[1] >= 0x80 && byte[1] < 0xa0))
            return refuse(parser, "the row holds a control character");
    json_t *checked = json_string(row);
    const bool is_utf8 = checked;
    json_decref(checked);
    return is_utf8 || refuse(parser, "the row is not in UTF-8. Save the file as UTF-8");
}

static bool read_line(struct parser *parser, struct span line)
{
    char *row;
    if (!copy(&row, line))
        return false;
    tidy(row);
    const bool is_good = !*row || *row == '#' || (is_text(parser, row) && read_row(parser, row));
    free(row);
    return is_good;
}

static bool has_required_event(const struct metric_group *group)
{
    for (size_t i = 0; i < group->event_count; i++)
        if (!group->events[i].is_optional)
            return true;
    return false;
}

static bool read_text(struct metric_group *group, struct span text)
{
    struct parser parser = {.group = group};
    const char *fault = lines_begin(&parser.lines, text);
    for (struct span line; !fault && lines_next(&parser.lines, &line);)
        if (!read_line(&parser, line))
            return false;
    if (!fault && !has_required_event(group))
        fault = group->event_count
                    ? "has only optional events. Begin one row with \"event\""
                    : "names no event. `papi groups ipc` prints a group to start from";
    if (fault)
        error_record(PAPI_EINVAL, "%.300s %s.", origin_of(group), fault);
    return !fault;
}

struct metric_group *metric_group_parse(struct span name, const char *path, struct span text)
{
    struct metric_group *group = calloc(1, sizeof *group);
    if ((group || REFUSE_NO_MEMORY()) && copy(&group->name, name) &&
        (!path || copy(&group->path, span_of(path))) && copy(&group->source, text) &&
        read_text(group, text))
        return group;
    metric_group_free(group);
    return NULL;
}

static void free_choice(const struct group_choice *choice)
{
    for (size_t i = 0; i < choice->term_count; i++) {
        free(choice->terms[i].name);
        free(choice->terms[i].canonical_name);
    }
    free(choice->terms);
    free(choice->formula);
}

static void free_rows(struct metric_group *group)
{
    for (size_t i = 0; i < group->event_count; i++) {
        free(group->events[i].variable);
        for (size_t choice = 0; choice < group->events[i].choice_count; choice++)
            free_choice(&group->events[i].choices[choice]);
    }
    for (size_t i = 0; i < group->metric_count; i++) {
        free(group->metrics[i].name);
        free(group->metrics[i].unit);
        free(group->metrics[i].note);
        free(group->metrics[i].text);
        free(group->metrics[i].formula);
    }
}

void metric_group_free(struct metric_group *group)
{
    for (struct metric_group *next; group; group = next) {
        next = group->next;
        free_rows(group);
        free(group->name);
        free(group->path);
        free(group->source);
        free(group->about);
        free(group->note);
        free(group);
    }
}
