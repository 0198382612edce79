/* Code that is generated, rewritten, moved or unloaded. */
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <sys/shm.h>

#include "functions.h"

enum { ROUNDS = 50 };

static void write_jump(char *code, const char *target)
{
    const int distance = (int)(target - code - 5);
    code[0] = '\xe9';
    memcpy(code + 1, &distance, sizeof distance);
}

static void rewrite_often(char *writable, const char *executable)
{
    for (int round = 0; round < ROUNDS; round++) {
        write_function(writable, round);
        check(call(executable) == round && call(executable) == round);
    }
    show(call(executable));
}

static char *map_file(int file, int protection, int flags)
{
    char *memory = mmap(NULL, PAGE, protection, flags, file, 0);
    check(memory != MAP_FAILED);
    return memory;
}

CASE(writable_code)
{
    char *code = map_pages(2, RWX);
    rewrite_often(code, code);
    rewrite_often(code + PAGE - 2, code + PAGE - 2);
}

CASE(flipped_protection)
{
    char *code = map_pages(1, RW);
    for (int round = 0; round < ROUNDS; round++) {
        protect(code, RW);
        write_function(code, round);
        protect(code, RX);
        check(call(code) == round);
    }
    protect(code, RWX);
    rewrite_often(code, code);
}

/* The jump's page never changes, so only its link to the other page can go stale. */
CASE(rewritten_target_of_a_jump)
{
    char *code = map_pages(2, RWX);
    write_jump(code, code + PAGE);
    protect(code, RX);
    rewrite_often(code + PAGE, code);
    for (int round = 0; round < ROUNDS; round++) {
        protect(code + PAGE, RW);
        write_function(code + PAGE, round);
        protect(code + PAGE, RX);
        check(call(code) == round);
    }
}

CASE(code_that_is_only_executable)
{
    char *code = map_pages(1, RW);
    write_function(code, 7);
    protect(code, PROT_EXEC);
    show(call(code));
}

CASE(two_mappings_of_a_file)
{
    const int file = file_of_one_page();
    char *writable = map_file(file, RW, MAP_SHARED);
    rewrite_often(writable, map_file(file, RX, MAP_SHARED));
}

CASE(writable_mapping_made_later)
{
    char function[FUNCTION_SIZE];
    const int file = file_of_one_page();
    const char *code = map_file(file, RX, MAP_SHARED);
    for (int round = 0; round < 3; round++) {
        write_function(function, round);
        check(pwrite(file, function, sizeof function, 0) == sizeof function);
        show(call(code));
    }
    rewrite_often(map_file(file, RW, MAP_SHARED), code);
}

CASE(shared_segment)
{
    const int segment = shmget(IPC_PRIVATE, PAGE, 0700);
    if (segment < 0)
        skip_case("there is no System V shared memory");
    char *writable = shmat(segment, NULL, 0);
    const char *code = shmat(segment, NULL, SHM_RDONLY | SHM_EXEC);
    shmctl(segment, IPC_RMID, NULL);
    rewrite_often(writable, code);
}

CASE(written_by_a_system_call)
{
    char function[FUNCTION_SIZE];
    char *code = map_pages(1, RWX);
    int ends[2];
    check(!pipe(ends));
    for (int round = 0; round < 3; round++) {
        write_function(function, round);
        check(write(ends[1], function, sizeof function) == sizeof function);
        show_call(read(ends[0], code, sizeof function));
        show(call(code));
    }
}

CASE(instruction_that_rewrites_the_next)
{
    /* incb 1(%rip); mov $0, %eax; ret */
    static const char bytes[] = "\xfe\x05\x01\0\0\0\xb8\0\0\0\0\xc3";
    char *code = memcpy(map_pages(1, RWX), bytes, sizeof bytes);
    for (int round = 1; round <= ROUNDS; round++)
        check(call(code) == round);
}

CASE(loop_that_rewrites_itself)
{
    /* xor %eax, %eax; mov $100, %ecx; 1: add $0, %eax; incb -7(%rip); loop 1b; ret */
    static const char bytes[] =
        "\x31\xc0\xb9\x64\0\0\0\x83\xc0\0\xfe\x05\xf9\xff\xff\xff\xe2\xf5\xc3";
    check(call(memcpy(map_pages(1, RWX), bytes, sizeof bytes)) == 4950);
}

CASE(data_beside_code)
{
    char *code = map_pages(1, RWX);
    long sum = 0;
    write_function(code, 3);
    for (int round = 0; round < 100000; round++) {
        code[FUNCTION_SIZE] = (char)round;
        sum += call(code);
    }
    show(sum);
}

static atomic_int written, executed;

static void *rewrite_when_executed(void *code)
{
    for (int round = 1; round <= ROUNDS; round++) {
        write_function(code, round);
        written = round;
        while (executed != round)
            sched_yield();
    }
    return NULL;
}

