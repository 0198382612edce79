/* Work whose path depends on no address, and which needs no C library. */
#ifndef STEPPING_WORK_H
#define STEPPING_WORK_H

long call_kernel(long number, long first, long second, long third, long fourth);

/* Does the parts that the letters name: computing, vectors, masks, signals and faults. */
void work(const char *letters);

#endif
