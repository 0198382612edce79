#include "cli/ceilings/record.h"

#include <errno.h>
#include <string.h>

#include "cli/support/basics.h"
#include "cli/ui/json_values.h"
#include "system/text.h"

enum { FORMAT = 1, MAX_FILE_SIZE = 1 << 20, NARROWEST_VECTOR = 64, WIDEST_VECTOR = 2048 };

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* The parsers leave only the fault in error_sentence. */
#define UNPACK(what, object, ...)                                                                  \
    (json_unpack_ex(object, &error, 0, __VA_ARGS__) == 0 || REFUSE("in %s: %s", what, error.text))

static bool parse_width(json_t *object, struct flop_ceiling *ceiling)
{
    json_error_t error;
    json_int_t bits;
    if (!UNPACK("\"flops\"", object, "{sI sF sF s?F s?F}", "bits", &bits, "single",
                &ceiling->in_single, "double", &ceiling->in_double, "fma_single",
                &ceiling->fma_in_single, "fma_double", &ceiling->fma_in_double))
        return false;
    if (bits < 0 || bits > WIDEST_VECTOR || bits % NARROWEST_VECTOR != 0)
        return REFUSE("\"bits\" must be 0 or the width of a vector");
    ceiling->bits = (uint32_t)bits;
    if (!json_object_get(object, "fma_single"))
        ceiling->fma_in_single = ceiling->in_single;
    if (!json_object_get(object, "fma_double"))
        ceiling->fma_in_double = ceiling->in_double;
    return (ceiling->fma_in_single >= 1 && ceiling->fma_in_single <= ceiling->in_single &&
            ceiling->fma_in_double >= 1 && ceiling->fma_in_double <= ceiling->in_double) ||
           REFUSE("each rate of flops must be at least 1, and that of FMAs alone no higher");
}

static bool parse_flops(json_t *array, struct ceilings *ceilings)
{
    ceilings->flop_count = json_array_size(array);
    if (ceilings->flop_count < 1 || ceilings->flop_count > MAX_CEILING_WIDTHS)
        return REFUSE("\"flops\" must list 1 to %d widths", MAX_CEILING_WIDTHS);
    for (size_t i = 0; i < ceilings->flop_count; i++) {
        if (!parse_width(json_array_get(array, i), &ceilings->flops[i]))
            return false;
        if (i > 0 && ceilings->flops[i].bits <= ceilings->flops[i - 1].bits)
            return REFUSE("\"flops\" must go from the narrowest to the widest");
    }
    return true;
}

static bool parse_level(json_t *object, bool is_last, struct bandwidth_ceiling *level)
{
    json_error_t error;
    const char *name;
    json_int_t reported = 0, found = 0;
    if (!UNPACK("\"levels\"", object, "{ss sF s?I s?I}", "name", &name, "bytes_per_second",
                &level->bytes_per_second, "reported_bytes", &reported, "found_bytes", &found))
        return false;
    if (!span_is_one_of(span_of(name), is_last ? "memory" : "L1 L2 L3 L4"))
        return REFUSE("\"levels\" must be caches such as \"L1\", and then \"memory\"");
    if (is_last)
        text_copy(level->name, sizeof level->name, "memory");
    else
        snprintf(level->name, sizeof level->name, "L%c", name[1]);
    level->reported_bytes = (uint64_t)reported;
    level->found_bytes = (uint64_t)found;
    return (level->bytes_per_second >= 1 && reported >= 0 && found >= 0) ||
           REFUSE("the bandwidth of %s must be at least 1, and no size negative", level->name);
}

static bool parse_levels(json_t *array, struct ceilings *ceilings)
{
    const size_t count = ceilings->level_count = json_array_size(array);
    if (count < 1 || count > MAX_CEILING_LEVELS)
        return REFUSE("\"levels\" must list 1 to %d levels", MAX_CEILING_LEVELS);
    for (size_t i = 0; i < count; i++) {
        if (!parse_level(json_array_get(array, i), i + 1 == count, &ceilings->levels[i]))
            return false;
        if (i > 0 && strcmp(ceilings->levels[i].name, ceilings->levels[i - 1].name) <= 0)
            return REFUSE("\"levels\" must go from the nearest cache to memory");
    }
    return true;
}

