#include "cli/model/collection.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/model/merger.h"
#include "cli/support/basics.h"

/* Records the identity, and tells whether it is new. */
static bool meet(struct collection *collection, const char *identity, bool *is_new)
{
    *is_new = !name_tree_find(&collection->identities, ROOT_NODE, identity);
    return name_tree_add(&collection->identities, ROOT_NODE, identity);
}

enum { FILE_IDENTITY_SIZE = sizeof "ffffffffffffffff:ffffffffffffffff" };

static const char *identity_text(char text[FILE_IDENTITY_SIZE], dev_t device, ino_t inode)
{
    snprintf(text, FILE_IDENTITY_SIZE, "%jx:%jx", (uintmax_t)device, (uintmax_t)inode);
    return text;
}

static bool meet_process(struct collection *collection, const struct profile *profile, bool *is_new)
{
    const struct origin *origin = &profile->origin;
    /* Two copies of the library in one process may write a file each. Their times tell them apart.
     */
    const long double first_time = profile->row_count ? profile->amounts[WALL_TIME].own : 0;
    char *identity;
    if (asprintf(&identity, "%s %s %" PRId64 " %" PRId64 " %s %.0Lf", origin->job_id, origin->host,
                 origin->rank, origin->pid, origin->started, first_time) < 0)
        return REFUSE_NO_MEMORY();
    const bool is_recorded = meet(collection, identity, is_new);
    free(identity);
    return is_recorded;
}

static struct job *find_or_add_job(struct collection *collection, const char *id)
{
    const uint32_t node = name_tree_add(&collection->job_ids, ROOT_NODE, id);
    if (!node || !RESERVE(collection->jobs, collection->job_capacity, node))
        return NULL;
    struct job *job = &collection->jobs[node - 1];
    if (job->id)
        return job;
    collection->job_count++;
    job->is_flat = collection->is_flat;
    return copy_text(&job->id, id) ? job : NULL;
}

bool collection_add(struct collection *collection, const char *path, struct file_identity file,
                    struct profile *profile)
{
    const struct origin *origin = &profile->origin;
    char identity[FILE_IDENTITY_SIZE];
    bool is_new;
    if (!meet(collection, identity_text(identity, file.device, file.inode), &is_new))
        return false;
    if (!is_new || (collection->wanted_job && strcmp(origin->job_id, collection->wanted_job) != 0))
        return true;
    if (profile->has_functions && !collection->takes_functions)
        return collection_add_bad_file(collection, path,
                                       "it is a profile, which only `papi diff` reads");
    if (origin->host && !profile->has_functions && !meet_process(collection, profile, &is_new))
        return false;
    if (!is_new)
        return collection_add_bad_file(collection, path, "it is a copy of a file already read");

    struct job *job = find_or_add_job(collection, origin->job_id);
    if (job && !job_accepts(job, profile))
        return collection_add_bad_file(collection, path, error_sentence());
    return job && job_drop_clashing_events(job, profile) &&
           job_add(job, profile, collection->keeps_each_process);
}

bool collection_add_bad_file(struct collection *collection, const char *path, const char *problem)
{
    if (!RESERVE(collection->bad_files, collection->bad_file_capacity,
                 collection->bad_file_count + 1))
        return false;
    struct bad_file *file = &collection->bad_files[collection->bad_file_count++];
    return copy_text(&file->path, path) && copy_text(&file->problem, problem);
}

bool collection_holds(const struct collection *collection, const char *path)
{
    struct stat status;
    char identity[FILE_IDENTITY_SIZE];
    return stat(path, &status) == 0 &&
           name_tree_find(&collection->identities, ROOT_NODE,
                          identity_text(identity, status.st_dev, status.st_ino));
}

void collection_free(struct collection *collection)
{
    for (size_t i = 0; i < collection->job_count; i++)
        job_free(&collection->jobs[i]);
    free(collection->jobs);
    for (size_t i = 0; i < collection->bad_file_count; i++) {
        free(collection->bad_files[i].path);
        free(collection->bad_files[i].problem);
    }
    free(collection->bad_files);
    name_tree_free(&collection->job_ids);
    name_tree_free(&collection->identities);
}
