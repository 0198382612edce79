/* Code in unusual mappings, and changes to it that no successful call announces. */
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <setjmp.h>
#include <sys/shm.h>

#include "functions.h"

static sigjmp_buf after_fault;

static void escape(int signal, siginfo_t *info, void *context)
{
    show(signal);
    show(info->si_code);
    siglongjmp(after_fault, 1);
}

static void call_and_fault(const char *code)
{
    handle(SIGSEGV, escape, 0);
    handle(SIGBUS, escape, 0);
    if (!sigsetjmp(after_fault, 1))
        check(call(code) && !"it faults");
}

static char *protected_function(int result)
{
    char *code = map_pages(2, RW);
    write_function(code, result);
    protect(code, RX);
    show(call(code));
    return code;
}

CASE(mapping_beyond_its_file)
{
    char *code = mmap(NULL, 2UL * PAGE, RWX, MAP_SHARED, file_of_one_page(), 0);
    check(code != MAP_FAILED);
    call_and_fault(code + PAGE);
}

CASE(branch_before_the_end_of_a_file)
{
    static const char branch[] = {'\x31', '\xc0', '\x74', -16}; /* xor %eax, %eax; jz back */
    char page[PAGE] = "";
    write_function(page + PAGE - 16, 5);
    memcpy(page + PAGE - sizeof branch, branch, sizeof branch);
    char path[] = "/var/tmp/papillon-code-XXXXXX";
    const int file = mkstemp(path);
    check(write(file, page, PAGE) == PAGE);
    const char *code = mmap(NULL, 2UL * PAGE, RX, MAP_PRIVATE, file, 0);
    unlink(path);
    if (code == MAP_FAILED)
        skip_case("files in /var/tmp cannot be executed");
    show(call(code + PAGE - sizeof branch));
}

CASE(detached_segment)
{
    const int segment = shmget(IPC_PRIVATE, PAGE, 0700);
    char *code = shmat(segment, NULL, SHM_EXEC);
    check(!shmctl(segment, IPC_RMID, NULL));
    write_function(code, 1);
    show(call(code));
    check(!shmdt(code));
    call_and_fault(code);
}

CASE(protection_that_fails_at_a_hole)
{
    char *code = protected_function(1);
    check(!munmap(code + PAGE, PAGE));
    show_call(mprotect(code, 2UL * PAGE, RWX));
    write_function(code, 2);
    show(call(code));
}

CASE(written_through_the_memory_file)
{
    const char *code = protected_function(1);
    const int memory = openat(open("/proc/self", O_RDONLY), "mem", O_RDWR);
    if (pwrite(memory, "\2", 1, (off_t)(code + 1)) != 1)
        skip_case("the kernel forbids writes to protected pages");
    show(call(code));
}

CASE(written_beneath_a_private_mapping)
{
    const int file = file_of_one_page();
    char *code = mmap(NULL, PAGE, PROT_READ, MAP_PRIVATE, file, 0);
    protect(code, RX);
    for (int result = 1; result <= 2; result++) {
        char function[FUNCTION_SIZE];
        write_function(function, result);
        check(pwrite(file, function, sizeof function, 0) == sizeof function);
        show(call(code));
    }
}

CASE(rewritten_through_the_stack_pointer)
{
    /* lea 1f+1(%rip), %rdi; sub %rsp, %rdi; movb $2, (%rsp,%rdi); 1: mov $1, %eax; ret */
    static const char prologue[] = "\x48\x8d\x3d\x08\0\0\0\x48\x29\xe7\xc6\x04\x3c\x02";
    char *code = map_pages(1, RWX);
    write_function(mempcpy(code, prologue, sizeof prologue - 1), 1);
    show(call(code));
}

CASE(round_fixed_addresses)
{
    for (uintptr_t address = 0x10000000; address <= 0x70000000; address += 0x10000000) {
        void *wanted = (void *)address; /* NOLINT(performance-no-int-to-ptr) */
        char *memory = mmap(wanted, 1 << 20, RW, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
        check(memory == wanted);
    }
}

/* Each caller has the simulator translate all the time. */
static int run_new_code(void *unused)
{
    enum { FUNCTIONS = 5000 };
    const size_t pages = FUNCTIONS * FUNCTION_SIZE / PAGE + 1;
    char *code = map_pages(pages, RWX);
    for (long i = 0; i < FUNCTIONS; i++) {
        write_function(code + i * FUNCTION_SIZE, 1);
        check(call(code + i * FUNCTION_SIZE) == 1);
    }
    return 0;
}

static void *run_in_thread(void *unused)
{
    run_new_code(NULL);
    return NULL;
}

UNDISTURBED_CASE(memory_shared_with_another_namespace)
{
    enum { STACK_PAGES = 16 };
    char *stack = map_pages(STACK_PAGES, RW);
    pthread_t thread;
    check(!pthread_create(&thread, NULL, run_in_thread, NULL));
    const pid_t child =
        clone(run_new_code, stack + (size_t)STACK_PAGES * PAGE,
              CLONE_VM | CLONE_VFORK | CLONE_NEWUSER | CLONE_NEWPID | SIGCHLD, NULL);
    if (child < 0)
        skip_case("the kernel grants no namespaces");
    show_end(child);
    check(!pthread_join(thread, NULL));
}
