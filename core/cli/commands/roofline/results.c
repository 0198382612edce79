#include "cli/commands/roofline/results.h"

#include <stdlib.h>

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

void roofline_free(struct roofline *roofline)
{
    for (size_t i = 0; i < roofline->kernel_count; i++) {
        free(roofline->kernels[i].name);
        free(roofline->kernels[i].path);
        free(roofline->kernels[i].file);
    }
    free(roofline->kernels);
    texts_free(&roofline->warnings);
}
