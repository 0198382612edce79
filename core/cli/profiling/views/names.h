/* The names of functions, lines and objects: how sentences give them, and what they tell. */
#ifndef CLI_PROFILING_VIEWS_NAMES_H
#define CLI_PROFILING_VIEWS_NAMES_H

#include "cli/profiling/code_profile.h"

enum { PLACE_TEXT_SIZE = 128, BRIEF_NAME_SIZE = 128 };

/* The last part of a path. */
const char *file_name_of(const char *path);
/* These return the text. The first is "solver.c:12", or else an address. */
const char *format_line(char text[PLACE_TEXT_SIZE], const struct code_line *line);
/* A long name loses its template arguments and its parameters, and then its end. */
const char *format_brief_name(char text[BRIEF_NAME_SIZE], const char *name);

/* A function may have a file without them. */
bool has_source_lines(const struct code_function *function);

/* The beginnings are separated by spaces. */
bool name_begins_with_one_of(const char *name, const char *beginnings);

#endif
