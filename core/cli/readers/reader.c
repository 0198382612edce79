#include "cli/readers/reader.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "cli/model/flat.h"
#include "cli/readers/inputs.h"
#include "cli/readers/region_file.h"
#include "cli/support/basics.h"
#include "cli/ui/command.h"
#include "cli/ui/progress.h"

/* The parsing may run ahead of the merging by a file for each thread, and this many more. */
enum { LEAD = 16, WINDOW = MAX_READERS + LEAD };

struct loaded_file {
    bool is_ready, is_sound;
    struct region_file file;
    size_t bytes_in_parsing;
    struct profile profile;
    char *problem; /* if it is not sound; NULL for lack of memory */
};

struct reader {
    struct collection *collection;
    const struct inputs *inputs;
    struct allowance allowance;
    pthread_mutex_t lock; /* over the collection, and all below */
    pthread_cond_t has_room, is_done;
    size_t claimed, merged, bytes_in_parsing;
    bool is_out_of_memory;
    struct loaded_file window[WINDOW];
};

static bool load_within_budget(struct reader *reader, const char *path, struct loaded_file *loaded)
{
    if (!region_file_open(&loaded->file, path))
        return false;
    const size_t size = loaded->file.size;
    pthread_mutex_lock(&reader->lock);
    while (reader->bytes_in_parsing &&
           reader->bytes_in_parsing + size > reader->allowance.parsing_bytes)
        pthread_cond_wait(&reader->has_room, &reader->lock);
    reader->bytes_in_parsing += size;
    pthread_mutex_unlock(&reader->lock);
    loaded->bytes_in_parsing = size;
    return region_file_load(&loaded->file, path, &loaded->profile) &&
           (!reader->collection->is_flat || loaded->profile.has_functions ||
            profile_flatten(&loaded->profile));
}

/* Upstream's files tell no pid, so those without a rank could not be told apart. */
static void number_if_unranked(const struct collection *collection, const char *path,
                               struct origin *origin)
{
    if (origin->host || !region_file_has_random_name(path))
        return;
    const uint32_t job = name_tree_find(&collection->job_ids, ROOT_NODE, origin->job_id);
    origin->rank = job ? (int64_t)collection->jobs[job - 1].process_count : 0;
}

static bool merge(struct collection *collection, const char *path, struct loaded_file *loaded)
{
    if (!loaded->is_sound)
        return loaded->problem && collection_add_bad_file(collection, path, loaded->problem);
    number_if_unranked(collection, path, &loaded->profile.origin);
    return collection_add(collection, path,
                          (struct file_identity){loaded->file.device, loaded->file.inode},
                          &loaded->profile);
}

static void merge_ready_files(struct reader *reader)
{
    for (struct loaded_file *loaded;
         (loaded = &reader->window[reader->merged % WINDOW])->is_ready;) {
        const char *path = reader->inputs->paths[reader->merged++];
        if (!reader->is_out_of_memory && !merge(reader->collection, path, loaded))
            reader->is_out_of_memory = true;
        profile_free(&loaded->profile);
        free(loaded->problem);
        *loaded = (struct loaded_file){0};
    }
}

static bool has_work(const struct reader *reader)
{
    return reader->claimed < reader->inputs->count && !reader->is_out_of_memory;
}

static void *work(void *argument)
{
    struct reader *reader = argument;
    pthread_mutex_lock(&reader->lock);
    while (has_work(reader)) {
        if (reader->claimed - reader->merged == reader->allowance.thread_count + LEAD) {
            pthread_cond_wait(&reader->has_room, &reader->lock);
            continue;
        }
        const char *path = reader->inputs->paths[reader->claimed];
        struct loaded_file *loaded = &reader->window[reader->claimed++ % WINDOW];
        pthread_mutex_unlock(&reader->lock);

        loaded->is_sound = load_within_budget(reader, path, loaded);
        if (!loaded->is_sound)
            copy_text(&loaded->problem, error_sentence());

        pthread_mutex_lock(&reader->lock);
        reader->bytes_in_parsing -= loaded->bytes_in_parsing;
        loaded->is_ready = true;
        merge_ready_files(reader);
        pthread_cond_broadcast(&reader->has_room);
    }
    pthread_cond_signal(&reader->is_done);
    pthread_mutex_unlock(&reader->lock);
    return NULL;
}

static void watch(struct reader *reader)
{
    struct progress progress = progress_begin(reader->inputs->count);
    pthread_mutex_lock(&reader->lock);
    while (has_work(reader) || reader->merged < reader->claimed) {
        const struct timespec deadline = progress_next_update();
        pthread_cond_timedwait(&reader->is_done, &reader->lock, &deadline);
        progress_show(&progress, reader->merged);
    }
    pthread_mutex_unlock(&reader->lock);
    progress_end(&progress);
}

/* Returns how many have started, which a limit on processes or memory can keep down to none. */
static size_t start_threads(struct reader *reader, pthread_t threads[MAX_READERS])
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return 0;
    pthread_attr_setstacksize(&attributes, READER_STACK_BYTES);
    size_t started = 0;
    while (started < reader->allowance.thread_count && started < reader->inputs->count &&
           pthread_create(&threads[started], &attributes, work, reader) == 0)
        started++;
    pthread_attr_destroy(&attributes);
    return started;
}

static bool read_files(struct collection *collection, const struct inputs *inputs,
                       size_t thread_count)
{
    struct reader reader = {.collection = collection,
                            .inputs = inputs,
                            .allowance = allowance_take(thread_count),
                            .lock = PTHREAD_MUTEX_INITIALIZER,
                            .has_room = PTHREAD_COND_INITIALIZER,
                            .is_done = PTHREAD_COND_INITIALIZER};
    pthread_t threads[MAX_READERS];
    size_t started = start_threads(&reader, threads);
    if (started == 0)
        work(&reader);
    else if (isatty(STDERR_FILENO))
        watch(&reader);
    while (started > 0)
        pthread_join(threads[--started], NULL);
    return !reader.is_out_of_memory || REFUSE_NO_MEMORY();
}

bool read_paths(struct collection *collection, const char *const *paths, size_t path_count,
                size_t thread_count)
{
    struct inputs inputs = {0};
    bool has_memory = true;
    for (size_t i = 0; has_memory && i < path_count; i++)
        has_memory = inputs_add(&inputs, paths[i]) ||
                     collection_add_bad_file(collection, paths[i], error_sentence());
    has_memory = has_memory && read_files(collection, &inputs, thread_count);
    inputs_free(&inputs);
    return has_memory;
}

void warn_of_bad_files(const struct collection *collection)
{
    for (size_t i = 0; i < collection->bad_file_count; i++)
        complain("left out %s: %s", collection->bad_files[i].path,
                 collection->bad_files[i].problem);
}
