#include "simulator/support/kernel.h"

#include <errno.h>
#include <linux/futex.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

/* Linux puts position-independent programs above this range, and sanitizers leave it free. */
#define ENGINE_AREA UINT64_C(0x550000000000)
#define ENGINE_AREA_SIZE UINT64_C(0x5000000000)

static _Atomic uint64_t used;

bool memory_is_engines(uint64_t begin, uint64_t end)
{
    return begin < ENGINE_AREA + (used < ENGINE_AREA_SIZE ? used : ENGINE_AREA_SIZE) &&
           end > ENGINE_AREA;
}

void *memory_reserve(size_t size)
{
    const uint64_t offset = atomic_fetch_add(&used, round_up(size, PAGE_BYTES) + PAGE_BYTES);
    const int64_t memory =
        KERNEL(mmap, ENGINE_AREA + offset % ENGINE_AREA_SIZE, size, PROT_READ | PROT_WRITE,
               MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return is_error(memory) ? NULL : pointer_to((uint64_t)memory);
}

void memory_release(void *memory, size_t size)
{
    if (memory)
        KERNEL(munmap, memory, size);
}

void memory_populate(void *memory, size_t size)
{
    enum { POPULATE_FOR_WRITING = 23 };
    KERNEL(madvise, memory, size, POPULATE_FOR_WRITING);
}

static _Atomic bool spans_namespaces;

void locks_span_namespaces(void)
{
    spans_namespaces = true;
}

/*
 * A child of vfork shares the locks, and either process may die while it has one. Of the kernel's
 * futexes, only those with an owner tell of that.
 */
void lock_take(struct lock *lock)
{
    /* Most owners leave sooner than a sleep and a wake-up would take. */
    enum { SPINS = 200 };
    const uint32_t self = (uint32_t)KERNEL(gettid, 0);
    for (int64_t result = -EAGAIN; result != -ESRCH && !(lock->owner & FUTEX_OWNER_DIED);) {
        for (int spin = 0; spin < SPINS; spin++) {
            uint32_t nobody = 0;
            if (atomic_load_explicit(&lock->owner, memory_order_relaxed) == nobody &&
                atomic_compare_exchange_strong(&lock->owner, &nobody, self))
                return;
            __builtin_ia32_pause();
        }
        if (spans_namespaces) {
            KERNEL(nanosleep, &(struct timespec){.tv_nsec = 1000});
            continue;
        }
        result = KERNEL(futex, &lock->owner, FUTEX_LOCK_PI_PRIVATE);
        if (result == 0 && !(lock->owner & FUTEX_OWNER_DIED))
            return;
    }
    static const char message[] =
        "papi sim: a process was killed in the middle of a vfork, and has "
        "left the simulator's memory unusable.\n";
    /* When a whole process ends, its other threads find that first. They are about to die too. */
    KERNEL(nanosleep, &(struct timespec){.tv_sec = 1});
    KERNEL(write, STDERR_FILENO, message, sizeof message - 1);
    KERNEL(exit_group, STATUS_REFUSED);
}

void lock_give(struct lock *lock)
{
    uint32_t self = lock->owner & FUTEX_TID_MASK;
    /* After a fork, the kernel knows neither the owner nor the waiters. */
    if (!atomic_compare_exchange_strong(&lock->owner, &self, 0) &&
        is_error(KERNEL(futex, &lock->owner, FUTEX_UNLOCK_PI_PRIVATE)))
        lock->owner = 0;
}
