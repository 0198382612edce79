#include "cli/model/profile.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/support/basics.h"

const char *note_kind_name(enum note_kind kind)
{
    static const char *const names[] = {[NOTE_FOREIGN_PMU] = "wrong_pmu",
                                        [NOTE_DROPPED] = "dropped",
                                        [NOTE_MISUSE] = "misuse",
                                        [NOTE_UNCOUNTED] = "uncounted",
                                        [NOTE_ENDED_EARLY] = "ended"};
    return names[kind];
}

bool note_kind_has_thread(enum note_kind kind)
{
    return kind == NOTE_MISUSE || kind == NOTE_UNCOUNTED;
}

const char *quantity_label(const struct quantity *quantity)
{
    return quantity->lacks_label && quantity->label == COUNT_MEASURED
               ? "unlabelled"
               : count_label_name(quantity->label);
}

bool quantity_is_simulated(const struct quantity *quantity)
{
    return quantity->label == COUNT_SIMULATED || quantity->label == COUNT_MODELLED;
}

bool quantities_are_synonyms(const struct quantity *one, const struct quantity *other)
{
    return text_compare(one->descriptor.name, other->descriptor.name) == 0 ||
           text_compare(one->name, other->name) == 0;
}

bool quantity_is_shared(const struct quantity *quantity)
{
    return quantity->descriptor.scope != PAPILLON_SCOPE_THREAD;
}

const char *quantity_scope_remark(const struct quantity *quantity)
{
    if (quantity->descriptor.scope == PAPILLON_SCOPE_HOST)
        return "of the whole host";
    return quantity_is_shared(quantity) ? "of the whole process" : NULL;
}

bool quantity_has_total(const struct quantity *quantity)
{
    return !quantity->is_instant ||
           (quantity->descriptor.is_level && strcmp(quantity->descriptor.unit, "bytes") == 0);
}

bool profile_add_row(struct profile *profile, uint32_t worker, uint32_t node)
{
    const size_t count = profile->row_count + 1;
    if (!RESERVE(profile->rows, profile->row_capacity, count) ||
        !RESERVE(profile->amounts, profile->amount_capacity, count * profile->quantity_count))
        return false;
    profile->rows[profile->row_count++] = (struct profile_row){.worker = worker, .node = node};
    return true;
}

bool profile_reserve_costs(struct profile *profile)
{
    return RESERVE(profile->costs, profile->cost_count,
                   profile->tree.count * profile->quantity_count);
}

struct profile_note *profile_add_note(struct profile *profile, enum note_kind kind)
{
    if (!RESERVE(profile->notes, profile->note_capacity, profile->note_count + 1))
        return NULL;
    struct profile_note *note = &profile->notes[profile->note_count++];
    *note = (struct profile_note){.kind = kind, .times = 1};
    return note;
}

bool profile_note_loss(struct profile *profile, const char *subject, const char *text)
{
    struct profile_note *note = profile_add_note(profile, NOTE_DROPPED);
    return note && copy_text(&note->subject, subject) && copy_text(&note->text, text);
}

/* Closes up a table that has a column for each quantity, and zeroes what is then spare. */
static void remove_column(void *cells, size_t count, size_t size, size_t width, size_t column)
{
    char *end = cells;
    for (size_t i = 0; i < count; i++)
        if (i % width != column)
            end = (char *)memmove(end, (char *)cells + i * size, size) + size;
    if (count)
        memset(end, 0, count * size - (size_t)(end - (char *)cells));
}

bool profile_drop_event(struct profile *profile, size_t quantity, const char *cause)
{
    char text[ERROR_SENTENCE_SIZE + PAPI_MIN_STR_LEN];
    snprintf(text, sizeof text, "The report leaves it out, because %s.", cause);
    if (!profile_note_loss(profile, profile->quantities[quantity].name, text))
        return false;
    const size_t width = profile->quantity_count--;
    free(profile->quantities[quantity].name);
    for (size_t i = quantity; i < profile->cost_count; i += width)
        call_costs_free(&profile->costs[i]);
    remove_column(profile->quantities, width, sizeof *profile->quantities, width, quantity);
    remove_column(profile->amounts, profile->row_count * width, sizeof *profile->amounts, width,
                  quantity);
    remove_column(profile->costs, profile->cost_count, sizeof *profile->costs, width, quantity);
    return true;
}

size_t profile_end_of_worker(const struct profile *profile, size_t root)
{
    size_t end = root + 1;
    while (end < profile->row_count && profile->rows[end].node != ROOT_NODE)
        end++;
    return end;
}

bool profile_quantity_adds_up(const struct profile *profile, size_t quantity)
{
    const struct quantity *event = &profile->quantities[quantity];
    return quantity >= FIRST_EVENT && !event->is_instant && !quantity_is_shared(event);
}

struct profile profile_without_regions(const struct profile *profile)
{
    struct profile copy = *profile;
    const size_t regions = offsetof(struct profile, tree);
    memset((char *)&copy + regions, 0, sizeof copy - regions);
    return copy;
}

void profile_free_regions(struct profile *profile)
{
    name_tree_free(&profile->tree);
    free(profile->rows);
    free(profile->amounts);
    for (size_t i = 0; i < profile->cost_count; i++)
        call_costs_free(&profile->costs[i]);
    free(profile->costs);
    free(profile->elapsed);
}

void profile_free(struct profile *profile)
{
    free(profile->origin.job_id);
    free(profile->origin.host);
    free(profile->origin.command);
    free(profile->origin.started);
    for (size_t i = 0; i < profile->quantity_count; i++)
        free(profile->quantities[i].name);
    free(profile->quantities);
    for (size_t i = 0; i < profile->worker_count; i++)
        free(profile->workers[i].name);
    free(profile->workers);
    free(profile->cpu_time.uncovered_because);
    profile_free_regions(profile);
    for (size_t i = 0; i < profile->note_count; i++) {
        free(profile->notes[i].subject);
        free(profile->notes[i].text);
    }
    free(profile->notes);
    *profile = (struct profile){0};
}

long ending_exit_status(const char *text)
{
    const size_t length = strlen(ENDING_BY_STATUS);
    return strncmp(text, ENDING_BY_STATUS, length) == 0 ? strtol(text + length, NULL, 10) : 0;
}
