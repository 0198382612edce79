#include "events/events.h"

#include <stdio.h>
#include <string.h>

#include "events/suggestion.h"
#include "sources/registry.h"
#include "system/error.h"
#include "system/lock.h"

static int refuse_code(int code)
{
    return FAIL(IS_PRESET(code) ? PAPI_ENOTPRESET : PAPI_ENOEVNT,
                "0x%08x is not an event's code. Use a PAPI_* preset, or a code that "
                "PAPI_event_name_to_code gave since the library was initialised.",
                (unsigned)code);
}

/* The name may be the one that a bad row was meant to define. */
static int refuse_unknown(const char *name)
{
    const int result = suggestion_for_unknown(name);
    if (!user_events_problem(0))
        return result;
    return FAIL(result, "%s The user's events have a bad row: %s", error_sentence(),
                user_events_problem(0));
}

int event_code_of(const char *name, int *code)
{
    if (strnlen(name, PAPI_HUGE_STR_LEN) == PAPI_HUGE_STR_LEN)
        return FAIL(PAPI_EINVAL, "The event name \"%.40s...\" is too long. The limit is %d bytes.",
                    name, PAPI_HUGE_STR_LEN - 1);
    const struct span trimmed = span_trim(span_of(name));
    if (trimmed.length == 0)
        return FAIL(PAPI_EINVAL, "The event name is empty. `papi list` shows the names.");
    struct span preset = trimmed;
    span_skip(&preset, "perf_event:::");
    if (preset_code_of(preset, code))
        return PAPI_OK;

    char bare[PAPI_HUGE_STR_LEN];
    snprintf(bare, sizeof bare, "%.*s", SPAN_ARGUMENTS(trimmed));
    library_lock();
    const struct user_event *user = user_events_by_name(trimmed);
    struct native *native;
    int result = user ? PAPI_OK : natives_by_name(bare, &native);
    if (result == PAPI_OK)
        *code = user ? user->code : native->code;
    else if (result == SOURCE_UNKNOWN_NAME)
        result = refuse_unknown(bare);
    library_unlock();
    return result;
}

int event_identify(int code, const char **name, const char **description)
{
    const struct preset *preset = preset_by_code(code);
    if (preset) {
        *name = preset->name;
        *description = preset->description;
        return PAPI_OK;
    }
    library_lock();
    const struct native *native = natives_by_code(code);
    if (native) {
        *name = native->name;
        *description = native->event.description;
    }
    const struct user_event *user = user_events_by_code(code);
    if (user) {
        *name = user->name;
        *description = "Defined by the user";
    }
    library_unlock();
    return native || user ? PAPI_OK : refuse_code(code);
}

static int add_term(struct definition *definition, struct native *native, int32_t weight,
                    uint8_t core_kind)
{
    if (definition->term_count == PAPI_MAX_INFO_TERMS)
        return FAIL(PAPI_ECOUNT, "%s cannot be counted: it needs over %d native events here.",
                    definition->name, PAPI_MAX_INFO_TERMS);
    definition->terms[definition->term_count] =
        (struct term){native, weight, definition->term_count == 0, core_kind};
    definition->term_count++;
    return natives_encode(native);
}

/* A term is NAME or WEIGHT*NAME. For one kind of core, its table's name goes in front. */
static int add_named_term(struct definition *definition, struct span term, int32_t sign,
                          uint8_t core_kind)
{
    struct span name = term;
    uint64_t weight;
    if (!span_to_number(span_cut(&name, '*'), 10, &weight)) {
        name = term;
        weight = 1;
    }
    const struct span table = core_kind ? definition->rows.tables[core_kind - 1] : span_of("");
    char bare[PAPI_2MAX_STR_LEN];
    snprintf(bare, sizeof bare, "%.*s%s%.*s", SPAN_ARGUMENTS(table), core_kind ? "::" : "",
             SPAN_ARGUMENTS(name));
    struct native *native;
    TRY(natives_by_name(bare, &native));
    return add_term(definition, native, sign * (int32_t)weight, core_kind);
}

static int add_sum(struct definition *definition, const char *sum, uint8_t core_kind)
{
    int32_t sign = 1;
    for (struct span rest = span_of(sum); rest.length;) {
        TRY(add_named_term(definition, span_cut(&rest, ' '), sign, core_kind));
        sign = span_is(span_cut(&rest, ' '), "-") ? -1 : 1;
    }
    return PAPI_OK;
}

