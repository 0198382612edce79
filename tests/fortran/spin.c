/* A loop whose instructions are known, which no Fortran loop's are. */

/* Executes two instructions per turn, and a constant few more. There is at least one turn. */
void spin(long turns)
{
#if defined(__x86_64__) || defined(__i386__)
    __asm__ volatile("1: dec %0; jnz 1b" : "+r"(turns) : : "cc");
#elif defined(__aarch64__)
    __asm__ volatile("1: subs %0, %0, #1; b.ne 1b" : "+r"(turns) : : "cc");
#else
#error "Write the loop for this processor"
#endif
}
