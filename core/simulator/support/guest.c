#include "simulator/support/guest.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

#include "simulator/support/kernel.h"

/* rt_sigprocmask reads its mask before it looks at what to do, and nothing is simpler. */
bool guest_is_readable(uint64_t address)
{
    enum { NO_SUCH_ACTION = -1 };
    const uint64_t word = round_down(address, sizeof word);
    return word && KERNEL(rt_sigprocmask, NO_SUCH_ACTION, word, 0, sizeof word) != -EFAULT;
}

bool guest_read(void *to, uint64_t from, size_t size)
{
    for (uint64_t at = from; at - from < size; at = round_down(at, PAGE_BYTES) + PAGE_BYTES)
        if (!guest_is_readable(at))
            return false;
    memcpy(to, pointer_to(from), size);
    return true;
}

/* The test writes a word, which must lie within what is to be overwritten. */
bool guest_write(uint64_t to, const void *from, size_t size)
{
    const uint64_t last_word = to + size - sizeof(uint64_t);
    for (uint64_t at = to; at - to < size; at = round_down(at, PAGE_BYTES) + PAGE_BYTES)
        if (!at || KERNEL(rt_sigprocmask, SIG_BLOCK, 0, at < last_word ? at : last_word,
                          sizeof(uint64_t)) == -EFAULT)
            return false;
    memcpy(pointer_to(to), from, size);
    return true;
}

int64_t guest_length(uint64_t address, size_t element_size)
{
    static const uint64_t zero;
    uint64_t readable_end = 0;
    for (int64_t length = 0;; length++, address += element_size) {
        for (; readable_end < address + element_size; readable_end += PAGE_BYTES) {
            const uint64_t next = readable_end > address ? readable_end : address;
            if (!guest_is_readable(next))
                return -EFAULT;
            readable_end = round_down(next, PAGE_BYTES);
        }
        if (memcmp(pointer_to(address), &zero, element_size) == 0)
            return length;
    }
}
