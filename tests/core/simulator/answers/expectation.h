/* Checks what one more round of a kernel adds to events, which leaves out the cost of the call. */
#ifndef ANSWERS_EXPECTATION_H
#define ANSWERS_EXPECTATION_H

#include "support/testing.h"

typedef void kernel(uint64_t rounds, void *memory);

/* Each round is the body, a decrement and a taken branch. The body finds the memory at (%rsi). */
#define KERNEL(name, body)                                                                         \
    kernel name;                                                                                   \
    __asm__(".pushsection .text\n.p2align 6\n" #name ":\n" body "\n"                               \
            "dec %rdi\njnz " #name "\nret\n.popsection")

#define SET_MASK(bits) "mov $" #bits ", %eax; kmovw %eax, %k1;"

__attribute__((format(printf, 2, 3))) void expect(long long per_round, const char *format, ...);
/* Counts the expected events in one set, and forgets them. */
void check_kernel(const char *label, kernel *run);

/* Whether the event has been checked against a count other than 0. */
bool has_known_answer(const char *event);

enum extension { AVX512, AVX512_FP16 };
/* Asks the CPU. Returns NULL if it has the extension, and otherwise the reason for a skip. */
const char *cpu_lacks(enum extension extension);

void instructions_of_every_form(void **state);
void instructions_of_avx512(void **state);
void floating_point_of_every_form(void **state);
void floating_point_of_avx512(void **state);
void floating_point_in_half_precision(void **state);
void sweeps_through_each_cache(void **state);
void replacement_and_line_crossings(void **state);
void lanes_of_avx512(void **state);
void lines_written_back(void **state);
void branch_patterns(void **state);

#endif
