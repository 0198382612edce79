/* The C half of refusal.f90: Fortran cannot call a function with variable arguments. */
#include "system/error.h"

int fortran_refuse(int code, const char *sentence);

int fortran_refuse(int code, const char *sentence)
{
    return FAIL(code, "%s", sentence);
}
