/*
 * Fuzzes region files through to each format of papi report, through papi diff and through
 * papi_hl_output_writer. An input is reported alone, and together with a sound file.
 */
#include <locale.h>
#include <math.h>

#include "cli/commands/diff/comparison.h"
#include "cli/commands/output_writer/detail.h"
#include "cli/commands/output_writer/notation.h"
#include "cli/commands/output_writer/python_style.h"
#include "cli/commands/output_writer/summary.h"
#include "cli/commands/report/formats.h"
#include "cli/metrics/lookup.h"
#include "cli/model/flat.h"
#include "cli/readers/profile_parser.h"
#include "fuzzing.h"
#include "system/lines.h"

static struct metric_group *groups;
static char *sound_text;
static size_t sound_length;
static struct collection sound;

static void add(struct collection *collection, struct profile *profile, ino_t inode)
{
    REQUIRE(collection_add(collection, "input", (struct file_identity){.inode = inode}, profile));
}

/* Parsed anew each time, since a job takes out the events that clash with its own. */
static void add_sound_file(struct collection *collection, ino_t inode)
{
    struct profile profile = {0};
    REQUIRE(profile_parse(&profile, sound_text, sound_length));
    add(collection, &profile, inode);
    profile_free(&profile);
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    (void)argc, (void)argv;
    setlocale(LC_CTYPE, "C.UTF-8");
    REQUIRE(metric_groups_add_built_in(&groups) &&
            lines_load(SOUND_FILE, &sound_text, &sound_length) == 0);
    add_sound_file(&sound, 0);
    return 0;
}

/* Returns a new string, which is safe on a terminal. */
static char *written(bool (*write)(FILE *, const struct report *), const struct report *report)
{
    char *text;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    REQUIRE(write(stream, report) && fclose(stream) == 0);
    REQUIRE(length > 0 && strlen(text) == length && !strpbrk(text, "\a\b\r\x1b\x7f"));
    return text;
}

static void check_json(const char *text)
{
    json_t *document = json_loads(text, JSON_REJECT_DUPLICATES, NULL);
    REQUIRE(json_is_object(document));
    json_decref(document);
}

static void check_rows_are_equally_wide(const char *csv)
{
    size_t wanted = 0, commas = 0;
    for (bool is_quoted = false; *csv; csv++) {
        is_quoted ^= *csv == '"';
        commas += *csv == ',' && !is_quoted;
        if (*csv == '\n') {
            wanted = wanted ? wanted : commas;
            REQUIRE(!is_quoted && commas == wanted);
            commas = 0;
        }
    }
}

/* The data must parse, and run up to the end of its element, with no tag before that. */
static void check_page(const char *html)
{
    static const char opening[] = "type=\"application/json\">";
    const char *data = strstr(html, opening);
    REQUIRE(data);
    data += strlen(opening);
    REQUIRE(strchr(data, '<') == strstr(data, "</script>"));
    char *element = strndup(data, strcspn(data, "<"));
    check_json(element);
    free(element);
}

static void check_report(const struct collection *collection, bool are_groups_named)
{
    const struct job *job = collection->jobs;
    const struct report report = {collection, groups, are_groups_named,
                                  are_groups_named ? job->quantities[job->quantity_count - 1].name
                                                   : NULL};
    char *texts[] = {written(write_json, &report), written(write_csv, &report),
                     written(write_html, &report), written(write_text, &report)};
    check_json(texts[0]);
    check_rows_are_equally_wide(texts[1]);
    check_page(texts[2]);
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        free(texts[i]);
}

static void check_diff(const struct job *old, const struct job *new, long double percent)
{
    struct request request = EMPTY_REQUEST;
    request.percent.general = percent;
    struct comparison comparison = {.jobs = {old, new}, .request = &request};
    if (SUCCEEDS(true, comparison_build(&comparison))) {
        char *text;
        size_t length;
        FILE *stream = open_memstream(&text, &length);
        REQUIRE(comparison_write_text(stream, &comparison) &&
                comparison_write_json(stream, &comparison) && fclose(stream) == 0);
        free(text);
        REQUIRE(old != new || comparison_count(&comparison, VERDICT_REGRESSION) == 0);
    }
    comparison_free(&comparison);
}

/* Takes the document over. Its text must give it again. */
static void check_python_style(json_t *document)
{
    char *text;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    REQUIRE(dump_python_style(stream, document) && fclose(stream) == 0);
    json_t *parsed = json_loads(text, JSON_REJECT_DUPLICATES, NULL);
    REQUIRE(json_equal(parsed, document) && !strpbrk(text, "\a\b\r\x1b\x7f"));
    json_decref(parsed);
    json_decref(document);
    free(text);
}

static void check_writer(const char *text, size_t length)
{
    struct rank_file file = {0};
    if (SUCCEEDS(true, document_parse(&file.document, text, length) && rank_file_index(&file))) {
        struct summary summary = {0};
        REQUIRE(summary_add(&summary, &file));
        check_python_style(length % 2 ? summary_as_json(&summary)
                                      : derive_summary(summary_as_json(&summary)));
        check_python_style(detail_as_json(&file, length % 2));
        summary_free(&summary);
    }
    rank_file_free(&file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check_writer((const char *)data, size);
    struct profile profile = {0};
    const bool is_flat = size / 4 % 2;
    if (SUCCEEDS(true, profile_parse(&profile, (const char *)data, size)) &&
        (!is_flat || profile.has_functions || SUCCEEDS(true, profile_flatten(&profile)))) {
        /* One of upstream's files gets its job from its folder. */
        if (!profile.origin.job_id)
            profile.origin.job_id = strdup(sound.jobs->id);
        struct collection collection = {
            .keeps_each_process = true, .is_flat = is_flat, .takes_functions = true};
        add(&collection, &profile, 1);
        check_diff(sound.jobs, collection.jobs, NAN);
        check_diff(collection.jobs, sound.jobs, 5);
        check_diff(collection.jobs, collection.jobs, 0);
        /* The length picks a way, since each takes far longer than the reading. */
        if (!profile.has_functions) {
            if (is_flat)
                REQUIRE(job_sort_by_share(collection.jobs, WALL_TIME));
            else if (size % 2)
                add_sound_file(&collection, 2);
            check_report(&collection, size / 2 % 2);
        }
        collection_free(&collection);
    }
    profile_free(&profile);
    return 0;
}
