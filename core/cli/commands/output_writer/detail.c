#include "cli/commands/output_writer/detail.h"

#include "cli/commands/output_writer/notation.h"
#include "cli/ui/json_values.h"

static json_t *record_as_json(const struct file_record *record, bool is_derived)
{
    json_t *raw = json_deep_copy(record->keys);
    if (record->calls != 1)
        put(&raw, "region_count", json_sprintf("%" PRId64, record->calls));
    return is_derived ? derive_record(raw) : raw;
}

static json_t *thread_as_json(const struct file_thread *thread, bool is_derived)
{
    json_t *records = json_object();
    for (size_t id = 0; id < thread->record_count; id++)
        put_numbered(&records, id, record_as_json(&thread->records[id], is_derived));
    return json_pack("{s:o}", "regions", records);
}

static void put_label(json_t **labels, const struct rank_file *file, const char *key)
{
    const struct labels own = rank_file_labels(file, key);
    if (own.words[0])
        put(labels, key, json_pack("[s, s*]", own.words[0], own.words[1]));
}

json_t *detail_as_json(const struct rank_file *file, bool is_derived)
{
    json_t *threads = json_object(), *labels = json_object();
    for (size_t i = 0; i < file->thread_count; i++)
        put(&threads, file->thread_keys[i], thread_as_json(&file->threads[i], is_derived));
    put_label(&labels, file, "real_time_nsec");
    const char *event;
    const json_t *definition;
    json_object_foreach((json_t *)file->definitions, event, definition)
    {
        put_label(&labels, file, event);
    }
    json_t *rank = json_pack("{s:o}", "threads", threads);
    put_labels(&rank, labels);
    return rank;
}
