/* Tells live threads apart in one instruction, without thread-local storage. */
#ifndef SYSTEM_THREAD_TOKEN_H
#define SYSTEM_THREAD_TOKEN_H

#include <pthread.h>
#include <stdint.h>

/* Never 0. A later thread may get the token of one that has exited. */
static inline uintptr_t thread_token(void)
{
    uintptr_t token;
#if defined(__x86_64__)
    __asm__ volatile("mov %%fs:0, %0" : "=r"(token));
#elif defined(__aarch64__)
    __asm__ volatile("mrs %0, tpidr_el0" : "=r"(token));
#else
    token = (uintptr_t)pthread_self();
#endif
    return token;
}

#endif
