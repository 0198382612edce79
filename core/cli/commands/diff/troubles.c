/* What keeps a comparison from passing, since work that is missing would pass for a saving. */
#include <stdlib.h>
#include <string.h>

#include "cli/commands/diff/comparison.h"
#include "cli/model/figures.h"
#include "cli/support/basics.h"
#include "cli/ui/display.h"

enum { LIST_WIDTH = 40 };

static bool is_allowed(const struct request *request, const char *ending)
{
    for (size_t i = 0; i < request->allowed_endings.count; i++)
        if (strcmp(request->allowed_endings.list[i], ending) == 0)
            return true;
    return false;
}

/* Some programs always exit with a status. Those from 128 on stand for signals, as in the JVM. */
static bool is_usual_status(const struct note *note, const struct job *job, const struct job *other)
{
    const long status = ending_exit_status(note->text);
    for (size_t i = 0; status > 0 && status < 128 && i < other->note_count; i++) {
        const struct note *twin = &other->notes[i];
        const size_t ours = note->extent.process_count, theirs = twin->extent.process_count;
        if (twin->kind == NOTE_ENDED_EARLY && strcmp(twin->text, note->text) == 0)
            return ours == theirs || (ours == job->process_count && theirs == other->process_count);
    }
    return false;
}

static bool has_process_that_exited(const struct job *job)
{
    size_t cut_short = 0;
    for (size_t i = 0; i < job->note_count; i++)
        if (job->notes[i].kind == NOTE_ENDED_EARLY && !ending_exit_status(job->notes[i].text))
            cut_short += job->notes[i].extent.process_count;
    return cut_short < job->process_count;
}

static bool note_ending(struct comparison *comparison, enum side side, const struct note *note)
{
    const size_t count = comparison->jobs[side]->process_count;
    char who[PHRASE_SIZE] = "its process";
    if (count > 1)
        snprintf(who, sizeof who, "%zu of its %zu processes", (size_t)note->extent.process_count,
                 count);
    const long status = ending_exit_status(note->text);
    if (status)
        return texts_add(&comparison->troubles,
                         "the %s run was cut short, or has failed: %s ended with %s. Run it again, "
                         "or use --allow exit=%ld if that is usual",
                         side_name(side), who, note->text, status);
    return texts_add(
        &comparison->troubles,
        "the %s run was cut short: %s %s %s. Run it again, or use --allow if that is usual",
        side_name(side), who, strcmp(note->text, "checkpoint") == 0 ? "left only a" : "ended by",
        note->text);
}

static bool check_endings(struct comparison *comparison, enum side side)
{
    const struct job *job = comparison->jobs[side], *other = comparison->jobs[!side];
    const size_t before = comparison->troubles.count;
    for (size_t i = 0; i < job->note_count; i++) {
        const struct note *note = &job->notes[i];
        if (note->kind == NOTE_ENDED_EARLY && !is_allowed(comparison->request, note->text) &&
            !is_usual_status(note, job, other) && !note_ending(comparison, side, note))
            return false;
    }
    /* A time limit sends the signal by which the workers routinely end to their parent too. */
    return comparison->troubles.count > before || has_process_that_exited(job) ||
           !has_process_that_exited(other) ||
           texts_add(&comparison->troubles,
                     "the %s run was cut short: none of its processes exited, unlike the %s run's",
                     side_name(side), side_name(!side));
}

static bool check_ranks(struct comparison *comparison, enum side side)
{
    const struct job *job = comparison->jobs[side];
    if (job->has_functions && job->process_count > 1 && !job_is_by_rank(job))
        return texts_add(
            &comparison->troubles,
            "the %s run has several profiles of one rank. Keep each run in a folder of its own",
            side_name(side));
    const size_t count = job_missing_count(job);
    if (count == 0 || comparison->is_one_file[side] || comparison->request->allows_missing_ranks)
        return true;
    struct id_set missing = {0};
    char list[ID_SET_BRIEF_SIZE];
    const bool has_memory =
        job_missing_ranks(job, &missing) &&
        texts_add(
            &comparison->troubles,
            "the %s run is missing %s %s of %zu. Run it again, or use --allow missing-ranks if "
            "not every rank has regions",
            side_name(side), count == 1 ? "rank" : "ranks",
            id_set_brief(list, &missing, LIST_WIDTH), job_size(job));
    id_set_free(&missing);
    return has_memory;
}

static size_t count_ranks(const struct job *job)
{
    const size_t with_files = id_set_size(&job->ranks);
    return with_files ? with_files : job->census.rank_count;
}

