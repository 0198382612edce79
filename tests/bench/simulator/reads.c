/* Prints the nanoseconds of a PAPI_read after so many blocks have run. Usage: reads BLOCKS */
#include <papi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { ROUNDS = 20, READS = 2000 };

static void run_blocks(size_t blocks)
{
    /* addsd %xmm1, %xmm1; test %esp, %esp; jz over a nop; nop */
    static const unsigned char block[] = {0xf2, 0x0f, 0x58, 0xc9, 0x85, 0xe4, 0x74, 0x01, 0x90};
    const size_t size = blocks * sizeof block + 1;
    unsigned char *code =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (code == MAP_FAILED)
        exit(EXIT_FAILURE);
    for (size_t i = 0; i < blocks; i++)
        memcpy(code + i * sizeof block, block, sizeof block);
    code[size - 1] = 0xc3; /* ret */
    mprotect(code, size, PROT_READ | PROT_EXEC);
    ((void (*)(void))code)();
}

int main(int argc, char **argv)
{
    int set = PAPI_NULL, events[] = {PAPI_TOT_INS, PAPI_FP_OPS};
    long long values[2], best = 0;
    if (argc != 2 || PAPI_library_init(PAPI_VER_CURRENT) != PAPI_VER_CURRENT ||
        PAPI_create_eventset(&set) || PAPI_add_events(set, events, 2) || PAPI_start(set))
        return EXIT_FAILURE;
    run_blocks(strtoul(argv[1], NULL, 10));
    for (int round = 0; round < ROUNDS; round++) {
        const long long start = PAPI_get_real_nsec();
        for (int i = 0; i < READS; i++)
            if (PAPI_read(set, values))
                return EXIT_FAILURE;
        const long long time = PAPI_get_real_nsec() - start;
        best = round && best < time ? best : time;
    }
    printf("%lld\n", best / READS);
}
