/* What a program learns of itself and of the machine. It is linked in each of several ways. */
#include <asm/prctl.h>
#include <cpuid.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <sched.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>

#include "cases.h"

extern const ElfW(Ehdr) file_header __asm__("__ehdr_start");

static size_t read_file(const char *path, char *bytes, size_t size)
{
    FILE *file = fopen(path, "r");
    check(file);
    size = fread(bytes, 1, size, file);
    fclose(file);
    return size;
}

CASE(own_file)
{
    char path[PAGE] = "", by_number[64], header[sizeof file_header], name[32] = "";
    struct stat through_link, direct;
    check(readlink("/proc/self/exe", path, sizeof path - 1) > 0);
    show_text(path);
    show_call(readlink("/proc/self/exe", name, 5));
    snprintf(by_number, sizeof by_number, "/proc/%d/exe", getpid());
    show_text(realpath(by_number, NULL));
    show_text(realpath("/proc/thread-self/exe", NULL));
    read_file("/proc/self/exe", header, sizeof header);
    show(memcmp(header, &file_header, sizeof header));
    check(!stat("/proc/self/exe", &through_link) && !stat(path, &direct));
    show(through_link.st_ino == direct.st_ino);
    prctl(PR_GET_NAME, name);
    show_text(name);
}

CASE(edited_command_line)
{
    char line[PAGE] = "";
    arguments[0][0] = '!';
    read_file("/proc/self/cmdline", line, sizeof line - 1);
    show_text(line);
}

CASE(auxiliary_vector)
{
    const unsigned long plain[] = {AT_PAGESZ, AT_CLKTCK, AT_PHENT, AT_PHNUM,  AT_FLAGS,
                                   AT_UID,    AT_EGID,   AT_HWCAP, AT_HWCAP2, AT_SECURE};
    const uintptr_t base = file_header.e_type == ET_DYN ? (uintptr_t)&file_header : 0;
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        show(getauxval(plain[i]));
    show(getauxval(AT_ENTRY) - base);
    show(getauxval(AT_PHDR) - base);
    show(getauxval(AT_BASE) && !memcmp((void *)getauxval(AT_BASE), ELFMAG, SELFMAG));
    show(getauxval(AT_SYSINFO_EHDR) && getauxval(AT_RANDOM));
    show_text((const char *)getauxval(AT_PLATFORM));
    show_text((const char *)getauxval(AT_EXECFN));
}

static int show_object(struct dl_phdr_info *object, size_t size, void *unused)
{
    show_text(object->dlpi_name);
    return 0;
}

/* The overflow's library is loaded before any case, so only a new program can show this. */
REQUESTED_CASE(list_objects)
{
    dl_iterate_phdr(show_object, NULL);
}

UNDISTURBED_CASE(loaded_objects)
{
    check(!execl(arguments[0], arguments[0], "list_objects", NULL));
}

CASE(processor)
{
    enum { CORE_NUMBER_SHIFT = 8 };
    const unsigned leaves[] = {0, 1, 7, 0xd, 0x80000001, 0x80000002, 0x80000006};
    for (size_t i = 0; i < COUNT_OF(leaves); i++) {
        unsigned a = 0, b = 0, c = 0, d = 0;
        __get_cpuid_count(leaves[i], 0, &a, &b, &c, &d);
        printf("%x %x %x %x\n", a, leaves[i] == 1 ? b << CORE_NUMBER_SHIFT : b, c, d);
    }
    show(sysconf(_SC_LEVEL1_DCACHE_SIZE));
    show(sysconf(_SC_NPROCESSORS_ONLN));
    show(sched_getcpu() >= 0);
}

CASE(clocks)
{
    struct timespec before, between, after;
    for (int i = 0; i < 1000; i++) {
        clock_gettime(CLOCK_MONOTONIC, &before);
        syscall(SYS_clock_gettime, CLOCK_MONOTONIC, &between);
        clock_gettime(CLOCK_MONOTONIC, &after);
        check(before.tv_sec != after.tv_sec ||
              (before.tv_nsec <= between.tv_nsec && between.tv_nsec <= after.tv_nsec));
    }
}

CASE(registers_after_a_system_call)
{
    long rax = SYS_getppid, rcx, flags, r11, next;
    __asm__ volatile("sub $128, %%rsp; stc; pushf; pop %2; syscall\n"
                     "1: mov %%r11, %3; lea 1b(%%rip), %4; add $128, %%rsp"
                     : "+a"(rax), "=c"(rcx), "=r"(flags), "=r"(r11), "=r"(next)
                     :
                     : "r11");
    show(rcx - next);
    show(r11 ^ flags);
    show_call(syscall(100000));
    show_call(syscall(-1));
}

