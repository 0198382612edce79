#include "cli/readers/threads.h"

#include <stdlib.h>

#include "cli/readers/numbers.h"
#include "cli/readers/record_values.h"
#include "cli/support/basics.h"

static bool take_problems(struct profile *profile, const struct file_thread *thread)
{
    const json_t *coverage = json_object_get(thread->additions, "coverage");
    for (size_t i = FIRST_EVENT; i < profile->quantity_count; i++) {
        struct quantity *event = &profile->quantities[i];
        const json_t *share = json_object_get(coverage, event->name);
        if (json_is_number(share) && json_number_value(share) < event->coverage)
            event->coverage = json_number_value(share);
    }
    const json_t *cause = json_object_get(thread->additions, "uncounted_because");
    if (!cause)
        return true;
    if (!json_is_string(cause))
        return REFUSE("it is damaged: \"uncounted_because\" is not a text");
    struct profile_note *note = profile_add_note(profile, NOTE_UNCOUNTED);
    if (!note)
        return false;
    note->thread = thread->id;
    return copy_text(&note->subject, "") && copy_text(&note->text, json_string_value(cause));
}

static bool take_thread(struct file_thread *thread, const char *key, const json_t *keys,
                        const json_t *file_additions)
{
    int64_t id;
    json_t *list = json_object_get(keys, "regions");
    if (!parse_number(&id, key) || id < 0 || id > INT32_MAX || !json_is_object(list))
        return REFUSE("it is not a region file: \"%s\" is not a thread with \"regions\"", key);

    const json_t *additions = json_object_get(json_object_get(file_additions, "threads"), key);
    if (file_additions &&
        json_array_size(json_object_get(additions, "calls")) != json_object_size(list))
        return REFUSE("it is damaged: the \"calls\" of thread %s do not match its records", key);
    int64_t number = id;
    const json_t *in_team = json_object_get(additions, "openmp_number");
    if (in_team && !take_index(&number, in_team))
        return REFUSE("it is damaged: thread %s has no valid \"openmp_number\"", key);
    *thread = (struct file_thread){.id = (uint32_t)id,
                                   .number = (uint32_t)number,
                                   .additions = additions,
                                   .is_openmp = in_team};
    return records_gather(thread, list);
}

/*
 * In a process with OpenMP, the main thread is its thread 0. The others get numbers that no team
 * can have, even one whose last threads ran no region.
 */
static void number_other_threads(const struct origin *origin, struct file_thread *threads,
                                 size_t count)
{
    bool has_openmp = false;
    uint32_t next = (uint32_t)origin->threads_seen;
    for (const struct file_thread *thread = threads; thread < threads + count; thread++) {
        has_openmp |= thread->is_openmp;
        if (thread->is_openmp && thread->number >= next)
            next = thread->number + 1;
    }
    for (struct file_thread *thread = threads; has_openmp && thread < threads + count; thread++) {
        if (thread->is_openmp)
            continue;
        thread->is_openmp =
            json_integer_value(json_object_get(thread->additions, "tid")) == origin->pid;
        thread->number = thread->is_openmp ? 0 : next++;
    }
}

static void renumber_notes(struct profile *profile, const struct file_thread *threads, size_t count)
{
    for (size_t i = 0; i < profile->note_count; i++) {
        struct profile_note *note = &profile->notes[i];
        const struct file_thread *thread = find_thread(threads, count, note->thread);
        if (thread && note_kind_has_thread(note->kind))
            note->thread = thread->number;
    }
}

static int compare_ids(const void *left, const void *right)
{
    const struct file_thread *one = left, *other = right;
    return (one->id > other->id) - (one->id < other->id);
}

static int compare_numbers(const void *left, const void *right)
{
    const struct file_thread *one = left, *other = right;
    if (one->number == other->number)
        return compare_ids(left, right);
    return one->number < other->number ? -1 : 1;
}

static bool add_worker(struct profile *profile, const struct file_thread *thread)
{
    if (!RESERVE(profile->workers, profile->worker_capacity, profile->worker_count + 1))
        return false;
    struct worker *worker = &profile->workers[profile->worker_count];
    worker->number = thread->number;
    const char *name = json_string_value(json_object_get(thread->additions, "name"));
    return profile_add_row(profile, (uint32_t)profile->worker_count++, ROOT_NODE) &&
           (thread->is_openmp || !name || !*name || copy_text(&worker->name, name));
}

/* The threads are in the order of their numbers. */
static bool add_workers(struct profile *profile, const struct file_thread *threads, size_t count)
{
    struct path_progress *paths = calloc(profile->tree.count + 1, sizeof *paths);
    bool is_sound = paths ? profile_reserve_costs(profile) : REFUSE_NO_MEMORY();
    size_t root = 0;
    struct lost_values lost = {0};
    for (const struct file_thread *thread = threads; is_sound && thread < threads + count;
         thread++) {
        if (thread->record_count == 0)
            continue;
        if (profile->worker_count == 0 ||
            profile->workers[profile->worker_count - 1].number != thread->number) {
            root = profile->row_count;
            is_sound = add_worker(profile, thread);
        }
        is_sound = is_sound && record_values_add(profile, thread, root, paths, &lost);
    }
    free(paths);
    return is_sound && note_lost_values(profile, &lost);
}

static bool take_into(struct profile *profile, struct file_thread *threads, json_t *object,
                      const json_t *additions)
{
    size_t count = 0;
    const char *key;
    json_t *keys;
    json_object_foreach(object, key, keys)
    {
        struct file_thread *thread = &threads[count++];
        if (!take_thread(thread, key, keys, additions) || !take_problems(profile, thread))
            return false;
    }
    qsort(threads, count, sizeof *threads, compare_ids);
    if (!records_place(profile, threads, count))
        return false;
    number_other_threads(&profile->origin, threads, count);
    renumber_notes(profile, threads, count);
    qsort(threads, count, sizeof *threads, compare_numbers);
    return add_workers(profile, threads, count);
}

bool take_threads(struct profile *profile, json_t *threads, const json_t *additions)
{
    const size_t count = json_object_size(threads);
    struct file_thread *list = calloc(count + 1, sizeof *list);
    if (!list)
        return REFUSE_NO_MEMORY();
    const bool is_sound = take_into(profile, list, threads, additions);
    for (size_t i = 0; i < count; i++)
        free(list[i].records);
    free(list);
    return is_sound;
}
