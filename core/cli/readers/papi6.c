#include "cli/readers/papi6.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/readers/numbers.h"
#include "cli/support/basics.h"
#include "cli/ui/json_values.h"

static const char nesting_note[] =
    "PAPI 6.0 does not record which regions lie inside others. Exclusive values and shares are "
    "unknown, and a sum of regions may hold some work twice.";

struct conversion {
    int64_t megahertz; /* or 0 */
    json_t *definitions;
};

bool is_papi6_layout(const json_t *file)
{
    return json_is_array(json_object_get(file, "threads")) && json_object_get(file, "cpu in mhz");
}

/* With a clock rate, the number is one of cycles, and becomes one of nanoseconds. */
static json_t *convert_number(const json_t *number, int64_t megahertz)
{
    int64_t cycles;
    return megahertz > 0 && take_number(&cycles, number)
               ? json_sprintf("%.0Lf", cycles * 1e3L / megahertz)
               : json_deep_copy(number);
}

/* After a PAPI_hl_read, a value is an object of the total and the reads. */
static json_t *convert_value(json_t *value, int64_t megahertz)
{
    if (!json_is_object(value))
        return convert_number(value, megahertz);
    json_t *parts = json_object(), *part;
    const char *key;
    json_object_foreach(value, key, part)
    {
        put(&parts, strcmp(key, "total") == 0 ? "region_value" : key,
            convert_number(part, megahertz));
    }
    return parts;
}

static json_t *convert_record(const char *name, json_t *values, struct conversion *conversion)
{
    json_t *record = json_pack("{s:s, s:s}", "name", name, "parent_region_id", "-1"), *value;
    const char *key;
    json_object_foreach(values, key, value)
    {
        if (json_object_get(record, key))
            continue;
        put(&record, key, convert_value(value, 0));
        if (strcmp(key, "cycles") == 0) {
            if (conversion->megahertz > 0)
                put(&record, "real_time_nsec", convert_value(value, conversion->megahertz));
        } else if (strcmp(key, "region_count") != 0 && strcmp(key, "real_time_nsec") != 0 &&
                   !json_object_get(conversion->definitions, key)) {
            put(&conversion->definitions, key, json_pack("{s:s}", "type", "delta"));
        }
    }
    return record;
}

/* Each entry of the list is an object whose one key is the region's name. */
static json_t *convert_thread(const json_t *list, struct conversion *conversion)
{
    json_t *records = json_object();
    for (size_t i = 0; i < json_array_size(list); i++) {
        void *entry = json_object_iter(json_array_get(list, i));
        put_numbered(
            &records, i,
            convert_record(json_object_iter_key(entry), json_object_iter_value(entry), conversion));
    }
    return json_pack("{s:o}", "regions", records);
}

static bool check_thread(const json_t *list)
{
    if (!json_is_array(list))
        return REFUSE("it is not a region file: one of its threads has no \"regions\"");
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *entry = json_array_get(list, i);
        if (json_object_size(entry) != 1 ||
            !json_object_get(json_object_iter_value(json_object_iter(entry)), "region_count"))
            return REFUSE("it is damaged: region %zu of a thread is not one name with a "
                          "\"region_count\"",
                          i);
    }
    return true;
}

struct listed_thread {
    int64_t id; /* the kernel's, or a pthread_t */
    size_t position;
    const json_t *regions;
};

static int compare_threads(const void *left, const void *right)
{
    const struct listed_thread *one = left, *other = right;
    if (one->id != other->id)
        return one->id < other->id ? -1 : 1;
    return (one->position > other->position) - (one->position < other->position);
}

/* They are numbered in the order of their ids, as PAPI 7 does. */
static bool list_threads(struct listed_thread *list, const json_t *threads)
{
    for (size_t i = 0; i < json_array_size(threads); i++) {
        const json_t *thread = json_array_get(threads, i);
        list[i] =
            (struct listed_thread){.position = i, .regions = json_object_get(thread, "regions")};
        take_number(&list[i].id, json_object_get(thread, "id"));
        if (!check_thread(list[i].regions))
            return false;
    }
    qsort(list, json_array_size(threads), sizeof *list, compare_threads);
    return true;
}

static json_t *convert_file(const json_t *file, const struct listed_thread *list, size_t count)
{
    /* Builds from between 6.0 and 7.0 may have definitions, and then those hold. */
    const json_t *given = json_object_get(file, "event_definitions");
    struct conversion conversion = {.definitions = json_is_object(given) ? json_deep_copy(given)
                                                                         : json_object()};
    take_number(&conversion.megahertz, json_object_get(file, "cpu in mhz"));
    json_t *threads = json_object();
    for (size_t i = 0; i < count; i++)
        put_numbered(&threads, i, convert_thread(list[i].regions, &conversion));
    json_t *converted = json_object();
    put(&converted, "event_definitions", conversion.definitions);
    put(&converted, "threads", threads);
    if (!converted)
        (void)REFUSE_NO_MEMORY();
    return converted;
}

json_t *papi6_convert(const json_t *file)
{
    const json_t *threads = json_object_get(file, "threads");
    struct listed_thread *list = calloc(json_array_size(threads) + 1, sizeof *list);
    const bool is_listed = list ? list_threads(list, threads) : REFUSE_NO_MEMORY();
    json_t *converted = is_listed ? convert_file(file, list, json_array_size(threads)) : NULL;
    free(list);
    return converted;
}

bool papi6_qualify(struct profile *profile)
{
    for (size_t i = 0; i < profile->row_count * profile->quantity_count; i++)
        profile->amounts[i].exclusive = NAN;
    struct quantity *time = &profile->quantities[WALL_TIME];
    time->label = COUNT_ESTIMATED;
    time->descriptor.is_estimate = true;
    return profile_note_loss(
               profile, time->name,
               "PAPI 6.0 records no time. It is estimated from the cycles and the CPU's "
               "highest clock rate, and is too short if the cycles tick more slowly.") &&
           profile_note_loss(profile, "nesting", nesting_note);
}

bool job_lacks_nesting(const struct job *job)
{
    for (size_t i = 0; i < job->note_count; i++)
        if (strcmp(job->notes[i].text, nesting_note) == 0)
            return true;
    return false;
}
