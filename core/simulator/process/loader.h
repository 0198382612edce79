/* Does for the program what the kernel did for the engine: maps it, and lays out its stack. */
#ifndef SIMULATOR_PROCESS_LOADER_H
#define SIMULATOR_PROCESS_LOADER_H

#include <elf.h>

#include "simulator/process/settings.h"

/* What the kernel put on the stack. */
struct start {
    char **arguments;
    char **environment;
    const Elf64_auxv_t *auxiliary;
};

/* Sets the context's pc and stack pointer. It must not run on the kernel's stack, which it takes.
 */
void load_program(const struct settings *settings, const struct start *start,
                  struct context *context);

#endif
