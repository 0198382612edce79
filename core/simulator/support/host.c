#include "simulator/support/host.h"

#include <asm/prctl.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

#include "simulator/support/kernel.h"

static bool has_base_instructions;
static uint64_t own_thread_pointer;

static uint64_t get_thread_pointer(void)
{
    uint64_t pointer = 0;
    if (has_base_instructions)
        __asm__ volatile("rdfsbase %0" : "=r"(pointer));
    else
        KERNEL(arch_prctl, ARCH_GET_FS, &pointer);
    return pointer;
}

void host_leave(uint64_t thread_pointer)
{
    if (has_base_instructions)
        __asm__ volatile("wrfsbase %0" ::"r"(thread_pointer) : "memory");
    else
        KERNEL(arch_prctl, ARCH_SET_FS, thread_pointer);
}

uint64_t host_enter(void)
{
    const uint64_t programs = get_thread_pointer();
    host_leave(own_thread_pointer);
    return programs;
}

void host_initialise(void)
{
    enum { HWCAP2_BASE_INSTRUCTIONS = 2 };
    has_base_instructions = getauxval(AT_HWCAP2) & HWCAP2_BASE_INSTRUCTIONS;
    own_thread_pointer = get_thread_pointer();
}

__attribute__((format(printf, 3, 0))) static void format_list(char *text, size_t size,
                                                              const char *format, va_list arguments)
{
    const uint64_t programs = host_enter();
    vsnprintf(text, size, format, arguments);
    host_leave(programs);
}

void host_format(char *text, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    format_list(text, size, format, arguments);
    va_end(arguments);
}

__attribute__((format(printf, 1, 0))) static void print(const char *format, va_list arguments)
{
    char line[1024] = "papi sim: ";
    size_t length = strlen(line);
    format_list(line + length, sizeof line - length, format, arguments);
    /* A file's name must not command the terminal. */
    for (; line[length]; length++)
        if ((unsigned char)line[length] < ' ' || line[length] == '\177')
            line[length] = '?';
    line[length] = '\n';
    KERNEL(write, STDERR_FILENO, line, length + 1);
}

void complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print(format, arguments);
    va_end(arguments);
}

void refuse(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print(format, arguments);
    va_end(arguments);
    for (;;)
        KERNEL(exit_group, STATUS_REFUSED);
}

void path_of_file(int64_t file, char path[PATH_MAX])
{
    char link[64];
    host_format(link, sizeof link, "/proc/self/fd/%d", (int)file);
    KERNEL(readlink, link, path, PATH_MAX - 1);
}

#define NO_MEMORY                                                                                  \
    "the simulator has run out of memory. Raise `ulimit -v` and `ulimit -d` if they are set."

void complain_of_memory(void)
{
    complain(NO_MEMORY);
}

void *memory_insist(size_t size)
{
    void *memory = memory_reserve(size);
    if (!memory)
        refuse(NO_MEMORY);
    return memory;
}