CASE(rewritten_by_another_thread)
{
    pthread_t thread;
    char *code = map_pages(1, RWX);
    check(!pthread_create(&thread, NULL, rewrite_when_executed, code));
    for (int round = 1; round <= ROUNDS; round++) {
        while (written != round)
            sched_yield();
        /* The manuals ask for a serialising instruction here. */
        __asm__ volatile("xor %%eax, %%eax; cpuid" : : : "rax", "rbx", "rcx", "rdx", "memory");
        check(call(code) == round);
        executed = round;
    }
    check(!pthread_join(thread, NULL));
}

static void *release_loop(void *code)
{
    usleep(20000);
    ((volatile char *)code)[1] = 0;
    return NULL;
}

CASE(running_loop_patched_by_another_thread)
{
    pthread_t thread;
    char *code = memcpy(map_pages(1, RWX), "\xeb\xfe", 2); /* 1: jmp 1b */
    write_function(code + 2, 9);
    check(!pthread_create(&thread, NULL, release_loop, code));
    show(call(code));
    check(!pthread_join(thread, NULL));
}

static void patch_breakpoint(int signal, siginfo_t *info, void *context)
{
    greg_t *address = &((ucontext_t *)context)->uc_mcontext.gregs[REG_RIP];
    *(char *)--*address = '\xb8';
}

CASE(patched_by_a_handler)
{
    char *code = map_pages(1, RWX);
    handle(SIGTRAP, patch_breakpoint, 0);
    for (int round = 0; round < 3; round++) {
        write_function(code, round);
        *code = '\xcc'; /* int3 */
        show(call(code));
    }
}

int function_with_its_own_page(void);
__asm__(".pushsection .text; .balign 4096\n"
        "function_with_its_own_page: mov $1, %eax; ret\n"
        ".balign 4096; .popsection");

CASE(patched_program)
{
    char *code = (char *)function_with_its_own_page;
    show(function_with_its_own_page());
    protect(code, RWX);
    write_function(code, 2);
    protect(code, RX);
    show(function_with_its_own_page());
    check(!madvise(code, PAGE, MADV_DONTNEED));
    show(function_with_its_own_page());
}

static char *new_function(void *address, int result)
{
    char *code =
        mmap(address, PAGE, RW, MAP_PRIVATE | MAP_ANONYMOUS | (address ? MAP_FIXED : 0), -1, 0);
    check(code != MAP_FAILED);
    write_function(code, result);
    protect(code, RX);
    check(call(code) == result);
    return code;
}

static char *removed;

static void call_removed(void)
{
    call(removed);
}

CASE(replaced_and_moved_mappings)
{
    char *first = new_function(NULL, 1), *second = new_function(NULL, 2);
    new_function(first, 3);
    check(!munmap(first, PAGE));
    new_function(first, 4);
    check(mremap(first, PAGE, PAGE, MREMAP_MAYMOVE | MREMAP_FIXED, second) == second);
    show(call(second));
    removed = first;
    show_end_of(call_removed);
    protect(removed = second, PROT_READ);
    show_end_of(call_removed);
}

CASE(rewritten_in_a_child)
{
    char *private = map_pages(1, RWX), *shared = map_file(file_of_one_page(), RWX, MAP_SHARED);
    write_function(private, 1);
    write_function(shared, 2);
    show(call(private) + call(shared));
    const pid_t child = fork();
    if (!child) {
        write_function(private, 10);
        write_function(shared, 20);
        _exit(call(private) + call(shared));
    }
    show_end(child);
    show(call(private) + call(shared));
}

CASE(unloaded_libraries)
{
    const void *previous = NULL;
    int reuses = 0;
    for (int round = 0; round < 20; round++) {
        void *library = dlopen(beside_program(round % 2 ? "answer_2.so" : "answer_1.so"), RTLD_NOW);
        check(library);
        const void *function = dlsym(library, "answer");
        check(call(function) == 1 + round % 2);
        reuses += function == previous;
        previous = function;
        check(!dlclose(library));
    }
    check(reuses);
}

CASE(much_code)
{
    enum { FUNCTIONS = 20000 };
    char *code = map_pages(FUNCTIONS * FUNCTION_SIZE / PAGE + 1, RWX);
    for (int round = 0; round < 2; round++) {
        for (long i = 0; i < FUNCTIONS; i++)
            write_function(code + i * FUNCTION_SIZE, (int)i + round);
        for (long i = 0; i < FUNCTIONS; i++)
            check(call(code + i * FUNCTION_SIZE) == i + round);
    }
}

CASE(jump_into_an_instruction)
{
    char *code = map_pages(1, RWX);
    write_function(code, (int)0xc3c03190); /* nop; xor %eax, %eax; ret */
    show(call(code));
    show(call(code + 1));
}
