#include "cli/commands/output_writer/rank_file.h"

#include <stdlib.h>
#include <string.h>

#include "cli/metrics/descriptor.h"
#include "cli/readers/region_file.h"
#include "cli/support/basics.h"

static bool take_thread(struct file_thread *thread, const char *key, const json_t *keys)
{
    json_t *list = json_object_get(keys, "regions");
    if (!json_is_object(list))
        return REFUSE("it is not a region file: \"%s\" is not a thread with \"regions\"", key);
    if (!records_gather(thread, list))
        return false;
    for (size_t id = 0; id < thread->record_count; id++) {
        if (!json_is_string(json_object_get(thread->records[id].keys, "name")))
            return REFUSE_RECORD(thread, id, "is missing, or has no %s", "name");
        if (thread->records[id].calls < 0)
            return REFUSE_RECORD(thread, id, "has no valid number of %s", "calls");
    }
    return true;
}

bool rank_file_index(struct rank_file *file)
{
    const json_t *root = file->document.root;
    const json_t *additions = json_object_get(root, "papillon");
    json_t *threads = json_object_get(root, "threads"), *keys;
    file->definitions = json_object_get(root, "event_definitions");
    file->pmu_warning = json_string_value(json_object_get(additions, "pmu_warning"));
    file->threads = calloc(json_object_size(threads) + 1, sizeof *file->threads);
    file->thread_keys = calloc(json_object_size(threads) + 1, sizeof *file->thread_keys);
    if (!file->threads || !file->thread_keys)
        return REFUSE_NO_MEMORY();
    const char *key;
    json_object_foreach(threads, key, keys)
    {
        const size_t position = file->thread_count++;
        file->thread_keys[position] = key;
        file->threads[position] = (struct file_thread){
            .id = (uint32_t)position,
            .additions = json_object_get(json_object_get(additions, "threads"), key)};
        if (!take_thread(&file->threads[position], key, keys))
            return false;
    }
    return true;
}

bool rank_file_load(struct rank_file *file, const char *path)
{
    struct region_file opened;
    return region_file_open(&opened, path) && region_file_load_document(&opened, &file->document) &&
           rank_file_index(file);
}

void rank_file_free(struct rank_file *file)
{
    for (size_t i = 0; i < file->thread_count; i++)
        free(file->threads[i].records);
    free(file->threads);
    free(file->thread_keys);
    document_free(&file->document);
}

struct labels rank_file_labels(const struct rank_file *file, const char *key)
{
    if (file->document.from_papi6 && strcmp(key, "real_time_nsec") == 0)
        return (struct labels){{count_label_name(COUNT_ESTIMATED)}};
    const json_t *definition = json_object_get(file->definitions, key);
    const char *label = json_string_value(json_object_get(definition, "label"));
    struct labels labels = {{NULL}};
    size_t count = 0;
    if (label && strcmp(label, count_label_name(COUNT_MEASURED)) != 0)
        labels.words[count++] = label;
    if (definition && file->pmu_warning)
        labels.words[count] = "wrong PMU";
    return labels;
}

bool is_value_key(const char *key)
{
    return strcmp(key, "name") != 0 && strcmp(key, "parent_region_id") != 0 &&
           strcmp(key, "region_count") != 0;
}
