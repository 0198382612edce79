/* The start of a program without a C library. Usage: freestanding LETTERS */
#include <sys/syscall.h>

#include "work.h"

__asm__(".pushsection .text; .globl _start; _start: mov 16(%rsp), %rdi; call begin; .popsection");

void begin(const char *letters)
{
    work(letters);
    call_kernel(SYS_exit_group, 0, 0, 0, 0);
}
