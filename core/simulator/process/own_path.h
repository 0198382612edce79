/* /proc/self/exe names the engine. The program gets its own file there. */
#ifndef SIMULATOR_PROCESS_OWN_PATH_H
#define SIMULATOR_PROCESS_OWN_PATH_H

#include <stdbool.h>
#include <stdint.h>

/* Takes the program's open file. */
void own_path_initialise(int file);
const char *engine_path(void);
const char *own_path(void);
/* For that link, the program's file, or "" if another has its name now. Otherwise the path. */
const char *own_path_resolve(const char *path);

/* As readlink and readlinkat. */
int64_t own_path_read_link(int64_t number, const uint64_t arguments[6]);
/* Whether another system call takes a path that may be that link. */
bool own_path_concerns(int64_t number);
/* Takes the result of such a call, and returns it or makes the call again with the right path. */
int64_t own_path_correct(int64_t number, const uint64_t arguments[6], int64_t result);

#endif
