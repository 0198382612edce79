/* Finds the program that an exec would run, through any scripts, with the kernel's errors. */
#ifndef SIMULATOR_PROCESS_PROGRAM_H
#define SIMULATOR_PROCESS_PROGRAM_H

#include <stddef.h>
#include <stdint.h>

enum { MAX_SCRIPTS = 5, SCRIPT_LINE_BYTES = 256 };

/* The error for a program that the kernel would run and the engine cannot. A message says why. */
enum { PROGRAM_REFUSED = -1 /* EPERM */ };

struct program {
    int file;
    /* What the first lines of scripts put before the script's name, from the last word back. */
    size_t word_count;
    const char *words[2 * MAX_SCRIPTS];
    char lines[MAX_SCRIPTS][SCRIPT_LINE_BYTES];
};

/* Takes the flags of execveat. Returns 0, with the file open, or the error's number negated. */
int64_t program_open(struct program *program, const char *path, uint64_t flags);

#endif