static int check_definition(const struct definition *definition, struct scope scope)
{
    if (event_counter_count(definition) > MAX_COUNTERS)
        return FAIL(PAPI_ECOUNT, "%.200s needs over %d counters here. Count its base events apart.",
                    definition->name, MAX_COUNTERS);
    /* NOLINTNEXTLINE(clang-analyzer-optin.portability.UnixAPI): an event has a counter. */
    struct wanted_counter *counters = calloc(event_counter_count(definition), sizeof *counters);
    struct request request = {.counters = counters, .scope = scope};
    if (!request.counters)
        return FAIL_NO_MEMORY();
    event_append(definition, &request);
    const int result = sources_check(&request, 0);
    free(request.counters);
    return result;
}

/* If no preset could count here, that is the cause that matters. */
static int refuse_undefined(struct definition *definition, uint32_t kind)
{
    TRY(add_sum(definition, preset_rows_of(PAPI_TOT_CYC).formulas[0]->sum, 0));
    TRY(check_definition(definition, (struct scope){PAPI_DOM_USER, PAPI_GRN_THR}));
    const struct formula *formula = definition->rows.formulas[kind];
    if (definition->rows.count > 1)
        return FAIL(PAPI_ENOEVNT,
                    "%s cannot be counted: it would miss the time on one kind of core (%.*s): %s. "
                    "To count the others alone, bind the thread to them and name their events.",
                    definition->name, SPAN_ARGUMENTS(definition->rows.tables[kind]),
                    formula ? formula->note : "no event of that kind is known to mean that");
    return FAIL(PAPI_ENOEVNT, "%s cannot be counted: %s.", definition->name,
                formula ? formula->note
                        : "no event of this CPU is known to mean that. `papi list` shows the "
                          "presets and native events that it has");
}

static int define_preset(int code, struct definition *definition)
{
    const unsigned mark = error_shortage_mark();
    definition->rows = preset_rows_of(code);
    TRY(error_unless_shortage(mark, PAPI_OK));
    const struct preset_rows *rows = &definition->rows;
    for (uint32_t i = 0; i < rows->count; i++)
        if (!rows->formulas[i] || !*rows->formulas[i]->sum)
            return refuse_undefined(definition, i);
    for (uint32_t i = 0; i < rows->count; i++) {
        const struct formula *formula = rows->formulas[i];
        if (*formula->advice)
            definition->advice = formula->advice;
        TRY(add_sum(definition, formula->sum, (uint8_t)(rows->count > 1 ? i + 1 : 0)));
    }
    return PAPI_OK;
}

/* As the CPU's table or the source has it, whatever the user's rows say. */
static int define_built_in(int code, struct definition *definition)
{
    TRY(natives_renew(code));
    const int result = IS_PRESET(code) ? define_preset(code, definition)
                                       : add_term(definition, natives_by_code(code), 1, 0);
    if (result == SOURCE_UNKNOWN_NAME)
        return FAIL(PAPI_ENOEVNT,
                    "%.200s cannot be counted: this libpfm4 or kernel lacks an event that it "
                    "needs. Upgrade libpfm4.",
                    definition->name);
    return result;
}

static int add_operand(struct definition *definition, int code)
{
    struct definition operand = {.name = IS_PRESET(code) ? preset_by_code(code)->name
                                                         : natives_by_code(code)->name,
                                 .note = ""};
    const int result = define_built_in(code, &operand);
    if (result != PAPI_OK)
        return FAIL(result, "%s cannot be counted: %s: %s", definition->name,
                    definition->user->place, error_sentence());
    if (definition->term_count + operand.term_count > PAPI_MAX_INFO_TERMS)
        return FAIL(PAPI_ECOUNT, "%s cannot be counted: %s: It needs over %d native events here.",
                    definition->name, definition->user->place, PAPI_MAX_INFO_TERMS);
    if (definition->formula && operand.terms[0].native->event.is_real)
        return FAIL(PAPI_ENOEVNT,
                    "%s cannot be counted: %s: Its base event %.200s is a real number, and "
                    "formulas take whole ones. Derive it in a metric group instead.",
                    definition->name, definition->user->place, operand.name);
    if (definition->formula && operand.terms[0].native->event.combination)
        return FAIL(PAPI_ENOEVNT,
                    "%s cannot be counted: %s: Its base event %.200s is no plain count, or is not "
                    "registered yet. Count that event itself.",
                    definition->name, definition->user->place, operand.name);
    for (uint32_t i = 0; i < operand.term_count; i++)
        definition->terms[definition->term_count++] = operand.terms[i];
    /* What a preset really counts holds for another name of it too. */
    if (!definition->formula && !*definition->note)
        definition->rows = operand.rows;
    return PAPI_OK;
}

