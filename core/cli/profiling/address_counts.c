#include "cli/profiling/address_counts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/support/basics.h"
#include "system/launcher.h"

bool address_counts_add_event(struct address_counts *counts, const char *name)
{
    if (counts->event_count == MAX_PROFILED_EVENTS)
        return REFUSE("a profile has at most %d events.", MAX_PROFILED_EVENTS);
    struct profiled_event *event = &counts->events[counts->event_count];
    if (!copy_text(&event->name, name))
        return false;
    descriptor_look_up(&event->descriptor, name);
    event->coverage = 1;
    counts->event_count++;
    return true;
}

bool address_counts_add_process(struct address_counts *counts, const char *name, int32_t pid,
                                uint32_t *process)
{
    if (!RESERVE(counts->processes, counts->process_capacity, counts->process_count + 1))
        return false;
    struct profiled_process *added = &counts->processes[counts->process_count];
    *added = (struct profiled_process){.pid = pid, .rank = NO_RANK};
    if (!copy_text(&added->name, name))
        return false;
    *process = (uint32_t)counts->process_count++;
    return true;
}

static bool is_same_time(struct timespec one, struct timespec other)
{
    return one.tv_sec == other.tv_sec && one.tv_nsec == other.tv_nsec;
}

static bool is_same_object(const struct code_object *one, const struct code_object *other)
{
    return one->kind == other->kind && one->inode == other->inode && one->pid == other->pid &&
           is_same_time(one->modified, other->modified) &&
           one->build_id_size == other->build_id_size &&
           memcmp(one->build_id, other->build_id, one->build_id_size) == 0 &&
           strcmp(one->path, other->path) == 0;
}

bool address_counts_find_object(struct address_counts *counts, const struct code_object *wanted,
                                uint32_t *object)
{
    for (*object = 0; *object < counts->object_count; ++*object)
        if (is_same_object(&counts->objects[*object], wanted))
            return true;
    char *path;
    if (!RESERVE(counts->objects, counts->object_capacity, counts->object_count + 1) ||
        !copy_text(&path, wanted->path))
        return false;
    counts->objects[*object] = *wanted;
    counts->objects[counts->object_count++].path = path;
    return true;
}

void address_counts_mark_rewritten(struct address_counts *counts)
{
    for (size_t i = 0; i < counts->object_count; i++) {
        struct code_object *object = &counts->objects[i];
        struct stat status;
        if (object->kind == OBJECT_FILE && stat(object->path, &status) == 0 &&
            !is_same_time(object->modified, status.st_mtim))
            object->inode = INODE_OF_NO_FILE;
    }
}

static bool is_same_site(const struct site *one, const struct site *other)
{
    return one->offset == other->offset && one->object == other->object &&
           one->precision == other->precision && one->width == other->width;
}

/* Neighbouring sites get neighbouring slots, since they mostly come one after another. */
static uint32_t *slot_of(const struct address_counts *counts, const struct site *site)
{
    const uint64_t hash =
        ((site->offset >> 12 ^ (uint64_t)site->object << 40) * UINT64_C(0x9e3779b97f4a7c15) >> 32) +
        (site->offset >> 2);
    return &counts->site_slots[hash & (counts->slot_count - 1)];
}

static void link_site(struct address_counts *counts, uint32_t site)
{
    uint32_t *slot = slot_of(counts, &counts->sites[site]);
    counts->sites[site].next_in_slot = *slot;
    *slot = site + 1;
}

static bool keep_chains_short(struct address_counts *counts)
{
    enum { FIRST_SLOT_COUNT = 4096, GROWTH = 8 };
    if (counts->site_count < counts->slot_count)
        return true;
    const size_t count = counts->slot_count ? GROWTH * counts->slot_count : FIRST_SLOT_COUNT;
    uint32_t *slots = calloc(count, sizeof *slots);
    if (!slots)
        return REFUSE_NO_MEMORY();
    free(counts->site_slots);
    counts->site_slots = slots;
    counts->slot_count = count;
    for (uint32_t site = 0; site < counts->site_count; site++)
        link_site(counts, site);
    return true;
}

bool address_counts_find_site(struct address_counts *counts, struct site wanted, uint32_t *site)
{
    if (!keep_chains_short(counts))
        return false;
    for (uint32_t next = *slot_of(counts, &wanted); next;
         next = counts->sites[*site].next_in_slot) {
        *site = next - 1;
        if (is_same_site(&counts->sites[*site], &wanted))
            return true;
    }
    const size_t count = counts->site_count + 1;
    if (!RESERVE(counts->sites, counts->site_capacity, count) ||
        !RESERVE(counts->values, counts->value_capacity, count * counts->event_count))
        return false;
    wanted.flops = 0;
    *site = (uint32_t)counts->site_count++;
    counts->sites[*site] = wanted;
    link_site(counts, *site);
    return true;
}

void address_counts_free(struct address_counts *counts)
{
    for (size_t i = 0; i < counts->event_count; i++) {
        free(counts->events[i].name);
        free(counts->events[i].cause);
    }
    for (size_t i = 0; i < counts->object_count; i++)
        free((char *)counts->objects[i].path);
    for (size_t i = 0; i < counts->process_count; i++)
        free(counts->processes[i].name);
    free(counts->objects);
    free(counts->sites);
    free(counts->values);
    free(counts->site_slots);
    free(counts->processes);
    texts_free(&counts->warnings);
    *counts = (struct address_counts){0};
}
