/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds an instruction's memory accesses in the intermediate code. */
#ifndef SIMULATOR_ACCESSES_H
#define SIMULATOR_ACCESSES_H

#include "simulator/protocol.h"
#include "simulator/valgrind_api.h"

/* No instruction makes more, once its pieces are joined, than a masked move or a gather. */
enum { MAX_ACCESSES = 32 };

struct access {
    enum sim_access kind;
    IRExpr *address;
    IRExpr *guard; /* NULL if it always happens */
    uint64_t size;
    /* The address as a sum, by which accesses are compared. */
    IRTemp base; /* IRTemp_INVALID for a constant address */
    uint64_t offset;
};

struct accesses {
    struct access list[MAX_ACCESSES];
    int count;
};

/* Adds what this statement of the block does. The pieces of one operand become one access. */
void accesses_note(struct accesses *accesses, const IRSB *block, int statement);
/* Whether an earlier access in the list has just used the same bytes. */
bool accesses_repeats(const struct accesses *accesses, int index);

#endif
