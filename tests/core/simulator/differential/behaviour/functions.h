/* The smallest function that a program can generate. */
#ifndef BEHAVIOUR_FUNCTIONS_H
#define BEHAVIOUR_FUNCTIONS_H

#include "cases.h"

enum { RW = PROT_READ | PROT_WRITE, RX = PROT_READ | PROT_EXEC, RWX = RW | RX };
enum { FUNCTION_SIZE = 6 };

static inline void write_function(char *code, int result)
{
    code[0] = '\xb8'; /* mov $result, %eax */
    memcpy(code + 1, &result, sizeof result);
    code[5] = '\xc3'; /* ret */
}

__attribute__((noinline, unused)) static int call(const void *code)
{
    return ((int (*)(void))code)();
}

static inline void protect(void *page, int protection)
{
    check(!mprotect(page, PAGE, protection));
}

static inline int file_of_one_page(void)
{
    const int file = memfd_create("code", 0);
    check(!ftruncate(file, PAGE));
    return file;
}

#endif
