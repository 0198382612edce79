/* A function without calls or data, so that it works in a library and as a copy anywhere. */
#ifndef SAMPLING_TOUCH_H
#define SAMPLING_TOUCH_H

#include <stddef.h>

#include "support/sanitizers.h"

typedef void toucher(volatile char *pages, size_t size, size_t page_size);

#define DEFINE_TOUCHER(name)                                                                       \
    UNSANITIZED __attribute__((noinline, no_stack_protector)) void name(                           \
        volatile char *pages, size_t size, size_t page_size)                                       \
    {                                                                                              \
        for (size_t offset = 0; offset < size; offset += page_size)                                \
            pages[offset] = 1;                                                                     \
    }

#endif
