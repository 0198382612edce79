/* The system calls that change memory, and what each means for the code in it. */
#ifndef SIMULATOR_PROCESS_MAPPINGS_H
#define SIMULATOR_PROCESS_MAPPINGS_H

#include "simulator/support/ranges.h"

/* Takes mmap, munmap, mprotect, pkey_mprotect, mremap, madvise, shmat and shmdt. */
int64_t mappings_change(int64_t number, const uint64_t arguments[6]);
/* Notes memory that the kernel mapped for the engine, and which serves the program too. */
void mappings_note(struct range range, uint64_t protection, bool is_vdso);
/* From now on, any code may change without a system call that tells where. */
void mappings_distrust_all(void);

#endif
