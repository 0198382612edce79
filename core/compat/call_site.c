#include "compat/call_site.h"

#include <string.h>

/* Gives zeros for what lies outside the object's readable segments. */
static void fetch(const struct dl_phdr_info *object, uintptr_t address, void *bytes, size_t size)
{
    memset(bytes, 0, size);
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        const uintptr_t offset = address - (object->dlpi_addr + segment->p_vaddr);
        if (segment->p_type == PT_LOAD && segment->p_flags & PF_R && offset < segment->p_memsz &&
            size <= segment->p_memsz - offset)
            memcpy(bytes, pointer_to(address), size);
    }
}

#if defined(__x86_64__)

/* If the instruction that ends here is the opcode and a displacement, the address that it names. */
static uintptr_t operand(const struct dl_phdr_info *object, uintptr_t end, const char *opcode)
{
    const size_t length = strlen(opcode);
    unsigned char bytes[16];
    int32_t displacement;
    fetch(object, end - length - sizeof displacement, bytes, length + sizeof displacement);
    memcpy(&displacement, bytes + length, sizeof displacement);
    return memcmp(bytes, opcode, length) == 0 ? end + (uintptr_t)displacement : 0;
}

static uintptr_t find_slot(const struct dl_phdr_info *object, uintptr_t return_address)
{
    /* jmp *slot(%rip), alone or after endbr64, and that with or without bnd */
    static const char *const jumps[] = {"\xff\x25", "\xf3\x0f\x1e\xfa\xff\x25",
                                        "\xf3\x0f\x1e\xfa\xf2\xff\x25"};
    uintptr_t slot = operand(object, return_address, "\xff\x15"); /* call *slot(%rip) */
    const uintptr_t stub = operand(object, return_address, "\xe8");
    for (size_t i = 0; stub && !slot && i < sizeof jumps / sizeof *jumps; i++)
        slot = operand(object, stub + strlen(jumps[i]) + sizeof(int32_t), jumps[i]);
    return slot;
}

#elif defined(__aarch64__)

static uint32_t instruction_at(const struct dl_phdr_info *object, uintptr_t address)
{
    uint32_t instruction;
    fetch(object, address, &instruction, sizeof instruction);
    return instruction;
}

static uintptr_t sign_extend(uint32_t field, int bits)
{
    const uintptr_t sign = (uintptr_t)1 << (bits - 1);
    return (field ^ sign) - sign;
}

/* bl stub, where the stub begins with an optional bti c, adrp x16 and ldr x17, [x16, #offset] */
static uintptr_t find_slot(const struct dl_phdr_info *object, uintptr_t return_address)
{
    const uint32_t call = instruction_at(object, return_address - 4);
    if (call >> 26 != 0x25)
        return 0;
    uintptr_t stub = return_address - 4 + sign_extend(call & 0x3ffffff, 26) * 4;
    if (instruction_at(object, stub) == 0xd503245f)
        stub += 4;
    const uint32_t adrp = instruction_at(object, stub);
    const uint32_t load = instruction_at(object, stub + 4);
    if ((adrp & 0x9f00001f) != 0x90000010 || (load & 0xffc003ff) != 0xf9400211)
        return 0;
    const uintptr_t pages = sign_extend((adrp >> 5 & 0x7ffff) << 2 | (adrp >> 29 & 3), 21);
    return ((stub >> 12) + pages) * 4096 + (uintptr_t)(load >> 10 & 0xfff) * 8;
}

#else

static uintptr_t find_slot(const struct dl_phdr_info *object, uintptr_t return_address)
{
    (void)object, (void)return_address;
    return 0;
}

#endif

uintptr_t call_site_target(const struct dl_phdr_info *object, uintptr_t return_address)
{
    uintptr_t target;
    fetch(object, find_slot(object, return_address), &target, sizeof target);
    return target;
}
