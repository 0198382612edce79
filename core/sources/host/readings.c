#include "sources/host/readings.h"

#include <errno.h>
#include <string.h>

#include "sources/host/rows.h"
#include "system/error.h"
#include "system/files.h"

struct word {
    struct word *next; /* in the same file */
    const struct host_counter *counter;
    const struct host_place *place; /* one of the counter's two */
    uint16_t index;                 /* of the counter */
    bool is_found;
};

struct file {
    struct kept_fd fd;
    uint64_t identity; /* which it had when it was opened, or 0 if it is missing */
    struct word *words;
    struct word *last_word;
};

struct readings {
    struct rows rows;
    uint32_t file_count;
    uint32_t word_count;
    struct file *files;
    struct word words[];
};

static const struct host_failure no_failure;

static bool is_identity(const struct word *word)
{
    return word->place == &word->counter->identity;
}

static void add_word(struct readings *readings, struct word wanted)
{
    struct word *word = &readings->words[readings->word_count++];
    *word = wanted;
    for (struct file *file = readings->files; file < readings->files + readings->file_count; file++)
        if (strcmp(file->words->place->path, word->place->path) == 0) {
            file->last_word = file->last_word->next = word;
            return;
        }
    readings->files[readings->file_count++] =
        (struct file){.fd.number = -1, .words = word, .last_word = word};
}

struct readings *readings_create(const struct request *request)
{
    const size_t room = 2 * (size_t)request->count;
    struct readings *readings =
        calloc(1, sizeof *readings + room * (sizeof(struct word) + sizeof(struct file)));
    if (!readings)
        return NULL;
    readings->files = (struct file *)&readings->words[room];
    /* An identity is read after its value, so that it vouches for that. */
    for (uint32_t i = 0; i < request->count; i++) {
        const struct host_counter *counter = request->counters[i].encoding;
        struct word word = {.counter = counter, .place = &counter->value, .index = (uint16_t)i};
        add_word(readings, word);
        word.place = &counter->identity;
        if (word.place->path[0])
            add_word(readings, word);
    }
    return readings;
}

static void close_files(struct readings *readings)
{
    for (uint32_t i = 0; i < readings->file_count; i++)
        fd_close_file(&readings->files[i].fd);
}

void readings_destroy(struct readings *readings)
{
    close_files(readings);
    free(readings);
}

static struct host_failure fault_at(const struct word *word, enum host_fault fault)
{
    return (struct host_failure){.fault = (uint16_t)fault, .counter = word->index};
}

/* sysfs answers ENODEV for an open file whose device was removed. */
static struct host_failure error_at(const struct word *word, int error)
{
    error_note_shortage(error);
    struct host_failure failure = fault_at(word, error == ENODEV ? HOST_GONE : HOST_UNREADABLE);
    failure.error = error;
    return failure;
}

struct host_failure readings_open(struct readings *readings)
{
    close_files(readings);
    for (uint32_t i = 0; i < readings->file_count; i++) {
        struct file *file = &readings->files[i];
        const bool is_open = file_keep_open(&file->fd, "%s", file->words->place->path);
        if (!is_open && !(is_identity(file->words) && (errno == ENOENT || errno == EACCES)))
            return error_at(file->words, errno);
        file->identity = is_open ? file->fd.identity : 0;
    }
    return no_failure;
}

/* After the program closed it. The name may lead to another device or namespace by now. */
static struct host_failure reopen(struct file *file)
{
    if (!file_keep_open(&file->fd, "%s", file->words->place->path))
        return errno == ENOENT ? fault_at(file->words, HOST_GONE) : error_at(file->words, errno);
    return file->fd.identity == file->identity ? no_failure : fault_at(file->words, HOST_CLOSED);
}

/* FNV-1a. */
static uint64_t hash_of(struct span text)
{
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < text.length; i++)
        hash = (hash ^ (unsigned char)text.start[i]) * UINT64_C(0x100000001b3);
    return hash;
}

static bool parse(const struct word *word, struct span text, struct reading *reading)
{
    if (is_identity(word)) {
        reading->identity = hash_of(text);
        return true;
    }
    if (word->counter->behaviour == HOST_TEXT)
        return true;
    const bool is_negative = word->counter->behaviour == HOST_LEVEL && span_skip(&text, "-");
    if (!span_to_number(text, 10, &reading->value))
        return false;
    reading->value = is_negative ? -reading->value : reading->value;
    return true;
}

/* Stops after the last row that is needed. */
static struct host_failure read_words(const struct file *file, struct rows *rows,
                                      struct reading *taken)
{
    uint32_t missing = 0;
    struct word *cleared = file->words;
    do {
        cleared->is_found = false;
        missing++;
    } while ((cleared = cleared->next));
    rows_begin(rows, file->fd.number);
    for (struct span row; missing && rows_next(rows, &row);)
        for (struct word *word = file->words; word; word = word->next) {
            struct span rest = row;
            if (word->is_found || !row_skip_name(&rest, word->place->row))
                continue;
            if (!parse(word, row_word(rest, word->place->column), &taken[word->index]))
                return fault_at(word, HOST_MALFORMED);
            word->is_found = true;
            missing--;
        }
    if (rows->failure)
        return error_at(file->words, rows->failure);
    for (const struct word *word = file->words; missing && word; word = word->next)
        if (!word->is_found && !is_identity(word) && !word->counter->omits_zero)
            return fault_at(word, word->place->row[0] ? HOST_GONE : HOST_MALFORMED);
    return no_failure;
}

static struct host_failure read_file(struct file *file, struct rows *rows, struct reading *taken)
{
    struct host_failure failure = fd_file_is_ours(&file->fd) ? no_failure : reopen(file);
    if (failure.fault)
        return failure;
    failure = read_words(file, rows, taken);
    /* A row can slip between two reads of a long file, if one above it is removed just then. */
    return failure.fault == HOST_GONE ? read_words(file, rows, taken) : failure;
}

struct host_failure readings_take(struct readings *readings, struct reading *taken)
{
    for (uint32_t i = 0; i < readings->word_count; i++)
        taken[readings->words[i].index] = (struct reading){0, 0};
    struct host_failure failure = no_failure;
    for (uint32_t i = 0; i < readings->file_count && !failure.fault; i++)
        if (readings->files[i].identity)
            failure = read_file(&readings->files[i], &readings->rows, taken);
    return failure;
}
