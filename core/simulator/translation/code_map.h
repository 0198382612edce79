/* Which memory holds code, and of what sort. The code cache's lock guards it. */
#ifndef SIMULATOR_TRANSLATION_CODE_MAP_H
#define SIMULATOR_TRANSLATION_CODE_MAP_H

#include "simulator/support/ranges.h"

extern struct code_map {
    struct ranges executable;
    struct ranges writable; /* of that which is executable */
    struct ranges shared;   /* and so writable by others, whether it is executable yet or not */
    struct ranges library;  /* Papillon's own code */
    struct ranges reserved; /* the translated code and its table, which lie among the program's */
    bool is_all_writable;   /* the program can write through /proc/self/mem */
} code_map;

#endif
