#include "cli/readers/records.h"

#include <stdlib.h>

#include "cli/readers/numbers.h"
#include "cli/support/basics.h"

/* By key, since a tool that has rewritten the file may have put "10" before "2". */
static struct file_record *record_at(const struct file_thread *thread, const char *key)
{
    int64_t id;
    return parse_number(&id, key) && id >= 0 && (uint64_t)id < thread->record_count
               ? &thread->records[id]
               : NULL;
}

bool records_gather(struct file_thread *thread, json_t *list)
{
    thread->records = calloc(json_object_size(list) + 1, sizeof *thread->records);
    if (!thread->records)
        return REFUSE_NO_MEMORY();
    thread->record_count = json_object_size(list);
    const json_t *calls = json_object_get(thread->additions, "calls");
    for (size_t id = 0; id < thread->record_count; id++) {
        thread->records[id].calls = calls ? -1 : 1;
        take_number(&thread->records[id].calls, json_array_get(calls, id));
    }

    const char *key;
    json_t *keys, *additions = json_object_get(thread->additions, "records");
    if (!is_optional_object(additions))
        return REFUSE("it is damaged: the \"records\" of thread %" PRIu32 " are not an object",
                      thread->id);
    json_object_foreach(list, key, keys)
    {
        struct file_record *record = record_at(thread, key);
        if (!record)
            continue;
        record->keys = keys;
        /* Only PAPI 6.0 has this key. */
        const json_t *count = calls ? NULL : json_object_get(keys, "region_count");
        if (count && !take_number(&record->calls, count))
            record->calls = -1;
    }
    json_object_foreach(additions, key, keys)
    {
        struct file_record *record = record_at(thread, key);
        if (!record || !json_is_object(keys))
            return REFUSE("it is damaged: thread %" PRIu32 " has no record \"%s\"", thread->id,
                          key);
        record->additions = keys;
        thread->joins_another |= json_object_get(keys, "under") != NULL;
    }
    return true;
}

static int compare_with_id(const void *id, const void *thread)
{
    const int64_t wanted = *(const int64_t *)id, held = ((const struct file_thread *)thread)->id;
    return (wanted > held) - (wanted < held);
}

const struct file_thread *find_thread(const struct file_thread *threads, size_t count, int64_t id)
{
    return bsearch(&id, threads, count, sizeof *threads, compare_with_id);
}

/* Returns 0 unless "under" names a record that has its place. */
static uint32_t node_under(const struct file_thread *threads, size_t count, const json_t *under)
{
    int64_t id, record;
    if (!take_index(&id, json_object_get(under, "thread")) ||
        !take_index(&record, json_object_get(under, "region")))
        return 0;
    const struct file_thread *thread = find_thread(threads, count, id);
    return thread && (size_t)record < thread->record_count ? thread->records[record].node : 0;
}

static bool place_record(struct name_tree *tree, const struct file_thread *threads, size_t count,
                         struct file_thread *thread, size_t id)
{
    struct file_record *record = &thread->records[id];
    const json_t *name = json_object_get(record->keys, "name");
    int64_t parent;
    if (!json_is_string(name))
        return REFUSE_RECORD(thread, id, "is missing, or has no %s", "name");
    if (json_string_length(name) > MAX_NAME_BYTES)
        return REFUSE_RECORD(thread, id, "has a name beyond the limit of %d bytes", MAX_NAME_BYTES);
    if (!take_number(&parent, json_object_get(record->keys, "parent_region_id")) || parent < -1 ||
        parent >= (int64_t)id)
        return REFUSE_RECORD(thread, id, "has no earlier record as its %s", "parent_region_id");

    record->is_outermost = parent < 0;
    uint32_t above = record->is_outermost ? ROOT_NODE : thread->records[parent].node;
    const json_t *under = record->is_outermost ? json_object_get(record->additions, "under") : NULL;
    if (under && !(above = node_under(threads, count, under)))
        return REFUSE_RECORD(thread, id, "is \"%s\" a record that cannot hold it", "under");
    record->node = name_tree_add(tree, above, json_string_value(name));
    if (record->node && tree->nodes[record->node].depth > MAX_DEPTH)
        return REFUSE("its regions nest more than %d deep, which is the limit", MAX_DEPTH);
    if (record->node > MAX_CALL_PATHS)
        return REFUSE("it has more than %d call paths, which is the limit", MAX_CALL_PATHS);
    return record->node;
}

static bool place_threads(struct name_tree *tree, struct file_thread *threads, size_t count,
                          bool join_another)
{
    for (struct file_thread *thread = threads; thread < threads + count; thread++)
        for (size_t id = 0; thread->joins_another == join_another && id < thread->record_count;
             id++)
            if (!place_record(tree, threads, count, thread, id))
                return false;
    return true;
}

bool records_place(struct profile *profile, struct file_thread *threads, size_t count)
{
    return place_threads(&profile->tree, threads, count, false) &&
           place_threads(&profile->tree, threads, count, true);
}
