/* The contents of a counting set: a hash table of elements, each with a count. */
#ifndef SDE_MULTISET_H
#define SDE_MULTISET_H

#include "sde/contract.h"

struct multiset_key {
    const void *bytes;
    size_t size;
    uint32_t type_id;
};

/* It begins closed. Gives NULL if memory is short. */
struct multiset *multiset_create(void);
/* Empties it. */
void multiset_open(struct multiset *set);
void multiset_close(struct multiset *set, bool keeps_elements);

/* The element begins with its key. */
int multiset_insert(struct multiset *set, const struct multiset_key *key, size_t element_size);
int multiset_remove(struct multiset *set, const struct multiset_key *key);

/* From malloc, or NULL if the set is empty or memory is short. */
cset_list_object_t *multiset_copy(struct multiset *set);

#endif
