/* More code than the simulator has room for, while other threads run and wait. */
#include <pthread.h>
#include <stdatomic.h>

#include "cases.h"

static atomic_bool is_done;

__attribute__((noinline)) static uint64_t triple(uint64_t number)
{
    return 3 * number;
}

static void *calculate(void *unused)
{
    while (!is_done) {
        uint64_t sum = 0;
        for (uint64_t i = 1; i <= 1000; i++)
            sum += triple(i);
        check(sum == 3 * 1000 * 1001 / 2);
    }
    return NULL;
}

static void *wait_for_end(void *file)
{
    char byte;
    show(read(*(int *)file, &byte, 1));
    return NULL;
}

CASE(more_code_than_fits)
{
    /* Each jump ends a trace, and the store holds 2^19 of them. */
    enum { JUMPS = 600000, JUMP_SIZE = 2, PAGES = JUMPS * JUMP_SIZE / PAGE + 1 };
    char *code = map_pages(PAGES, PROT_READ | PROT_WRITE);
    for (long i = 0; i < JUMPS; i++)
        code[i * JUMP_SIZE] = '\xeb';
    code[(long)JUMPS * JUMP_SIZE] = '\xc3'; /* ret */
    check(!mprotect(code, (size_t)PAGES * PAGE, PROT_READ | PROT_EXEC));

    int ends[2];
    pthread_t running, waiting;
    check(!pipe(ends) && !pthread_create(&running, NULL, calculate, NULL) &&
          !pthread_create(&waiting, NULL, wait_for_end, ends));
    for (int round = 0; round < 2; round++)
        ((void (*)(void))code)();
    is_done = true;
    check(!close(ends[1]) && !pthread_join(running, NULL) && !pthread_join(waiting, NULL));
}
