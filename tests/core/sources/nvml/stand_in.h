/*
 * A stand-in for libnvidia-ml.so.1, which shares no declaration with the product. Its GPU 0 is of
 * a recent kind, GPU 1 lacks energy and ECC, and GPU 2 belongs to another job.
 */
#ifndef NVML_STAND_IN_H
#define NVML_STAND_IN_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>

/* The library exports one, as "stand_in". */
struct stand_in {
    pthread_mutex_t lock; /* each call takes it */
    atomic_int initialisations, users, calls;
    atomic_int calling_thread; /* of the latest call */
    atomic_int failure;        /* what every call returns, if nonzero */
    atomic_int gpu_count;
    atomic_int energy_calls, energy_microseconds;
    _Atomic uint64_t energy; /* if the file STAND_IN_ENERGY exists, its number is added */
    _Atomic uint64_t used_memory;
};

#endif