static bool parse_entry(json_t *object, struct ceilings_record *record)
{
    json_error_t error;
    json_t *flops, *levels;
    json_int_t threads, measured = 0, attempts = 0;
    int disturbed = false;
    if (!UNPACK("\"ceilings\"", object, "{sI so so s?I s?b s?I}", "threads", &threads, "flops",
                &flops, "levels", &levels, "measured", &measured, "disturbed", &disturbed,
                "disturbed_attempts", &attempts))
        return false;
    if (threads < 1 || threads > INT32_MAX || measured < 0 || attempts < 0 || attempts > INT32_MAX)
        return REFUSE("\"threads\", \"measured\" or \"disturbed_attempts\" is out of range");
    *record = (struct ceilings_record){
        {.threads = (uint32_t)threads, .measured = (time_t)measured, .was_disturbed = disturbed},
        (uint32_t)attempts};
    return parse_flops(flops, &record->ceilings) && parse_levels(levels, &record->ceilings);
}

static bool suits_better(uint32_t threads, uint32_t best, uint32_t wanted)
{
    return best < wanted ? threads > best : threads >= wanted && threads < best;
}

static bool parse_document(json_t *root, const char *machine, uint32_t threads,
                           struct ceilings_record *record)
{
    const json_t *entries = json_object_get(root, "ceilings");
    const char *named = json_string_value(json_object_get(root, "machine"));
    if (json_integer_value(json_object_get(root, "format")) != FORMAT)
        return REFUSE("its \"format\" is not %d", FORMAT);
    if (machine && (!named || strcmp(named, machine) != 0))
        return REFUSE("it is another machine's");
    for (size_t i = 0; i < json_array_size(entries); i++) {
        struct ceilings_record entry;
        if (!parse_entry(json_array_get(entries, i), &entry))
            return false;
        if (i == 0 || suits_better(entry.ceilings.threads, record->ceilings.threads, threads))
            *record = entry;
    }
    return json_array_size(entries) > 0 || REFUSE("it lists no \"ceilings\"");
}

static json_t *load(FILE *file)
{
    static char text[MAX_FILE_SIZE + 1];
    struct span content = {text, fread(text, 1, sizeof text, file)};
    if (ferror(file) || content.length > MAX_FILE_SIZE) {
        error_record(PAPI_EINVAL, "%s", ferror(file) ? strerror(errno) : "it is larger than 1M");
        return NULL;
    }
    span_skip(&content, BYTE_ORDER_MARK);
    json_error_t error;
    json_t *root = json_loadb(content.start, content.length, 0, &error);
    if (!root)
        error_record(PAPI_EINVAL, "line %d is not JSON: %s", error.line, error.text);
    return root;
}

bool ceilings_record_read(const char *path, const char *machine, uint32_t threads,
                          struct ceilings_record *record)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return REFUSE("cannot read the ceilings in %s: %s", path, strerror(errno));
    json_t *root = load(file);
    fclose(file);
    const bool parsed = root && parse_document(root, machine, threads, record);
    json_decref(root);
    return parsed || REFUSE("cannot use the ceilings in %s: %s", path, error_sentence());
}

bool ceilings_record_write(FILE *stream, const char *machine, const struct ceilings_record *record)
{
    const struct ceilings *ceilings = &record->ceilings;
    json_t *flops = json_array(), *levels = json_array();
    for (size_t i = 0; i < ceilings->flop_count; i++) {
        const struct flop_ceiling *width = &ceilings->flops[i];
        append(&flops, json_pack("{sI sf sf sf sf}", "bits", (json_int_t)width->bits, "single",
                                 width->in_single, "double", width->in_double, "fma_single",
                                 width->fma_in_single, "fma_double", width->fma_in_double));
    }
    for (size_t i = 0; i < ceilings->level_count; i++) {
        const struct bandwidth_ceiling *level = &ceilings->levels[i];
        append(&levels, json_pack("{ss sI sI sf}", "name", level->name, "reported_bytes",
                                  (json_int_t)level->reported_bytes, "found_bytes",
                                  (json_int_t)level->found_bytes, "bytes_per_second",
                                  level->bytes_per_second));
    }
    return print_json(stream,
                      json_pack("{si ss s[{sI sI sb sI so so}]}", "format", FORMAT, "machine",
                                machine, "ceilings", "threads", (json_int_t)ceilings->threads,
                                "measured", (json_int_t)ceilings->measured, "disturbed",
                                ceilings->was_disturbed, "disturbed_attempts",
                                (json_int_t)record->disturbed_attempts, "flops", flops, "levels",
                                levels),
                      JSON_INDENT(2));
}
