/* Work for a real GPU, through the driver's libcuda.so.1, so that the build needs no CUDA. */
#ifndef NVML_GPU_LOAD_H
#define NVML_GPU_LOAD_H

#include <stddef.h>
#include <stdint.h>

/* Any failure ends the process. */
void gpu_load_prepare(const char *uuid);
uint64_t gpu_load_allocate(size_t size);
void gpu_load_free(uint64_t address);
/* Keeps the GPU's arithmetic busy between these. */
void gpu_load_begin(void);
void gpu_load_end(void);

#endif
