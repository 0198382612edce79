/* Tells the simulator, as soon as the library is loaded, which work is not the program's. */
#include "sources/sim/request_code.h"
#include "sources/sim/requests.h"
#include "system/program_calls.h"

typedef uintptr_t function_of_words(uintptr_t first, uintptr_t second, uintptr_t third,
                                    uintptr_t fourth);

/* merge.ld keeps this section out of the library's range. It must call nothing inside that. */
__attribute__((section(".text.gate_to_program"))) static uintptr_t
call_counted(uintptr_t function, uintptr_t first, uintptr_t second, uintptr_t third,
             uintptr_t fourth)
{
    const uint64_t token =
        request_send(SIM_REQUEST_LEAVE_LIBRARY + SIM_REQUEST_OF_VERSION_4, 0, 0, 0, 0);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    const uintptr_t result = ((function_of_words *)function)(first, second, third, fourth);
    request_send(SIM_REQUEST_REENTER_LIBRARY + SIM_REQUEST_OF_VERSION_4, token, 0, 0, 0);
    return result;
}

static void greet(void)
{
    if (requests_greet() == SIM_PROTOCOL_VERSION)
        gate_to_program = call_counted;
}

/* It comes before our other constructors, which have the first priority that an attribute may give.
 */
__attribute__((section(".init_array.00100"), used)) static void (*greet_first)(void) = greet;
