/*
 * Prints the profile of made-up counts, in rows of fields with tabs between them. Each line of the
 * input is one of these, with numbers in hexadecimal. Sites have flops too, unless there is the
 * option --no-flops. The option --users-lines stands for LINES_OF_USERS_OBJECTS.
 *
 *   file INODE BUILD_ID PATH   a new object; 0 and - stand for unknown ones
 *   vdso, kernel, unknown, or generated PID (in decimal)
 *   START END STEP             sites with a count of 1, at offsets in the last object
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/profiling/code_profile.h"

static int64_t flops_per_count = 4;

static void require(bool condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "FAILED: %s\n", what);
        exit(1);
    }
}

static struct code_object object_of(char *line)
{
    static const char *const kinds[] = {[OBJECT_FILE] = "file",
                                        [OBJECT_VDSO] = "vdso",
                                        [OBJECT_GENERATED] = "generated",
                                        [OBJECT_KERNEL] = "kernel",
                                        [OBJECT_UNKNOWN] = "unknown"};
    struct code_object object = {.path = ""};
    const char *kind = strsep(&line, " ");
    while (object.kind < OBJECT_UNKNOWN && strcmp(kind, kinds[object.kind]) != 0)
        object.kind++;
    if (object.kind == OBJECT_GENERATED)
        object.pid = (int32_t)strtol(line, NULL, 10);
    if (object.kind == OBJECT_FILE) {
        object.inode = strtoull(strsep(&line, " "), NULL, 16);
        for (const char *id = strsep(&line, " "); id[0] && id[1]; id += 2)
            object.build_id[object.build_id_size++] =
                (uint8_t)strtoul((const char[]){id[0], id[1], '\0'}, NULL, 16);
        object.path = line;
    }
    return object;
}

static void read_counts(struct address_counts *counts)
{
    char line[4096];
    uint32_t object = 0, site;
    while (fgets(line, sizeof line, stdin)) {
        line[strcspn(line, "\n")] = '\0';
        char *rest;
        const uint64_t start = strtoull(line, &rest, 16);
        if (*rest != ' ') {
            const struct code_object wanted = object_of(line);
            require(address_counts_find_object(counts, &wanted, &object), "memory");
            continue;
        }
        const uint64_t end = strtoull(rest, &rest, 16), step = strtoull(rest, NULL, 16);
        for (uint64_t offset = start; offset < end; offset += step) {
            const struct site wanted = {
                .object = object, .offset = offset, .precision = FLOPS_DOUBLE, .width = FLOPS_256};
            require(address_counts_find_site(counts, wanted, &site), "memory");
            site_values(counts, site)[0]++;
            counts->sites[site].flops += flops_per_count;
        }
    }
}

static const char *or_dash(const char *text)
{
    return text ? text : "-";
}

static int64_t count_of(const struct code_cost *cost)
{
    require(cost->flops[FLOPS_DOUBLE][FLOPS_256] == flops_per_count * cost->values[0],
            "flops follow counts");
    return cost->values[0];
}

static void print_function(const struct code_profile *profile, const struct code_function *function)
{
    printf("function\t%s\t%s\t%s\t%u\t%" PRId64 "\t%" PRId64 "\t%" PRId64 "\t%s\n", function->name,
           profile->objects[function->object].name, or_dash(function->file), function->line,
           count_of(&function->own), count_of(&function->with_inlined),
           count_of(&function->parallel), function->signature);
    int64_t sum = 0;
    for (size_t i = 0; i < function->line_count; i++) {
        const struct code_line *line = &function->lines[i];
        printf("line\t%s\t%s\t%u\t%" PRIx64 "\t%" PRId64 "\n", function->name, or_dash(line->file),
               line->number, line->address, count_of(&line->cost));
        sum += count_of(&line->cost);
    }
    require(sum == count_of(&function->own), "a function's lines add up to its own cost");
    require(count_of(&function->with_inlined) >= sum && count_of(&function->with_inlined) > 0 &&
                count_of(&function->with_inlined) >= count_of(&function->parallel),
            "a function's cost with inlined code holds its other costs");
}

static void print_profile(const struct code_profile *profile)
{
    int64_t objects = 0, functions = 0, sites = 0;
    for (size_t i = 0; i < profile->counts->object_count; i++) {
        const struct named_object *object = &profile->objects[i];
        printf("object\t%s\t%s\t%s\t%s\n", object->name, object->has_symbols ? "symbols" : "-",
               object->has_unread_lines ? "unread"
               : object->has_lines      ? "lines"
                                        : "-",
               or_dash(object->problem));
        objects += count_of(&object->cost);
    }
    for (size_t i = 0; i < profile->function_count; i++) {
        const struct code_function *function = &profile->functions[i];
        print_function(profile, function);
        functions += count_of(&function->own);
        require(!i || count_of(&function[-1].own) >= count_of(&function->own), "falling costs");
    }
    for (size_t i = 0; i < profile->instance_count; i++) {
        const struct code_instance *instance = &profile->instances[i];
        const char *name = profile->functions[instance->function].name;
        if (instance->is_parallel_body)
            printf("body\t%s\t%s\t%u\n", name, or_dash(instance->call_file), instance->call_line);
        else if (instance->caller != NO_INSTANCE)
            printf("inlined\t%s\t%s\t%s\t%u\n", name,
                   profile->functions[profile->instances[instance->caller].function].name,
                   or_dash(instance->call_file), instance->call_line);
    }
    for (uint32_t i = 0; i < profile->counts->site_count; i++) {
        const uint32_t function = profile->instances[profile->instance_of_site[i]].function;
        require(profile->functions[function].object == profile->counts->sites[i].object,
                "a site's instance lies in its object");
        sites += site_values(profile->counts, i)[0];
    }
    require(objects == sites && functions == sites && count_of(&profile->total) == sites,
            "each count is in one object and in one function");
}

int main(int argument_count, char **arguments)
{
    struct address_counts counts = {.event_count = 1};
    struct code_profile profile;
    const char *option = argument_count > 1 ? arguments[1] : "";
    if (strcmp(option, "--no-flops") == 0)
        flops_per_count = 0;
    const enum wanted_lines lines =
        strcmp(option, "--users-lines") == 0 ? LINES_OF_USERS_OBJECTS : LINES_OF_ALL_OBJECTS;
    read_counts(&counts);
    require(code_profile_build(&profile, &counts, lines), "memory");
    print_profile(&profile);
    code_profile_free(&profile);
    address_counts_free(&counts);
    return 0;
}
