#include "simulator/support/kernel.h"

#include <linux/futex.h>
#include <sys/mman.h>

/* Linux puts position-independent programs above this range, and sanitizers leave it free. */
#define ENGINE_AREA UINT64_C(0x550000000000)
#define ENGINE_AREA_SIZE UINT64_C(0x5000000000)

void *memory_reserve(size_t size)
{
    static _Atomic uint64_t used;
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

enum { UNLOCKED, LOCKED, CONTENDED };

void lock_take(struct lock *lock)
{
    /* Most holders leave sooner than a sleep and a wake-up would take. */
    enum { SPINS = 200 };
    for (int spin = 0; spin < SPINS; spin++) {
        uint32_t expected = UNLOCKED;
        if (atomic_load_explicit(&lock->state, memory_order_relaxed) == UNLOCKED &&
            atomic_compare_exchange_strong(&lock->state, &expected, LOCKED))
            return;
        __builtin_ia32_pause();
    }
    while (atomic_exchange(&lock->state, CONTENDED) != UNLOCKED)
        KERNEL(futex, &lock->state, FUTEX_WAIT_PRIVATE, CONTENDED);
}

void lock_give(struct lock *lock)
{
    if (atomic_exchange(&lock->state, UNLOCKED) == CONTENDED)
        KERNEL(futex, &lock->state, FUTEX_WAKE_PRIVATE, 1);
}
