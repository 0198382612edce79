/* Work whose counts are known by construction. */
#ifndef SUPPORT_WORKLOADS_H
#define SUPPORT_WORKLOADS_H

#include <stdint.h>

enum {
    WATCHED_WORDS = 8,
    BREAKPOINT_REGISTERS = 4, /* on x86, and for data on the usual Arm cores */
};

/* Exactly this many minor page faults in user mode. */
void fault_pages(int count);

/* Exactly this many instructions, an even number, plus a constant few. Half are branches. */
void run_instructions(uint64_t count);

/* The name of a breakpoint event that counts the writes of write_word. */
const char *word_event(int word);
void write_word(int word, int times);

#endif
