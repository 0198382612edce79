#include "simulator/process/loader.h"

#include <fcntl.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/utsname.h>

#include "simulator/process/elf_file.h"
#include "simulator/process/gate.h"
#include "simulator/process/mappings.h"
#include "simulator/process/own_path.h"
#include "simulator/support/host.h"

struct image {
    const char *name;
    struct elf_file elf;
    uint64_t bias;
};

static uint64_t map(const struct image *image, const uint64_t arguments[6])
{
    const int64_t result = mappings_change(SYS_mmap, arguments);
    if (is_error(result))
        refuse("cannot load %.600s: %s.", image->name, strerror((int)-result));
    return (uint64_t)result;
}

static struct range span_of(const Elf64_Phdr *segments, size_t count, uint64_t *alignment)
{
    struct range span = {UINT64_MAX, 0};
    *alignment = PAGE_BYTES;
    for (const Elf64_Phdr *segment = segments; segment < segments + count; segment++) {
        if (segment->p_type != PT_LOAD)
            continue;
        if (segment->p_vaddr < span.begin)
            span.begin = round_down(segment->p_vaddr, PAGE_BYTES);
        if (segment->p_vaddr + segment->p_memsz > span.end)
            span.end = round_up(segment->p_vaddr + segment->p_memsz, PAGE_BYTES);
        if (segment->p_align > *alignment && !(segment->p_align & (segment->p_align - 1)))
            *alignment = segment->p_align;
    }
    return span;
}

/* Finds free addresses for the image, and leaves them free. */
static void place(struct image *image)
{
    uint64_t alignment;
    const struct range span = span_of(image->elf.segments, image->elf.header.e_phnum, &alignment);
    const bool is_fixed = image->elf.header.e_type == ET_EXEC;
    const uint64_t size = span.end - span.begin + (is_fixed ? 0 : alignment - PAGE_BYTES);
    const uint64_t address =
        map(image, KERNEL_WORDS(is_fixed ? span.begin : 0, size, PROT_NONE,
                                MAP_PRIVATE | MAP_ANONYMOUS | (is_fixed ? MAP_FIXED_NOREPLACE : 0),
                                -1, 0, 0));
    KERNEL(munmap, address, size);
    image->bias = is_fixed ? 0 : round_up(address - span.begin, alignment);
}

static void map_segment(const struct image *image, int file, const Elf64_Phdr *segment)
{
    const int protection = (segment->p_flags & PF_R ? PROT_READ : 0) |
                           (segment->p_flags & PF_W ? PROT_WRITE : 0) |
                           (segment->p_flags & PF_X ? PROT_EXEC : 0);
    const uint64_t address = image->bias + segment->p_vaddr;
    const uint64_t file_end = address + segment->p_filesz;
    const uint64_t end = round_up(address + segment->p_memsz, PAGE_BYTES);
    uint64_t next = round_down(address, PAGE_BYTES);
    if (segment->p_filesz) {
        map(image, KERNEL_WORDS(next, file_end - next, protection, MAP_PRIVATE | MAP_FIXED, file,
                                segment->p_offset - (address - next), 0));
        next = round_up(file_end, PAGE_BYTES);
        if (segment->p_memsz > segment->p_filesz && (protection & PROT_WRITE))
            memset(pointer_to(file_end), 0, next - file_end);
    }
    if (next < end)
        map(image, KERNEL_WORDS(next, end - next, protection,
                                MAP_PRIVATE | MAP_FIXED | MAP_ANONYMOUS, -1, 0, 0));
}

/* Closes the file. */
static void load_image(struct image *image, int file)
{
    if (elf_file_read(file, &image->elf) != ELF_RUNS)
        refuse("cannot load %.600s: it is not a readable program for x86-64.", image->name);
    place(image);
    for (size_t i = 0; i < image->elf.header.e_phnum; i++)
        if (image->elf.segments[i].p_type == PT_LOAD)
            map_segment(image, file, &image->elf.segments[i]);
    KERNEL(close, file);
}

static uint64_t address_of_segments(const struct image *image)
{
    const uint64_t offset = image->elf.header.e_phoff;
    for (size_t i = 0; i < image->elf.header.e_phnum; i++) {
        const Elf64_Phdr *segment = &image->elf.segments[i];
        if (segment->p_type == PT_LOAD && offset - segment->p_offset < segment->p_filesz)
            return image->bias + segment->p_vaddr + offset - segment->p_offset;
    }
    return image->bias;
}

static void note_kernels_code(void)
{
    const uint64_t address = getauxval(AT_SYSINFO_EHDR);
    const Elf64_Ehdr *header = pointer_to(address);
    uint64_t alignment;
    mappings_note((struct range){(uint64_t)gate_vsyscalls, (uint64_t)(gate_vsyscalls + VSYSCALLS)},
                  PROT_EXEC, false);
    if (!header)
        return;
    const struct range span =
        span_of(pointer_to(address + header->e_phoff), header->e_phnum, &alignment);
    mappings_note((struct range){address, address + span.end - span.begin}, PROT_EXEC, true);
}

static size_t count_of(char *const *strings)
{
    size_t count = 0;
    while (strings[count])
        count++;
    return count;
}

