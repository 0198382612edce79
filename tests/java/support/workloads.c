/* The methods of support.Workloads: work of known size, and the kernel's own accounts of it. */
#include <linux/perf_event.h>
#include <malloc.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "../../support/known_loop.h"
#include "support_Workloads.h"

#define JNI_CONTEXT JNIEnv *env __attribute__((unused)), jclass owner __attribute__((unused))

static volatile int64_t variables[support_Workloads_VARIABLES];

JNIEXPORT jlong JNICALL Java_support_Workloads_addressOf(JNI_CONTEXT, jint variable)
{
    return (jlong)(uintptr_t)&variables[variable];
}

JNIEXPORT void JNICALL Java_support_Workloads_write(JNI_CONTEXT, jint variable, jint times)
{
    for (jint i = 0; i < times; i++)
        variables[variable] = i;
}

JNIEXPORT void JNICALL Java_support_Workloads_touchFreshPages(JNI_CONTEXT, jint pages)
{
    const size_t page_size = (size_t)sysconf(_SC_PAGESIZE);
    const size_t size = (size_t)pages * page_size;
    char *const memory =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) {
        (*env)->ThrowNew(env, (*env)->FindClass(env, "java/lang/OutOfMemoryError"), "mmap");
        return;
    }
    madvise(memory, size, MADV_NOHUGEPAGE);
    for (size_t offset = 0; offset < size; offset += page_size)
        ((volatile char *)memory)[offset] = 1;
    munmap(memory, size);
}

JNIEXPORT jboolean JNICALL Java_support_Workloads_execute(JNI_CONTEXT, jlong instructions)
{
#ifdef KNOWN_LOOP
    run_known_loop((uintptr_t)(instructions / 2));
    return JNI_TRUE;
#else
    (void)instructions;
    return JNI_FALSE;
#endif
}

JNIEXPORT jlong JNICALL Java_support_Workloads_threadFaults(JNI_CONTEXT)
{
    struct rusage usage = {0};
    getrusage(RUSAGE_THREAD, &usage);
    return usage.ru_minflt + usage.ru_majflt;
}

JNIEXPORT jlong JNICALL Java_support_Workloads_threadNanos(JNI_CONTEXT)
{
    struct timespec time = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

JNIEXPORT jlong JNICALL Java_support_Workloads_mallocBytes(JNI_CONTEXT)
{
    const struct mallinfo2 heap = mallinfo2();
    return (jlong)(heap.uordblks + heap.hblkhd);
}

JNIEXPORT jint JNICALL Java_support_Workloads_seizeCounter(JNI_CONTEXT)
{
    const struct perf_event_attr attr = {.type = PERF_TYPE_HARDWARE,
                                         .size = sizeof attr,
                                         .config = PERF_COUNT_HW_INSTRUCTIONS,
                                         .pinned = 1};
    return (jint)syscall(SYS_perf_event_open, &attr, -1, 0, -1, PERF_FLAG_FD_CLOEXEC);
}

JNIEXPORT void JNICALL Java_support_Workloads_releaseCounter(JNI_CONTEXT, jint descriptor)
{
    close(descriptor);
}