static int define_by_user(struct definition *definition)
{
    const struct user_event *user = definition->user;
    definition->note = user->problem ? user->problem : user->texts[ROW_NOTE];
    if (user->problem)
        return FAIL(PAPI_ENOEVNT, "%s cannot be counted: %s", definition->name, user->problem);
    const bool is_alias = user->operand_count == 1 && user->program.step_count == 1 &&
                          user->program.steps[0].operation == FORMULA_OPERAND;
    definition->formula = is_alias ? NULL : &user->program;
    int result = PAPI_OK;
    for (uint32_t i = 0; i < user->operand_count && result == PAPI_OK; i++)
        result = add_operand(definition, user->operands[i]);
    return result;
}

int event_define(int code, struct definition *definition)
{
    *definition = (struct definition){.note = ""};
    const char *description;
    int result = event_identify(code, &definition->name, &description);
    if (result != PAPI_OK)
        return result;

    library_lock();
    definition->user = user_events_by_code(code);
    result = definition->user ? define_by_user(definition) : define_built_in(code, definition);
    library_unlock();
    return result;
}

int event_kind(const struct definition *definition)
{
    /* One such term decides for the event. */
    static const int telling[] = {PAPILLON_KIND_MODELLED, PAPILLON_KIND_SIMULATED,
                                  PAPILLON_KIND_HARDWARE};
    for (size_t rank = 0; rank < sizeof telling / sizeof *telling; rank++)
        for (uint32_t i = 0; i < definition->term_count; i++)
            if (definition->terms[i].native->event.kind == telling[rank])
                return telling[rank];
    return definition->terms[0].native->event.kind;
}

bool event_adds_up(const struct definition *definition)
{
    const struct combination *combination = definition->terms[0].native->event.combination;
    if (combination)
        return combination->adds_up;
    return !definition->formula || formula_is_linear(definition->formula);
}

/* These three give the event's count of counters so far, and only count if there is no request. */
static uint32_t append_parts(const struct definition *definition, struct term term,
                             uint32_t core_kinds, struct request *request, uint32_t count)
{
    const struct source_event *native = &term.native->event;
    for (size_t part = 0; request && part < native->part_count; part++)
        request->counters[request->count++] = (struct wanted_counter){
            .source = native->source,
            .encoding = (const char *)native->encoding + part * native->part_size,
            .label = definition->name,
            .advice = definition->advice,
            .scale = native->scale,
            .core_types = native->parts_alternate ? native->part_count : core_kinds,
            .formula = definition->formula,
            .combination = native->combination,
            .weight = native->has_leader && part == 0 ? 0 : term.weight,
            .is_level = native->is_level || part + native->level_parts >= native->part_count,
            .is_real = native->is_real,
            .is_polled = native->is_polled,
            .is_writable = native->is_writable && !definition->formula,
            .begins_operand = term.begins_operand && part == 0,
            .begins_event = count == 0 && part == 0};
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a row never passes its kind's length. */
    return count + native->part_count;
}

/*
 * Lays the sum that begins at *next out in rows of one counter for each kind of core, which then
 * alternate. A kind with fewer terms repeats its first without weight, which takes no counter.
 */
static uint32_t append_by_kind(const struct definition *definition, uint32_t *next,
                               struct request *request, uint32_t count)
{
    uint32_t firsts[MAX_CORE_KINDS] = {0}, lengths[MAX_CORE_KINDS] = {0}, kinds = 0, rows = 0;
    do {
        kinds = definition->terms[*next].core_kind;
        if (lengths[kinds - 1]++ == 0)
            firsts[kinds - 1] = *next;
        rows = lengths[kinds - 1] > rows ? lengths[kinds - 1] : rows;
    } while (++*next < definition->term_count && !definition->terms[*next].begins_operand);

    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t kind = 0; kind < kinds; kind++) {
            const bool is_filler = row >= lengths[kind];
            struct term term = definition->terms[firsts[kind] + (is_filler ? 0 : row)];
            term.weight = is_filler ? 0 : term.weight;
            term.begins_operand = term.begins_operand && !is_filler;
            count = append_parts(definition, term, kinds, request, count);
        }
    }
    return count;
}

static uint32_t append_terms(const struct definition *definition, struct request *request)
{
    uint32_t count = 0;
    for (uint32_t next = 0; next < definition->term_count;)
        count = definition->terms[next].core_kind
                    ? append_by_kind(definition, &next, request, count)
                    : append_parts(definition, definition->terms[next++], 0, request, count);
    return count;
}

uint32_t event_counter_count(const struct definition *definition)
{
    return append_terms(definition, NULL);
}

void event_append(const struct definition *definition, struct request *request)
{
    append_terms(definition, request);
}

int event_check(int code, struct scope scope)
{
    struct definition definition;
    const int result = event_define(code, &definition);
    return result == PAPI_OK ? check_definition(&definition, scope) : result;
}

bool event_is_available(int code, struct scope scope)
{
    error_mute();
    const bool available = event_check(code, scope) == PAPI_OK;
    error_unmute();
    return available;
}
