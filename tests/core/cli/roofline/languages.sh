#!/bin/bash
# A triad in memory, in the regions of Fortran and Java, and in the functions of Fortran and C++.
# shellcheck source=tests/core/cli/roofline/checks.sh
source "$(dirname "$0")/checks.sh"
skip_without simulator
is_triad='.bound == "memory" and (.intensity | near(2 / 32; 0.05))'
rounds=1
if can_test functions page-faults; then
    build -O2
    calibrate triad
    rounds=${work[0]#*=}
fi

has() {
    command -v "$1" >/dev/null || { skip_part "$2" "$1 is not installed" && return 1; }
}

check_functions() {
    machine_has page-faults || return 0
    measure 0 --functions "$1"
    holds ".kernels | max_by(.flops) | (.name | test(\"$2\")) and .flops == $rounds * 2 * 1048576
        and $is_triad"
}

if has gfortran Fortran && [[ -e $stage/include/papi.mod ]]; then
    cat >triad.f90 <<END
program main
  implicit none
  real(8), allocatable :: a(:), b(:), c(:)
  integer :: round, status
  allocate(a(1048576), b(1048576), c(1048576), source=1d0)
  call PAPIf_hl_region_begin('triad', status)
  do round = 1, $rounds
    call triad(a, b, c)
    b(round) = a(round + 1)
  end do
  call PAPIf_hl_region_end('triad', status)
  print *, a(1)
contains
  subroutine triad(a, b, c)
    real(8), intent(out) :: a(:)
    real(8), intent(in) :: b(:), c(:)
    a = b + 0.5d0 * c
  end subroutine
end program
END
    gfortran -O2 -g -o fortran triad.f90 "${with_papi[@]}"
    measure 0 ./fortran
    holds "kernel(\"triad\") | .flops == $rounds * 2 * 1048576 and $is_triad"
    check_functions ./fortran 'triad$'
fi

if has g++ C++; then
    cat >triad.cpp <<END
#include <algorithm>
#include <vector>
using array = std::vector<double>;
static inline __attribute__((always_inline)) void triad(array &a, const array &b, const array &c)
{
    std::transform(b.begin(), b.end(), c.begin(), a.begin(),
                   [](double x, double y) { return x + 0.5 * y; });
}
int main()
{
    array a(1048576), b(a), c(a);
    for (int round = 0; round < $rounds; round++) {
        triad(a, b, c);
        asm volatile("" : : "r"(a.data()) : "memory");
    }
}
END
    g++ -O2 -g -o cpp triad.cpp
    check_functions ./cpp '^triad'
fi

if has javac Java && [[ -e $stage/share/java/papi.jar ]]; then
    cat >Triad.java <<'END'
public class Triad {
    public static void main(String[] arguments) {
        double[] a = new double[1048576], b = a.clone(), c = a.clone();
        try (var region = papi.Region.begin("triad")) {
            for (int i = 0; i < a.length; i++)
                a[i] = b[i] + 0.5 * c[i];
        }
    }
}
END
    javac -cp "$stage/share/java/papi.jar" Triad.java
    measure 0 java -Xint -XX:+UseSerialGC -cp "$stage/share/java/papi.jar:." Triad
    holds 'kernel("triad") | .threads == 1 and (.flops | near(2 * 1048576; 0.01))
        and (bytes("memory") | near(32 * 1048576; 0.1))'
fi
