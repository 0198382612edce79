/* Each object is named and added up by itself, several at a time. The results are then joined. */
#include "cli/profiling/code_profile.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "cli/profiling/code_costs.h"
#include "cli/profiling/symbols/elf_file.h"
#include "cli/profiling/symbols/file_code.h"
#include "cli/profiling/symbols/perf_map.h"
#include "cli/support/basics.h"

struct object_part {
    struct named_code code;
    struct cost_storage costs;
    int64_t values[MAX_PROFILED_EVENTS];
    size_t site_count;
    bool is_done;
};

struct profile_storage {
    const struct address_counts *counts;
    enum wanted_lines wanted_lines;
    int64_t totals[MAX_PROFILED_EVENTS];
    atomic_size_t next_part;
    size_t part_count;
    struct object_part parts[]; /* one for each object */
};

static const char *object_name(const struct code_object *object)
{
    static const char *const names[] = {[OBJECT_VDSO] = "[vdso]",
                                        [OBJECT_GENERATED] = "[generated code]",
                                        [OBJECT_KERNEL] = "[kernel]",
                                        [OBJECT_UNKNOWN] = "[unknown]"};
    const char *slash = strrchr(object->path, '/');
    return object->kind != OBJECT_FILE ? names[object->kind] : slash ? slash + 1 : object->path;
}

static bool distribute_sites(struct profile_storage *storage)
{
    const struct address_counts *counts = storage->counts;
    for (size_t i = 0; i < counts->site_count; i++)
        storage->parts[counts->sites[i].object].site_count++;
    for (size_t i = 0; i < storage->part_count; i++)
        if (!points_begin(&storage->parts[i].code.points, storage->parts[i].site_count))
            return false;
    for (uint32_t i = 0; i < counts->site_count; i++) {
        struct object_part *part = &storage->parts[counts->sites[i].object];
        if (!points_add(&part->code.points, counts->sites[i].offset, i))
            return false;
        for (size_t event = 0; event < counts->event_count; event++) {
            part->values[event] += site_values(counts, i)[event];
            storage->totals[event] += site_values(counts, i)[event];
        }
    }
    return true;
}

bool is_users_object(const struct code_object *object)
{
    static const char *const system_folders[] = {"/usr/lib", "/usr/bin/", "/usr/sbin/", "/lib/",
                                                 "/lib64/",  "/bin/",     "/sbin/"};
    for (size_t i = 0; i < sizeof system_folders / sizeof *system_folders; i++)
        if (begins_with(object->path, system_folders[i]))
            return false;
    return object->kind == OBJECT_FILE;
}

static bool is_minor(const struct profile_storage *storage, const struct object_part *part,
                     const struct code_object *object)
{
    const bool is_wanted = storage->wanted_lines == LINES_OF_ALL_OBJECTS || is_users_object(object);
    const int64_t divisor = is_wanted ? 100 : 2;
    for (size_t event = 0; event < storage->counts->event_count; event++)
        if (part->values[event] > storage->totals[event] / divisor)
            return false;
    return true;
}

static bool name_points(struct profile_storage *storage, size_t index)
{
    const struct code_object *object = &storage->counts->objects[index];
    struct object_part *part = &storage->parts[index];
    struct named_code *code = &part->code;
    code->object.name = pool_text(&code->texts, object_name(object));
    if (!code->points.count)
        return true;
    if (!points_sort(&code->points))
        return false;
    if (object->kind == OBJECT_GENERATED)
        return perf_map_name_points(code, object->pid, storage->counts->run.seconds);
    if (object->kind == OBJECT_FILE || object->kind == OBJECT_VDSO)
        return file_code_name_points(code, object, is_minor(storage, part, object));
    return true;
}

static void *work_on_parts(void *context)
{
    struct profile_storage *storage = context;
    for (size_t i; (i = storage->next_part++) < storage->part_count;) {
        struct object_part *part = &storage->parts[i];
        part->is_done = name_points(storage, i) && named_code_gather_rest(&part->code) &&
                        code_costs_add_up(&part->code, storage->counts, &part->costs) &&
                        !part->code.texts.has_failed;
    }
    return NULL;
}

static bool do_all_parts(struct profile_storage *storage)
{
    enum { MAX_THREADS = 4 };
    cpu_set_t cpus;
    const size_t cpu_count =
        sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? (size_t)CPU_COUNT(&cpus) : 1;
    pthread_t threads[MAX_THREADS];
    size_t count = 1;
    elf_start_library();
    while (count < MAX_THREADS && count < cpu_count && count < storage->part_count &&
           pthread_create(&threads[count], NULL, work_on_parts, storage) == 0)
        count++;
    work_on_parts(storage);
    while (--count)
        pthread_join(threads[count], NULL);
    for (size_t i = 0; i < storage->part_count; i++)
        if (!storage->parts[i].is_done)
            return false;
    return true;
}

