#include "sde/multiset.h"

#include <stdlib.h>
#include <string.h>

#include "sde/event.h"
#include "sde/locks.h"

struct element {
    struct element *next;
    uint64_t hash;
    size_t key_size;
    size_t size;
    uint32_t type_id;
    uint32_t count;
    unsigned char bytes[];
};

struct multiset {
    bool is_open;
    unsigned bucket_bits;
    size_t element_count;
    struct element **buckets; /* NULL before the first element */
};

struct multiset *multiset_create(void)
{
    return calloc(1, sizeof(struct multiset));
}

static size_t bucket_count(const struct multiset *set)
{
    return set->buckets ? (size_t)1 << set->bucket_bits : 0;
}

static void empty(struct multiset *set)
{
    for (size_t i = 0; i < bucket_count(set); i++) {
        for (struct element *element; (element = set->buckets[i]); free(element))
            set->buckets[i] = element->next;
    }
    free(set->buckets);
    *set = (struct multiset){0};
}

void multiset_open(struct multiset *set)
{
    contents_lock(set);
    empty(set);
    set->is_open = true;
    contents_unlock(set);
}

void multiset_close(struct multiset *set, bool keeps_elements)
{
    contents_lock(set);
    set->is_open = false;
    if (!keeps_elements)
        empty(set);
    contents_unlock(set);
}

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * GOLDEN_RATIO;
    return hash ^ hash >> 32;
}

static uint64_t hash_of(const struct multiset_key *key)
{
    const unsigned char *bytes = key->bytes;
    uint64_t hash = mix(0, key->type_id);
    size_t done = 0;
    for (uint32_t word; key->size - done >= sizeof word; done += sizeof word) {
        memcpy(&word, bytes + done, sizeof word);
        hash = mix(hash, word);
    }
    for (; done < key->size; done++)
        hash = mix(hash, bytes[done]);
    return hash;
}

/* The link that leads to the key's element, or the one at the end of its bucket. */
static struct element **link_to(const struct multiset *set, const struct multiset_key *key,
                                uint64_t hash)
{
    struct element **link = &set->buckets[spread(hash, set->bucket_bits)];
    for (const struct element *each; (each = *link); link = &(*link)->next)
        if (each->hash == hash && each->type_id == key->type_id && each->key_size == key->size &&
            memcmp(each->bytes, key->bytes, key->size) == 0)
            break;
    return link;
}

static bool grow(struct multiset *set)
{
    const unsigned bits = set->buckets ? set->bucket_bits + 1 : 4;
    struct element **buckets = calloc((size_t)1 << bits, sizeof(struct element *));
    if (!buckets)
        return false;
    for (size_t i = 0; i < bucket_count(set); i++) {
        for (struct element *element; (element = set->buckets[i]);) {
            struct element **bucket = &buckets[spread(element->hash, bits)];
            set->buckets[i] = element->next;
            element->next = *bucket;
            *bucket = element;
        }
    }
    free(set->buckets);
    set->buckets = buckets;
    set->bucket_bits = bits;
    return true;
}

static int refuse_closed(void)
{
    return REFUSE(SDE_EINVAL, "The counting set has been unregistered.");
}

static int insert(struct multiset *set, const struct multiset_key *key, size_t size)
{
    if (!set->is_open)
        return refuse_closed();
    if (set->element_count == bucket_count(set) && !grow(set))
        return REFUSE_NO_MEMORY();
    const uint64_t hash = hash_of(key);
    struct element **link = link_to(set, key, hash);
    if (*link && (*link)->count == UINT32_MAX)
        return REFUSE(SDE_EMISC, "An element's count would exceed 32 bits.");
    if (!*link) {
        struct element *element = size < PTRDIFF_MAX ? malloc(sizeof *element + size) : NULL;
        if (!element)
            return REFUSE_NO_MEMORY();
        *element = (struct element){NULL, hash, key->size, size, key->type_id, 0};
        memcpy(element->bytes, key->bytes, size);
        *link = element;
        set->element_count++;
    }
    (*link)->count++;
    return SDE_OK;
}

int multiset_insert(struct multiset *set, const struct multiset_key *key, size_t element_size)
{
    contents_lock(set);
    const int result = insert(set, key, element_size);
    contents_unlock(set);
    return result;
}

static int take_out(struct multiset *set, const struct multiset_key *key)
{
    if (!set->is_open)
        return refuse_closed();
    struct element **link = set->buckets ? link_to(set, key, hash_of(key)) : NULL;
    struct element *element = link ? *link : NULL;
    /* As in PAPI: a tracker of allocations sees some freed that it never saw made. */
    if (!element)
        return REFUSE(SDE_OK, "The element to remove is not in the counting set.");
    if (--element->count == 0) {
        *link = element->next;
        set->element_count--;
        free(element);
    }
    return SDE_OK;
}

int multiset_remove(struct multiset *set, const struct multiset_key *key)
{
    contents_lock(set);
    const int result = take_out(set, key);
    contents_unlock(set);
    return result;
}

static bool prepend(cset_list_object_t **list, const struct element *element)
{
    cset_list_object_t *object = malloc(sizeof *object);
    if (!object)
        return false;
    *object = (cset_list_object_t){element->count, element->type_id, element->size,
                                   malloc(element->size), *list};
    *list = object;
    if (object->ptr)
        memcpy(object->ptr, element->bytes, element->size);
    return object->ptr != NULL;
}

cset_list_object_t *multiset_copy(struct multiset *set)
{
    cset_list_object_t *list = NULL;
    bool is_whole = true;
    contents_lock(set);
    for (size_t i = 0; i < bucket_count(set); i++)
        for (const struct element *each = set->buckets[i]; each && is_whole; each = each->next)
            is_whole = prepend(&list, each);
    contents_unlock(set);
    for (cset_list_object_t *object; !is_whole && (object = list); free(object)) {
        list = object->next;
        free(object->ptr);
    }
    return list;
}
