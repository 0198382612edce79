/* The kernels for x86-64, in assembly so that no compiler or option changes them. */
#include "cli/memory/kernels.h"

#ifdef __x86_64__

/*
 * `step` moves `width` bytes at the offset .Lat, and is repeated to fill a block. No address has an
 * index, which would split a store in two on some Intel cores. The loop is kept in 64-byte lines.
 */
#define KERNEL(name, width, before, step, after)                                                   \
    static void name(void *to, const void *from, size_t bytes, size_t passes)                      \
    {                                                                                              \
        __asm__ volatile(before "\n"                                                               \
                                "1: mov %[to], %%rdi; mov %[from], %%rsi; mov %[blocks], %%rcx\n"  \
                                ".p2align 6\n"                                                     \
                                "2: .set .Lat, 0\n"                                                \
                                ".rept %c[block] / " #width "\n" step "\n"                         \
                                ".set .Lat, .Lat + " #width "\n"                                   \
                                ".endr\n"                                                          \
                                "add %[block], %%rdi; add %[block], %%rsi; dec %%rcx; jnz 2b\n"    \
                                "dec %[passes]; jnz 1b\n" after                                    \
                         : [passes] "+&r"(passes)                                                  \
                         : [to] "r"(to), [from] "r"(from), [blocks] "r"(bytes / MEM_BLOCK),        \
                           [block] "i"(MEM_BLOCK)                                                  \
                         : "rax", "rcx", "rsi", "rdi", "xmm0", "cc", "memory");                    \
    }

/* The same for up to four streams of loads, which %rsi and %r8 to %r10 follow. */
#define STREAMS_KERNEL(name, width, step, advance, after)                                          \
    static void name(void *to, const void *from, size_t bytes, size_t passes)                      \
    {                                                                                              \
        __asm__ volatile(                                                                          \
            "1: mov %[to], %%rdi; mov %[from], %%rsi; mov %[bytes], %%rcx\n"                       \
            "lea (%%rsi,%%rcx), %%r8; lea (%%r8,%%rcx), %%r9; lea (%%r9,%%rcx), %%r10\n"           \
            ".p2align 6\n"                                                                         \
            "2: .set .Lat, 0\n"                                                                    \
            ".rept %c[block] / " #width "\n" step "\n"                                             \
            ".set .Lat, .Lat + " #width "\n"                                                       \
            ".endr\n"                                                                              \
            ".irp pointer, " advance "\n add %[block], %%\\pointer\n .endr\n"                      \
            "sub %[block], %%rcx; jnz 2b\n"                                                        \
            "dec %[passes]; jnz 1b\n" after                                                        \
            : [passes] "+&r"(passes)                                                               \
            : [to] "r"(to), [from] "r"(from), [bytes] "r"(bytes), [block] "i"(MEM_BLOCK)           \
            : "rcx", "rsi", "rdi", "r8", "r9", "r10", "xmm0", "cc", "memory");                     \
    }

#define LOAD_AT(pointer, move, reg) move " .Lat(%%" pointer "), %%" reg "\n"
#define LOAD_TWO(move, reg) LOAD(move, reg) LOAD_AT("r8", move, reg)
#define LOAD_FOUR(move, reg) LOAD_TWO(move, reg) LOAD_AT("r9", move, reg) LOAD_AT("r10", move, reg)
#define LOAD(move, reg) LOAD_AT("rsi", move, reg)
#define STORE(move, reg) move " %%" reg ", .Lat(%%rdi)\n"

#define PLAIN_KERNELS(kind, width, reg, move, fill, after)                                         \
    KERNEL(read_##kind, width, "", LOAD(move, reg), after)                                         \
    KERNEL(write_##kind, width, fill, STORE(move, reg), after)                                     \
    KERNEL(copy_##kind, width, "", LOAD(move, reg) STORE(move, reg), after)

#define VECTOR_KERNELS(kind, width, reg, move, stream, fill, after)                                \
    PLAIN_KERNELS(kind, width, reg, move, fill, after)                                             \
    KERNEL(stream_##kind, width, fill, STORE(stream, reg), after)                                  \
    KERNEL(stream_copy_##kind, width, "", LOAD(move, reg) STORE(stream, reg), after)               \
    STREAMS_KERNEL(read_four_##kind, width, LOAD_FOUR(move, reg), "rsi, r8, r9, r10", after)       \
    STREAMS_KERNEL(triad_##kind, width, LOAD_TWO(move, reg) STORE(move, reg), "rsi, r8, rdi",      \
                   after)                                                                          \
    STREAMS_KERNEL(stream_triad_##kind, width, LOAD_TWO(move, reg) STORE(stream, reg),             \
                   "rsi, r8, rdi", after)

#define VECTORS(kind)                                                                              \
    {                                                                                              \
        .name = #kind, read_##kind, write_##kind, copy_##kind, stream_##kind, stream_copy_##kind,  \
        read_four_##kind, triad_##kind, stream_triad_##kind                                        \
    }

PLAIN_KERNELS(words, 8, "rax", "mov", "mov $-1, %%rax", "")
VECTOR_KERNELS(sse2, 16, "xmm0", "movaps", "movntps", "pcmpeqd %%xmm0, %%xmm0", "")
VECTOR_KERNELS(avx2, 32, "ymm0", "vmovaps", "vmovntps", "vpcmpeqd %%ymm0, %%ymm0, %%ymm0",
               "vzeroupper")
VECTOR_KERNELS(avx512, 64, "zmm0", "vmovaps", "vmovntps", "vpternlogd $255, %%zmm0, %%zmm0, %%zmm0",
               "vzeroupper")

static void copy_string(void *to, const void *from, size_t bytes, size_t passes)
{
    for (; passes; passes--) {
        void *destination = to;
        const void *source = from;
        size_t left = bytes;
        __asm__ volatile("rep movsb" : "+D"(destination), "+S"(source), "+c"(left) : : "memory");
    }
}

struct mem_architecture mem_architecture(void)
{
    static const struct mem_vectors vectors[] = {VECTORS(sse2), VECTORS(avx2), VECTORS(avx512)};
    return (struct mem_architecture){
        .clock = "time-stamp counter",
        .read_unrolled = read_words,
        .write_unrolled = write_words,
        .copy_unrolled = copy_words,
        .copy_string = copy_string,
        .vectors = vectors,
        .vector_count = __builtin_cpu_supports("avx512f") ? 3
                        : __builtin_cpu_supports("avx2")  ? 2
                                                          : 1,
    };
}

void mem_finish_stores(void)
{
    __asm__ volatile("mfence" ::: "memory");
}

void *mem_chase(void *node, size_t loads)
{
    __asm__ volatile(".p2align 4\n1: mov (%0), %0; dec %1; jnz 1b"
                     : "+r"(node), "+r"(loads)
                     :
                     : "cc", "memory");
    return node;
}

#endif
