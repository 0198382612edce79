#include "gpu_load.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "support/testing.h"

/* The store that no thread reaches keeps the compiler from dropping the loop. */
static const char program[] = ".version 6.0\n.target sm_50\n.address_size 64\n"
                              ".global .f32 result;\n"
                              ".visible .entry spin() {\n"
                              ".reg .f32 x; .reg .u32 n; .reg .pred p;\n"
                              "mov.u32 n, %tid.x; cvt.rn.f32.u32 x, n; sin.approx.f32 x, x;\n"
                              "mov.u32 n, 200000;\n"
                              "again: fma.rn.f32 x, x, x, 0fBFF33333;\n"
                              "sub.u32 n, n, 1; setp.ne.u32 p, n, 0; @p bra again;\n"
                              "setp.gt.f32 p, x, 0f42000000; @p st.global.f32 [result], x;\n"
                              "ret; }\n";

static void *driver, *context, *kernel;
static pthread_t launcher;
static atomic_bool is_wanted;

/* The arguments must have the parameters' types, which follow the name in parentheses. */
#define CUDA(name, parameters, ...) /* NOLINTNEXTLINE(bugprone-macro-parentheses) */               \
    require(((int(*) parameters)dlsym(driver, name))(__VA_ARGS__) == 0)

void gpu_load_prepare(const char *uuid)
{
    void *module;
    setenv("CUDA_VISIBLE_DEVICES", uuid, 1);
    require((driver = dlopen("libcuda.so.1", RTLD_NOW)));
    CUDA("cuInit", (unsigned), 0);
    CUDA("cuDevicePrimaryCtxRetain", (void **, int), &context, 0);
    CUDA("cuCtxSetCurrent", (void *), context);
    CUDA("cuModuleLoadData", (void **, const void *), &module, program);
    CUDA("cuModuleGetFunction", (void **, void *, const char *), &kernel, module, "spin");
}

uint64_t gpu_load_allocate(size_t size)
{
    uint64_t address;
    CUDA("cuMemAlloc_v2", (uint64_t *, size_t), &address, size);
    return address;
}

void gpu_load_free(uint64_t address)
{
    CUDA("cuMemFree_v2", (uint64_t), address);
}

static void *launch_while_wanted(void *unused)
{
    enum { BLOCKS = 4096, THREADS = 512 };
    CUDA("cuCtxSetCurrent", (void *), context);
    while (is_wanted) {
        CUDA("cuLaunchKernel",
             (void *, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, void *,
              void **, void **),
             kernel, BLOCKS, 1, 1, THREADS, 1, 1, 0, NULL, NULL, NULL);
        CUDA("cuStreamSynchronize", (void *), NULL);
    }
    return NULL;
}

void gpu_load_begin(void)
{
    is_wanted = true;
    require(pthread_create(&launcher, NULL, launch_while_wanted, NULL) == 0);
}

void gpu_load_end(void)
{
    is_wanted = false;
    pthread_join(launcher, NULL);
}
