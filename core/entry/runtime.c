#include "entry/runtime.h"

#include <stdatomic.h>
#include <stddef.h>

#include "system/objects.h"
#include "system/pinning.h"

#define NOTE_NAME "Papillon"

/* NULL unless this copy is the runtime. */
__attribute__((used, visibility("hidden"))) function_finder *_Atomic published_finder;

OBJECT_NOTE(NOTE_NAME, published_finder);

static int find_in(struct dl_phdr_info *object, size_t size, void *result)
{
    (void)size;
    function_finder *_Atomic *published = object_noted(object, NOTE_NAME);
    if (!published)
        return 0;
    function_finder **finder = result;
    return (*finder = *published) != NULL;
}

function_finder *runtime_find(void)
{
    function_finder *finder = NULL;
    dl_iterate_phdr(find_in, &finder);
    return finder;
}

void runtime_become(function_finder *finder)
{
    published_finder = finder;
}

void runtime_stay_loaded(void)
{
    pin_object_at((uintptr_t)&published_finder);
}
