/* Lets a program that does not link PAPI run with an overflow set, if OVERFLOW_LIBRARY is set. */
#ifndef DIFFERENTIAL_OVERFLOWING_H
#define DIFFERENTIAL_OVERFLOWING_H

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

typedef void overflow_starter(int threshold);

/* Returns the function that starts the calling thread's overflows, or NULL if none are wanted. */
static inline overflow_starter *load_overflow_starter(void)
{
    const char *path = getenv("OVERFLOW_LIBRARY");
    if (!path)
        return NULL;
    void *library = dlopen(path, RTLD_NOW);
    if (!library) {
        fprintf(stderr, "%s\n", dlerror());
        exit(EXIT_FAILURE);
    }
    unsetenv("OVERFLOW_LIBRARY");
    return (overflow_starter *)dlsym(library, "start_overflows");
}

#endif
