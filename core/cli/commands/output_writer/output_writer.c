/* papi_hl_output_writer: region files as the JSON of upstream's script of that name. */
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands/output_writer/detail.h"
#include "cli/commands/output_writer/notation.h"
#include "cli/commands/output_writer/python_style.h"
#include "cli/commands/output_writer/summary.h"
#include "cli/readers/inputs.h"
#include "cli/support/basics.h"
#include "cli/ui/command.h"
#include "cli/ui/json_values.h"

struct request {
    const char *source;
    bool is_detail, is_derived;
};

struct result {
    struct summary summary;
    json_t *ranks; /* for the detail */
    size_t files_read;
    bool has_warned;
};

static size_t length_without_extension(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && !strchr(dot, '/') ? (size_t)(dot - name) : strlen(name);
}

/* The number after the first "_" in the name, without any further "_". NULL if there is none. */
static json_t *rank_in_name(const char *name)
{
    const char *rank = strchr(name, '_');
    const size_t length = rank ? length_without_extension(++rank) : 0;
    if (length == 0 || length > NAME_MAX || strspn(rank, "0123456789_") < length)
        return NULL;
    char digits[NAME_MAX + 1] = "0";
    size_t count = 0;
    for (size_t i = 0; i < length; i++)
        if (rank[i] != '_' && (count || rank[i] != '0'))
            digits[count++] = rank[i];
    return json_string(digits);
}

/* A file that was named by itself goes by its path, as in upstream's script. */
static json_t *key_of_file(const struct request *request, const struct result *result,
                           const char *path)
{
    if (strcmp(path, request->source) == 0) {
        char *stem = strndup(path, length_without_extension(path));
        json_t *key = stem ? text_as_json(stem) : NULL;
        free(stem);
        return key;
    }
    const char *name = strrchr(path, '/') + 1;
    json_t *key = rank_in_name(name);
    if (!key)
        key = json_sprintf("%zu", result->files_read);
    if (!json_object_get(result->ranks, json_string_value(key)))
        return key;
    json_decref(key);
    return text_as_json(name);
}

static bool add_file(const struct request *request, struct result *result,
                     const struct rank_file *file, const char *path)
{
    if (file->pmu_warning && !result->has_warned) {
        complain("%s: %s", path, file->pmu_warning);
        result->has_warned = true;
    }
    if (!request->is_detail)
        return summary_add(&result->summary, file);
    json_t *key = key_of_file(request, result, path);
    put(&result->ranks, json_string_value(key), detail_as_json(file, request->is_derived));
    json_decref(key);
    return result->ranks || REFUSE_NO_MEMORY();
}

static int compare_paths(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

/* A bad file is named, and is no failure. */
static bool read_files(const struct request *request, struct result *result, struct inputs *inputs)
{
    qsort(inputs->paths, inputs->count, sizeof *inputs->paths, compare_paths);
    bool has_memory = true;
    for (size_t i = 0; has_memory && i < inputs->count; i++) {
        struct rank_file file = {0};
        if (rank_file_load(&file, inputs->paths[i])) {
            has_memory = add_file(request, result, &file, inputs->paths[i]);
            result->files_read++;
        } else {
            complain("left out %s: %s", inputs->paths[i], error_sentence());
        }
        rank_file_free(&file);
    }
    return has_memory &&
           (result->files_read > 0 ||
            REFUSE("there is nothing to write. Name a folder of region files with --source_dir, "
                   "or one with --source_file"));
}

static bool write_document(json_t *document, const char *path)
{
    if (!dump_python_style(stdout, document))
        return false;
    putchar('\n');
    FILE *stream = fopen(path, "we");
    if (!stream)
        return REFUSE("cannot write %s: %s", path, strerror(errno));
    const bool is_built = dump_python_style(stream, document);
    const bool has_failed = ferror(stream);
    if (fclose(stream) != 0 || has_failed)
        return REFUSE("cannot write %s: %s", path, strerror(errno));
    return is_built;
}

static bool write_result(const struct request *request, struct result *result)
{
    json_t *document = request->is_detail ? json_pack("{s:O}", "ranks", result->ranks)
                                          : summary_as_json(&result->summary);
    if (!request->is_detail && request->is_derived)
        document = derive_summary(document);
    const bool is_written =
        write_document(document, request->is_detail ? "papi.json" : "papi_sum.json");
    json_decref(document);
    return is_written;
}

static int convert(const struct request *request)
{
    struct inputs inputs = {0};
    struct result result = {.ranks = json_object()};
    bool is_done = inputs_add(&inputs, request->source) ||
                   complain("cannot read %s: %s", request->source, error_sentence());
    is_done =
        is_done && ((read_files(request, &result, &inputs) && write_result(request, &result)) ||
                    complain("%s", error_sentence()));
    const bool is_whole = is_done && result.files_read == inputs.count;
    summary_free(&result.summary);
    json_decref(result.ranks);
    inputs_free(&inputs);
    return is_whole ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int run(int argc, char **argv)
{
    enum { SOURCE = FIRST_LONG_OPTION, FORMAT, TYPE, NOTATION };
    static const struct option options[] = {{"source", required_argument, NULL, SOURCE},
                                            {"source_dir", required_argument, NULL, SOURCE},
                                            {"source_file", required_argument, NULL, SOURCE},
                                            {"format", required_argument, NULL, FORMAT},
                                            {"type", required_argument, NULL, TYPE},
                                            {"notation", required_argument, NULL, NOTATION},
                                            HELP_OPTION,
                                            {0}};
    struct request request = {.is_derived = true};
    for (int option; (option = command_option(argc, argv, "", options)) != -1;) {
        if (option == SOURCE && (request.source || !*optarg))
            command_refuse_usage("name one source, which is a folder or a file");
        if (option == SOURCE)
            request.source = optarg;
        else if (option == FORMAT)
            command_format(optarg, "json");
        else if (option == TYPE)
            request.is_detail = command_choice("--type", optarg, "summary detail");
        else
            request.is_derived = command_choice("--notation", optarg, "raw derived");
    }
    command_refuse_operands(argc, argv);
    if (!request.source)
        request.source = "papi_hl_output";
    return convert(&request);
}

const struct command papi_hl_output_writer = {
    .name = "papi_hl_output_writer",
    .help = "Usage: papi_hl_output_writer [OPTION...]\n"
            "\n"
            "Prints region files as one JSON document, and also writes that to papi_sum.json, or\n"
            "to papi.json for the detail. papi_hl_output_writer.py is another name of it.\n"
            "      --source_dir PATH   read this folder, instead of papi_hl_output\n"
            "      --source_file FILE  read only this file\n"
            "      --source PATH       either of them\n"
            "      --type NAME         summary or detail: add up the calls of each name, which is\n"
            "                          the default, or list every record\n"
            "      --notation NAME     derived or raw: give seconds, IPC and rates, which is the\n"
            "                          default, or the counts\n"
            "      --format json       the only format\n"
            "The exit status is 1 if a file had to be left out. `papi report` shows more.\n",
    .run = run,
};
