/* Builds text in a buffer or a file. Nothing here locks or allocates, so a signal handler may. */
#ifndef REGIONS_OUTPUT_H
#define REGIONS_OUTPUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct output {
    char *text; /* always terminated */
    size_t size;
    size_t used;
    int fd;    /* takes the text whenever the buffer is full; -1 if there is none */
    int error; /* the first errno */
};

struct output output_to_file(int fd, char *buffer, size_t size);
/* What does not fit is cut off, with the error ENAMETOOLONG. */
struct output output_to_text(char *text, size_t size);
/* Returns the first errno, or 0. */
int output_flush(struct output *output);

void output_bytes(struct output *output, const char *bytes, size_t length);
void output_text(struct output *output, const char *text);
/* Zeros in front make up the width. */
void output_digits(struct output *output, uint64_t number, unsigned base, size_t width);
void output_number(struct output *output, int64_t number);
/* A finite number, with the 17 digits from which strtod gets it back. */
void output_real(struct output *output, double number);
/* A JSON string. A byte that is not UTF-8 becomes the four characters \xNN. */
void output_string(struct output *output, const char *text);
/* The text, and then the number. */
void output_after(struct output *output, const char *text, int64_t number);
/* UTC. Each of the pattern's six "%" takes the next of year, month, day, hour, minute, second. */
void output_time(struct output *output, uint64_t seconds, const char *pattern);

/* A JSON array or object, whose members need commas between them. */
struct output_list {
    struct output *output;
    bool has_member;
};

/* The text ends with the opening bracket. */
struct output_list output_open(struct output *output, const char *text);
void output_item(struct output_list *list, const char *text);
/* The caller then puts the value. */
void output_key(struct output_list *list, const char *key);

#endif
