/* The program's memory, through pointers that may be wild. The kernel tests each page first. */
#ifndef SIMULATOR_SUPPORT_GUEST_H
#define SIMULATOR_SUPPORT_GUEST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

bool guest_is_readable(uint64_t address);
bool guest_read(void *to, uint64_t from, size_t size);
/* The size is at least 8. */
bool guest_write(uint64_t to, const void *from, size_t size);

/* The number of elements, of up to 8 bytes, before the first that is zero; or -EFAULT. */
int64_t guest_length(uint64_t address, size_t element_size);

#endif