CASE(thread_pointer)
{
    static _Thread_local volatile int initialised = 42;
    uintptr_t base = 0, self;
    __asm__("mov %%fs:0, %0" : "=r"(self));
    show_call(syscall(SYS_arch_prctl, ARCH_GET_FS, &base));
    show(base == self);
    show(initialised);
    show_call(syscall(SYS_arch_prctl, ARCH_GET_GS, &base));
    show(base);
}

CASE(heap)
{
    enum { GROWTH = 256 << 20 };
    char *start = sbrk(GROWTH);
    check(start != (void *)-1);
    start[GROWTH - 1] = 1;
    check(sbrk(-GROWTH) == start + GROWTH && sbrk(GROWTH) == start);
    show(start[GROWTH - 1]);
    show_call(brk((void *)(1UL << 62)));
}

CASE(stack)
{
    pthread_attr_t attributes;
    struct rlimit limit;
    void *lowest;
    size_t size;
    check(!pthread_getattr_np(pthread_self(), &attributes));
    check(!pthread_attr_getstack(&attributes, &lowest, &size) && !getrlimit(RLIMIT_STACK, &limit));
    show((uintptr_t)&size - (uintptr_t)lowest < size);
    show(size > limit.rlim_cur / 8 * 7 && size <= limit.rlim_cur);
}

static long use_stack(long kibibytes)
{
    volatile char frame[1024];
    frame[0] = 1;
    return kibibytes ? use_stack(kibibytes - 1) + frame[0] : 0;
}

CASE(raised_stack_limit)
{
    struct rlimit limit;
    check(!getrlimit(RLIMIT_STACK, &limit));
    limit.rlim_cur = 32 << 20;
    if (setrlimit(RLIMIT_STACK, &limit))
        skip_case("the stack's hard limit is low");
    show(use_stack(24 << 10));
}

#ifdef HAS_LARGE_DATA
/* The linker puts this section last, out of the way of 32-bit offsets. Clang would not use it. */
__asm__(".pushsection .lbss, \"aw\", @nobits; large_data: .zero 0xc0000000; .popsection");

CASE(large_static_data)
{
    const size_t size = 0xc0000000;
    volatile char *data;
    __asm__("movabs $large_data, %0" : "=r"(data));
    data[size - 1] = 1;
    show(data[0] + data[size / 2] + data[size - 1]);
}
#endif

REQUESTED_CASE(list_descriptors)
{
    DIR *folder = opendir("/proc/self/fd");
    for (const struct dirent *entry; (entry = readdir(folder));)
        show_text(entry->d_name);
    closedir(folder);
}

UNDISTURBED_CASE(descriptors)
{
    list_descriptors();
    show_call(open("/dev/null", O_RDONLY | O_CLOEXEC));
    show_call(dup2(STDIN_FILENO, 200));
    close(STDIN_FILENO);
    close(STDERR_FILENO);
    check(!execl(arguments[0], arguments[0], "list_descriptors", NULL));
}

static void *nothing(void *unused)
{
    return NULL;
}

static void start_thread(void)
{
    pthread_t thread;
    check(!pthread_create(&thread, NULL, nothing, NULL) && !pthread_join(thread, NULL));
}

UNDISTURBED_CASE(all_descriptors_closed)
{
    show_call(close_range(STDERR_FILENO, ~0U, 0));
    show_end_of(start_thread);
    show_end_of(descriptors);
}

UNDISTURBED_CASE(no_descriptor_left)
{
    check(!setrlimit(RLIMIT_NOFILE, &(struct rlimit){16, 16}));
    int last = 0;
    for (int next; (next = open("/dev/null", O_RDONLY | O_CLOEXEC)) >= 0;)
        last = next;
    show(last);
    char *code = map_pages(1, PROT_READ | PROT_WRITE | PROT_EXEC);
    *code = '\xc3'; /* ret */
    ((void (*)(void))code)();
    show_end_of(start_thread);
    check(!execl(arguments[0], arguments[0], "list_descriptors", NULL));
}

CASE(limits)
{
    for (int resource = 0; resource < RLIM_NLIMITS; resource++) {
        struct rlimit limit;
        getrlimit(resource, &limit);
        printf("%d: %ld %ld\n", resource, (long)limit.rlim_cur, (long)limit.rlim_max);
    }
}

REQUESTED_CASE(allocate)
{
    void *volatile block = malloc(1UL << 30);
    show(block != NULL);
    start_thread();
}

/* Batch systems set this limit, so the simulator must not reserve much more than it uses. */
UNDISTURBED_CASE(limited_address_space)
{
    check(!setrlimit(RLIMIT_AS, &(struct rlimit){8UL << 30, 8UL << 30}));
    check(!execl(arguments[0], arguments[0], "allocate", NULL));
}
