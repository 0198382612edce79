#include "cli/commands/roofline/results.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/support/basics.h"

bool roofline_add_kernel(struct roofline *roofline, const struct kernel *kernel)
{
    if (!RESERVE(roofline->kernels, roofline->kernel_capacity, roofline->kernel_count + 1))
        return false;
    struct kernel *added = &roofline->kernels[roofline->kernel_count++];
    *added = *kernel;
    added->name = added->path = added->file = NULL;
    return copy_text(&added->name, kernel->name) &&
           (!kernel->path || copy_text(&added->path, kernel->path)) &&
           (!kernel->file || copy_text(&added->file, kernel->file));
}

bool roofline_warn(struct roofline *roofline, const char *format, ...)
{
    if (!RESERVE(roofline->warnings, roofline->warning_capacity, roofline->warning_count + 1))
        return false;
    char *sentence;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&sentence, format, arguments);
    va_end(arguments);
    if (length < 0)
        return REFUSE_NO_MEMORY();
    for (size_t i = 0; i < roofline->warning_count; i++) {
        if (strcmp(roofline->warnings[i], sentence) == 0) {
            free(sentence);
            return true;
        }
    }
    roofline->warnings[roofline->warning_count++] = sentence;
    return true;
}

void roofline_free(struct roofline *roofline)
{
    for (size_t i = 0; i < roofline->kernel_count; i++) {
        free(roofline->kernels[i].name);
        free(roofline->kernels[i].path);
        free(roofline->kernels[i].file);
    }
    for (size_t i = 0; i < roofline->warning_count; i++)
        free(roofline->warnings[i]);
    free(roofline->kernels);
    free(roofline->warnings);
}
