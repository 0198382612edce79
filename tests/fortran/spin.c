/* A loop whose instructions are known, which no Fortran loop's are. */
#include "../support/known_loop.h"

/* Executes two instructions per turn, and a constant few more. There is at least one turn. */
void spin(long turns)
{
#ifdef KNOWN_LOOP
    run_known_loop((uintptr_t)turns);
#else
#error "Write the loop for this processor"
#endif
}
