/* The instructions that carry a request to the simulator. */
#ifndef SOURCES_SIM_REQUEST_CODE_H
#define SOURCES_SIM_REQUEST_CODE_H

#include "simulator/protocol.h"

#define REQUEST_QUOTE(...) #__VA_ARGS__
#define REQUEST_BYTES(...) ".byte " REQUEST_QUOTE(__VA_ARGS__)

/* Gives 0 outside the simulator. It is always inlined, because it matters where a request lies. */
__attribute__((always_inline)) static inline uint64_t
request_send(uint64_t request, uint64_t first, uint64_t second, uint64_t third, uint64_t fourth)
{
    uint64_t answer = 0;
#if defined(__x86_64__) && defined(__LP64__)
    const uint64_t words[] = {request, first, second, third, fourth};
    __asm__ volatile(REQUEST_BYTES(SIM_REQUEST_CODE)
                     : "+d"(answer)
                     : "a"(words), "m"(words)
                     : "cc", "memory");
#else
    (void)request, (void)first, (void)second, (void)third, (void)fourth;
#endif
    return answer;
}

#endif
