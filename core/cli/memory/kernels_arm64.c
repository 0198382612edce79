/* The kernels for arm64, in assembly so that no compiler or option changes them. */
#include "cli/memory/kernels.h"

#ifdef __aarch64__

/* `step` moves a pair of registers, `width` bytes, at the offset .Lat; a block repeats it. */
#define KERNEL(name, width, before, step)                                                          \
    static void name(void *to, const void *from, size_t bytes, size_t passes)                      \
    {                                                                                              \
        __asm__ volatile(before "\n"                                                               \
                                "1: mov x9, %[to]; mov x10, %[from]; mov x11, %[blocks]\n"         \
                                ".p2align 5\n"                                                     \
                                "2: .set .Lat, 0\n"                                                \
                                ".rept %c[block] / " #width "\n" step "\n"                         \
                                ".set .Lat, .Lat + " #width "\n"                                   \
                                ".endr\n"                                                          \
                                "add x9, x9, %[block]; add x10, x10, %[block]\n"                   \
                                "subs x11, x11, 1; b.ne 2b\n"                                      \
                                "subs %[passes], %[passes], 1; b.ne 1b\n"                          \
                         : [passes] "+&r"(passes)                                                  \
                         : [to] "r"(to), [from] "r"(from), [blocks] "r"(bytes / MEM_BLOCK),        \
                           [block] "i"(MEM_BLOCK)                                                  \
                         : "x9", "x10", "x11", "x12", "x13", "v0", "v1", "cc", "memory");          \
    }

/* The same for up to four streams of loads, which x10 and x12 to x14 follow. */
#define STREAMS_KERNEL(name, step, advance)                                                        \
    static void name(void *to, const void *from, size_t bytes, size_t passes)                      \
    {                                                                                              \
        __asm__ volatile(                                                                          \
            "1: mov x9, %[to]; mov x10, %[from]; mov x11, %[bytes]\n"                              \
            "add x12, x10, x11; add x13, x12, x11; add x14, x13, x11\n"                            \
            ".p2align 5\n"                                                                         \
            "2: .set .Lat, 0\n"                                                                    \
            ".rept %c[block] / 32\n" step "\n"                                                     \
            ".set .Lat, .Lat + 32\n"                                                               \
            ".endr\n"                                                                              \
            ".irp pointer, " advance "\n add \\pointer, \\pointer, %[block]\n .endr\n"             \
            "subs x11, x11, %[block]; b.ne 2b\n"                                                   \
            "subs %[passes], %[passes], 1; b.ne 1b\n"                                              \
            : [passes] "+&r"(passes)                                                               \
            : [to] "r"(to), [from] "r"(from), [bytes] "r"(bytes), [block] "i"(MEM_BLOCK)           \
            : "x9", "x10", "x11", "x12", "x13", "x14", "v0", "v1", "cc", "memory");                \
    }

#define LOAD_AT(pointer, pair) "ldp " pair ", [" pointer ", .Lat]\n"
#define LOAD(pair) LOAD_AT("x10", pair)
#define LOAD_TWO(pair) LOAD(pair) LOAD_AT("x12", pair)
#define LOAD_FOUR(pair) LOAD_TWO(pair) LOAD_AT("x13", pair) LOAD_AT("x14", pair)
#define STORE(store, pair) store " " pair ", [x9, .Lat]\n"
#define WORDS "x12, x13"
#define VECTORS "q0, q1"
#define FILL_VECTORS "movi v0.16b, 255; movi v1.16b, 255"

KERNEL(read_words, 16, "", LOAD(WORDS))
KERNEL(write_words, 16, "mov x12, -1; mov x13, -1", STORE("stp", WORDS))
KERNEL(copy_words, 16, "", LOAD(WORDS) STORE("stp", WORDS))
KERNEL(read_neon, 32, "", LOAD(VECTORS))
KERNEL(write_neon, 32, FILL_VECTORS, STORE("stp", VECTORS))
KERNEL(copy_neon, 32, "", LOAD(VECTORS) STORE("stp", VECTORS))
KERNEL(stream_neon, 32, FILL_VECTORS, STORE("stnp", VECTORS))
KERNEL(stream_copy_neon, 32, "", LOAD(VECTORS) STORE("stnp", VECTORS))
STREAMS_KERNEL(read_four_neon, LOAD_FOUR(VECTORS), "x10, x12, x13, x14")
STREAMS_KERNEL(triad_neon, LOAD_TWO(VECTORS) STORE("stp", VECTORS), "x9, x10, x12")
STREAMS_KERNEL(stream_triad_neon, LOAD_TWO(VECTORS) STORE("stnp", VECTORS), "x9, x10, x12")

struct mem_architecture mem_architecture(void)
{
    static const struct mem_vectors neon = {"neon",         read_neon,   write_neon,
                                            copy_neon,      stream_neon, stream_copy_neon,
                                            read_four_neon, triad_neon,  stream_triad_neon};
    return (struct mem_architecture){
        .clock = "generic timer",
        .read_unrolled = read_words,
        .write_unrolled = write_words,
        .copy_unrolled = copy_words,
        .vectors = &neon,
        .vector_count = 1,
    };
}

void mem_finish_stores(void)
{
    __asm__ volatile("dsb ish" ::: "memory");
}

void *mem_chase(void *node, size_t loads)
{
    __asm__ volatile("1: ldr %0, [%0]; subs %1, %1, 1; b.ne 1b"
                     : "+r"(node), "+r"(loads)
                     :
                     : "cc", "memory");
    return node;
}

#endif