/* A worker that is killed leaves no file, so only the other job can tell that there was one. */
static bool check_sizes(struct comparison *comparison)
{
    const struct job *old = comparison->jobs[OLD], *new = comparison->jobs[NEW];
    const size_t old_ranks = count_ranks(old), new_ranks = count_ranks(new);
    const bool differ_in_ranks = old_ranks != new_ranks && (old_ranks > 1 || new_ranks > 1);
    if (comparison->request->allows_other_size ||
        (!differ_in_ranks && old->process_count == new->process_count))
        return true;
    return texts_add(
        &comparison->troubles,
        "a gate needs jobs of one size, and these have %zu and %zu %s. The smaller may "
        "have lost some; if it has not, use --allow other-size",
        differ_in_ranks ? old_ranks : old->process_count,
        differ_in_ranks ? new_ranks : new->process_count, differ_in_ranks ? "ranks" : "processes");
}

/* Other threads are often in the middle of a region when the first one ends the process. */
static bool is_left_open(const struct note *note)
{
    const struct id_set *threads = &note->extent.threads;
    return note->kind == NOTE_MISUSE && strcmp(note->text, "left open") == 0 && threads->count &&
           threads->ranges[0].first == 0;
}

static bool always_ends(const struct job *job, const char *name)
{
    for (size_t i = 0; i < job->note_count; i++)
        if (is_left_open(&job->notes[i]) && strcmp(job->notes[i].subject, name) == 0)
            return false;
    for (uint32_t node = 1; node < job->tree.count; node++)
        if (strcmp(job->tree.nodes[node].name, name) == 0)
            return true;
    return false;
}

/* Fortran's `stop "message"` exits with 0. Where the ending tells, it has been judged already. */
static bool check_open_regions(struct comparison *comparison, enum side side)
{
    const struct job *job = comparison->jobs[side];
    const char *name = NULL;
    for (size_t i = 0; i < job->note_count; i++) {
        const struct note *note = &job->notes[i];
        if (note->kind == NOTE_ENDED_EARLY)
            return true;
        if (!name && is_left_open(note) && always_ends(comparison->jobs[!side], note->subject))
            name = note->subject;
    }
    return !name || comparison->request->allows_left_open ||
           texts_add(
               &comparison->troubles,
               "the %s run was cut short: it left the region %s open, which the %s run ended. "
               "Run it again, or use --allow left-open if that is usual",
               side_name(side), name, side_name(!side));
}

static bool is_judged_in_ancestor(const struct comparison *comparison, uint32_t node)
{
    while (node != ROOT_NODE) {
        node = comparison->tree.nodes[node].parent;
        if (comparison->matches[node].is_chosen && comparison_has(comparison, NEW, node))
            return true;
    }
    return false;
}

/* Or else a new name would take a region out of the gate. */
static bool check_chosen_regions(struct comparison *comparison)
{
    for (uint32_t node = 1; node < comparison->tree.count; node++) {
        if (!comparison->matches[node].is_chosen || comparison_has(comparison, NEW, node) ||
            is_judged_in_ancestor(comparison, node))
            continue;
        char *path = name_tree_path(&comparison->tree, node);
        const bool has_memory =
            path ? texts_add(&comparison->troubles, "the new run lacks the chosen %s %s",
                             comparison_noun(comparison), path)
                 : REFUSE_NO_MEMORY();
        free(path);
        return has_memory;
    }
    return true;
}

static bool check_samples(struct comparison *comparison, enum side side)
{
    return !comparison->jobs[side]->is_undercounted || comparison->request->allows_undercounted ||
           texts_add(&comparison->troubles,
                     "the samples of the %s run have missed some of its work, as its warnings say. "
                     "Profile both runs with --sim, or use --allow undercounted",
                     side_name(side));
}

bool comparison_find_troubles(struct comparison *comparison)
{
    for (enum side side = OLD; side < SIDES; side++)
        if (!check_endings(comparison, side) || !check_ranks(comparison, side))
            return false;
    if (!request_has_gate(comparison->request))
        return true;
    return check_open_regions(comparison, OLD) && check_open_regions(comparison, NEW) &&
           check_samples(comparison, OLD) && check_samples(comparison, NEW) &&
           check_sizes(comparison) && check_chosen_regions(comparison) &&
           (comparison_count(comparison, VERDICT_UNCOUNTED) == 0 ||
            texts_add(&comparison->troubles, "the gate cannot judge regions that lack counts"));
}