static uint64_t end_of(char *const *strings, uint64_t otherwise)
{
    const size_t count = count_of(strings);
    return count ? (uint64_t)strchr(strings[count - 1], '\0') + 1 : otherwise;
}

/* Corrects /proc/self/environ, auxv and stat, if the kernel is built to allow it. */
static void tell_kernel(const struct image *program, const struct start *start, void *auxiliary,
                        size_t size, uint64_t stack_pointer)
{
    uint64_t alignment;
    const struct range span =
        span_of(program->elf.segments, program->elf.header.e_phnum, &alignment);
    const uint64_t heap = (uint64_t)KERNEL(brk, 0);
    const uint64_t arguments_end = end_of(start->arguments, 0);
    const struct prctl_mm_map layout = {.start_code = program->bias + span.begin,
                                        .end_code = program->bias + span.end,
                                        .start_data = program->bias + span.end,
                                        .end_data = program->bias + span.end,
                                        .start_brk = heap,
                                        .brk = heap,
                                        .start_stack = stack_pointer,
                                        .arg_start = (uint64_t)start->arguments[0],
                                        .arg_end = arguments_end,
                                        .env_start = arguments_end,
                                        .env_end = end_of(start->environment, arguments_end),
                                        .auxv = auxiliary,
                                        .auxv_size = (uint32_t)size,
                                        .exe_fd = UINT32_MAX};
    KERNEL(prctl, PR_SET_MM, PR_SET_MM_MAP, &layout, sizeof layout);
}

/* The strings stay where the kernel put them. Returns the stack pointer. */
static uint64_t lay_out_stack(const struct image *program, uint64_t linker_address,
                              const struct start *start)
{
    enum { STACK_ALIGNMENT = 16 };
    const size_t argument_count = count_of(start->arguments);
    const size_t pointers = argument_count + 1 + count_of(start->environment) + 1;
    size_t entries = 1;
    while (start->auxiliary[entries - 1].a_type != AT_NULL)
        entries++;

    /* The kernel's own place within a page is random, and string functions depend on it. */
    const size_t name_size = strlen(program->name) + 1;
    char *name = pointer_to(round_down((uint64_t)(start->arguments - 1), PAGE_BYTES) - name_size);
    memcpy(name, program->name, name_size);
    const size_t size = (1 + pointers) * sizeof(uint64_t) + entries * sizeof(Elf64_auxv_t);
    uint64_t *top = pointer_to(round_down((uint64_t)name - size, STACK_ALIGNMENT));
    *top = argument_count;
    Elf64_auxv_t *auxiliary = mempcpy(top + 1, start->arguments, pointers * sizeof(char *));
    memcpy(auxiliary, start->auxiliary, entries * sizeof *auxiliary);

    const uint64_t changes[][2] = {{AT_PHDR, address_of_segments(program)},
                                   {AT_PHNUM, program->elf.header.e_phnum},
                                   {AT_BASE, linker_address},
                                   {AT_ENTRY, program->bias + program->elf.header.e_entry},
                                   {AT_EXECFN, (uint64_t)name}};
    for (size_t i = 0; i < entries; i++)
        for (size_t change = 0; change < sizeof changes / sizeof *changes; change++)
            if (auxiliary[i].a_type == changes[change][0])
                auxiliary[i].a_un.a_val = changes[change][1];
    tell_kernel(program, start, auxiliary, entries * sizeof *auxiliary, (uint64_t)top);
    return (uint64_t)top;
}

/* Since Linux 6.14, a program that is executed by its descriptor has the name of its file. */
static void name_process(const char *path)
{
    static const char descriptors[] = "/dev/fd/";
    struct utsname system;
    if (strncmp(path, descriptors, sizeof descriptors - 1) == 0 &&
        !strchr(path + sizeof descriptors - 1, '/') && uname(&system) == 0 &&
        strverscmp(system.release, "6.14") >= 0)
        path = own_path();
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    const char *remark = strstr(name, " (deleted)");
    char text[16];
    host_format(text, sizeof text, "%.*s", remark ? (int)(remark - name) : INT_MAX, name);
    KERNEL(prctl, PR_SET_NAME, text);
}

void load_program(const struct settings *settings, const struct start *start,
                  struct context *context)
{
    struct image program = {.name = settings->name};
    struct image linker = {.name = program.elf.linker};
    note_kernels_code();
    load_image(&program, settings->file);
    if (*linker.name)
        load_image(&linker, (int)KERNEL(open, linker.name, O_RDONLY));
    const struct image *first = *linker.name ? &linker : &program;
    context->pc = first->bias + first->elf.header.e_entry;
    context->registers[RSP] = lay_out_stack(&program, linker.bias, start);

    const Elf64_Phdr *stack = elf_file_find(&program.elf, PT_GNU_STACK);
    if (stack && (stack->p_flags & PF_X))
        mappings_change(SYS_mprotect,
                        KERNEL_WORDS(round_down(context->registers[RSP], PAGE_BYTES), PAGE_BYTES,
                                     PROT_READ | PROT_WRITE | PROT_EXEC | PROT_GROWSDOWN, 0, 0, 0,
                                     0));
    name_process(settings->name);
}
