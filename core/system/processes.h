/* What /proc tells of any process. */
#ifndef SYSTEM_PROCESSES_H
#define SYSTEM_PROCESSES_H

#include <stddef.h>
#include <sys/types.h>

/* The fields of /proc/PID/stat, as proc(5) numbers them. */
enum process_field {
    PROCESS_PARENT = 4,
    PROCESS_TERMINAL = 7,
    PROCESS_FLAGS = 9,
    PROCESS_START = 22
};

/* 0 if it cannot be read. */
long long process_field(pid_t pid, enum process_field field);

/* The arguments, with spaces between them. */
void process_command(pid_t pid, char *command, size_t size);

#endif