struct ranked_function {
    const struct code_function *function;
    uint32_t index; /* among those of all parts, one part after another */
};

static int compare_functions(const void *left, const void *right, void *context)
{
    const struct code_profile *profile = context;
    const struct ranked_function *first = left, *second = right;
    const struct code_function *one = first->function, *other = second->function;
    for (size_t event = 0; event < profile->counts->event_count; event++)
        if (one->own.values[event] != other->own.values[event])
            return COMPARE(other->own.values[event], one->own.values[event]);
    int order = strcmp(one->name, other->name);
    if (!order)
        order = strcmp(profile->objects[one->object].name, profile->objects[other->object].name);
    return order ? order : COMPARE(first->index, second->index);
}

/* Gives each function's place in the profile, by its index among those of all parts. */
static bool join_functions(struct code_profile *profile, uint32_t *places)
{
    struct ranked_function *ranked = calloc(profile->function_count + 1, sizeof *ranked);
    if (!ranked)
        return false;
    uint32_t count = 0;
    for (uint32_t object = 0; object < profile->storage->part_count; object++) {
        struct named_code *code = &profile->storage->parts[object].code;
        profile->objects[object] = code->object;
        code_cost_add(&profile->total, &code->object.cost, profile->counts->event_count);
        for (size_t i = 0; i < code->function_count; i++, count++) {
            code->functions[i].object = object;
            ranked[count] = (struct ranked_function){&code->functions[i], count};
        }
    }
    qsort_r(ranked, count, sizeof *ranked, compare_functions, profile);
    for (uint32_t i = 0; i < count; i++) {
        profile->functions[i] = *ranked[i].function;
        places[ranked[i].index] = i;
    }
    free(ranked);
    return true;
}

static void join_instances(struct code_profile *profile, const uint32_t *places)
{
    uint32_t first = 0;
    for (size_t object = 0; object < profile->storage->part_count; object++) {
        const struct named_code *code = &profile->storage->parts[object].code;
        for (size_t i = 0; i < code->instance_count; i++) {
            struct code_instance *instance = &profile->instances[first + i];
            *instance = code->instances[i];
            instance->function = places[instance->function];
            if (instance->caller != NO_INSTANCE)
                instance->caller += first;
        }
        for (size_t i = 0; i < code->points.count; i++)
            profile->instance_of_site[code->points.items[i].site] =
                first + code->points.items[i].instance;
        first += (uint32_t)code->instance_count;
        places += code->function_count;
    }
}

static bool join_parts(struct code_profile *profile)
{
    const struct profile_storage *storage = profile->storage;
    for (size_t i = 0; i < storage->part_count; i++) {
        profile->function_count += storage->parts[i].code.function_count;
        profile->instance_count += storage->parts[i].code.instance_count;
    }
    profile->total.values = calloc(MAX_PROFILED_EVENTS, sizeof *profile->total.values);
    profile->objects = calloc(storage->part_count + 1, sizeof *profile->objects);
    profile->functions = calloc(profile->function_count + 1, sizeof *profile->functions);
    profile->instances = calloc(profile->instance_count + 1, sizeof *profile->instances);
    profile->instance_of_site = calloc(profile->counts->site_count + 1, sizeof(uint32_t));
    uint32_t *places = calloc(profile->function_count + 1, sizeof *places);
    const bool ok = profile->total.values && profile->objects && profile->functions &&
                    profile->instances && profile->instance_of_site && places &&
                    join_functions(profile, places);
    if (ok)
        join_instances(profile, places);
    free(places);
    return ok;
}

bool code_profile_build(struct code_profile *profile, const struct address_counts *counts,
                        enum wanted_lines wanted_lines)
{
    struct profile_storage *storage =
        calloc(1, sizeof *storage + counts->object_count * sizeof *storage->parts);
    *profile = (struct code_profile){.counts = counts, .storage = storage};
    if (!storage)
        return REFUSE_NO_MEMORY();
    storage->counts = counts;
    storage->wanted_lines = wanted_lines;
    storage->part_count = counts->object_count;
    return (distribute_sites(storage) && do_all_parts(storage) && join_parts(profile)) ||
           REFUSE_NO_MEMORY();
}

void code_profile_free(struct code_profile *profile)
{
    for (size_t i = 0; profile->storage && i < profile->storage->part_count; i++) {
        struct object_part *part = &profile->storage->parts[i];
        named_code_free(&part->code);
        free(part->costs.values);
        free(part->costs.line_values);
        free(part->costs.lines);
    }
    free(profile->storage);
    free(profile->total.values);
    free(profile->objects);
    free(profile->functions);
    free(profile->instances);
    free(profile->instance_of_site);
    *profile = (struct code_profile){0};
}
