#include "sde/event.h"

#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "system/text.h"

enum { BUCKETS = 2048 };

/* A reader may still have an earlier one. */
struct description {
    struct description *earlier;
    char text[];
};

static _Atomic(struct sde_event *) buckets[BUCKETS];
static _Atomic(struct sde_event *) first;
static struct sde_event *last;
static _Atomic uint64_t changes;

/* The same for a name in any letter case. */
static _Atomic(struct sde_event *) *bucket_of(const char *name)
{
    const unsigned case_bit = 'a' - 'A';
    unsigned hash = 0;
    for (; *name; name++)
        hash = hash * 33 + ((unsigned char)*name | case_bit);
    return &buckets[hash % BUCKETS];
}

uint64_t events_count_changes(void)
{
    return changes;
}

bool event_is_registered(struct sde_event *event)
{
    const struct meaning *meaning = event_hold(event);
    const bool is_registered = meaning->traits & SDE_REGISTERED;
    event_let_go(event, meaning);
    return is_registered;
}

struct sde_event *events_find(const char *name, bool any_case)
{
    struct sde_event *similar = NULL;
    for (struct sde_event *event = *bucket_of(name); event; event = event->next_in_bucket) {
        if (strcmp(event->name, name) == 0)
            return event;
        if (any_case && text_compare(event->name, name) == 0 && event_is_registered(event))
            similar = event;
    }
    return similar;
}

struct sde_event *events_next(const struct sde_event *event)
{
    return event ? event->next : first;
}

struct sde_event *events_find_or_add(const char *name)
{
    struct sde_event *event = events_find(name, false);
    if (event)
        return event;
    const size_t name_size = strlen(name) + 1;
    void *room;
    if (posix_memalign(&room, _Alignof(struct sde_event), sizeof *event + name_size) != 0)
        return NULL;
    event = memset(room, 0, sizeof *event);
    memcpy(event->name, name, name_size);
    event->mark = MARK_OF_EVENT;
    event->next_in_bucket = *bucket_of(name);
    *bucket_of(name) = event;
    *(last ? &last->next : &first) = event;
    return last = event;
}

void event_change(struct sde_event *event, const struct meaning *meaning)
{
    enum { PAUSE_NANOSECONDS = 1000 };
    const unsigned earlier = event->current;
    event->meanings[!earlier] = *meaning;
    event->current = !earlier;
    changes++;
    /* By system call, since the C library's function could cancel the thread with its lock held. */
    while (event->readers[earlier] > 0)
        syscall(SYS_nanosleep, &(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL);
}

const char *event_description(const struct sde_event *event)
{
    const struct description *description = event->description;
    return description ? description->text : event->name;
}

int event_describe(struct sde_event *event, const char *text)
{
    if (strcmp(text, event_description(event)) == 0)
        return SDE_OK;
    const size_t size = strlen(text) + 1;
    struct description *description = malloc(sizeof *description + size);
    if (!description)
        return REFUSE_NO_MEMORY();
    description->earlier = event->description;
    memcpy(description->text, text, size);
    event->description = description;
    changes++;
    return SDE_OK;
}

void events_forget_readers(void)
{
    /* Looking first keeps the pages shared with the parent. */
    for (struct sde_event *event = first; event; event = event->next)
        if (event->readers[0] || event->readers[1])
            event->readers[0] = event->readers[1] = 0;
}
