/* The models' fast paths, which give the same counts as their plain ones, need AVX2 and BMI2. */
#ifndef SIMULATOR_MODELS_HOST_H
#define SIMULATOR_MODELS_HOST_H

#include <stdbool.h>

#define FAST_PATH __attribute__((target("avx2,bmi,bmi2")))

bool host_runs_fast_paths(void);

#endif
