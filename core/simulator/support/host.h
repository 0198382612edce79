/* The engine's own thread-local storage, which Zydis and printf need, and its messages. */
#ifndef SIMULATOR_SUPPORT_HOST_H
#define SIMULATOR_SUPPORT_HOST_H

#include <limits.h>
#include <stddef.h>
#include <stdint.h>

void host_initialise(void);

/* Lends the calling thread that storage. Returns what host_leave needs. */
uint64_t host_enter(void);
void host_leave(uint64_t thread_pointer);

/* As snprintf. */
__attribute__((format(printf, 3, 4))) void host_format(char *text, size_t size, const char *format,
                                                       ...);
/* Prints a sentence on stderr. */
__attribute__((format(printf, 1, 2))) void complain(const char *format, ...);
/* Prints one, and ends the process. */
__attribute__((format(printf, 1, 2))) _Noreturn void refuse(const char *format, ...);

/* Finds the path of an open file. The buffer must hold only zeros so far. */
void path_of_file(int64_t file, char path[PATH_MAX]);

void complain_of_memory(void);
/* As memory_reserve, but refuses to go on without. */
void *memory_insist(size_t size);

#endif
