# shellcheck shell=bash
# Builds the project for its own scripts. Source this file.

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
# shellcheck source=tests/support/packages.sh
source "$root/tests/support/packages.sh"

# build NAME [CMAKE_OPTION...] builds in build/NAME, and shows the log only on failure.
# The variable build_only may name the one thing to build.
build() {
    local folder=$root/build/$1
    echo "Building in build/$1" >&2
    mkdir -p "$folder"
    {
        cmake -S "$root" -B "$folder" "${@:2}" &&
            cmake --build "$folder" --target "${build_only:-all}" --parallel "$(nproc)"
    } >"$folder/build.log" 2>&1 || {
        cat "$folder/build.log" >&2
        return 1
    }
}

# The two builds that the tests, the linters and the benchmark share.
build_for_host() {
    require_packages "${build_packages[@]}" g++ libcmocka-dev libxml2-utils junit5 jq
    require_packages pkgconf libcap2-bin groff-base xz-utils
    # For the tests of MPI ranks, which skip without them.
    ! is_debian_12 || require_packages mpich libmpich-dev openmpi-bin libopenmpi-dev
    # For the tests with LLVM's OpenMP, which skip without it.
    ! is_debian_12 || require_packages clang libomp-dev
    # For the tests of the profile's names, whose parts skip without them.
    ! is_debian_12 || require_packages lld dwz elfutils libc6-dbg
    # For the report's page, whose test skips without it.
    ! is_debian_12 || require_packages chromium fonts-dejavu-core
    # For the test of a binding that is generated from papi.h, which skips without it.
    ! is_debian_12 || require_packages bindgen
    # For the test of a Maven project, which skips without them.
    ! is_debian_12 || require_packages maven libmaven-{compiler,dependency}-plugin-java
    # For cachegrind, with which the simulator is compared.
    [[ $(uname -m) != x86_64 ]] || require_packages valgrind
    # For the real programs that the simulator must run, whose tests skip without them.
    ! is_debian_12 || [[ $(uname -m) != x86_64 ]] || require_packages python3-numpy libopenblas-dev
    # For the 32-bit libpmc. The package gcc-multilib would remove the cross compiler.
    ! is_debian_12 || [[ $(uname -m) != x86_64 ]] || require_packages gcc-12-multilib
    build host -DPAPILLON_TESTS=ON -DPAPILLON_EXAMPLES=ON -DPAPILLON_WERROR="${CI:-OFF}" \
        -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
}

build_for_vm() {
    require_packages "${build_packages[@]}" junit5
    "$root/tests/vm/pmu-vm" setup base
    "$root/tests/vm/pmu-vm" setup java
    build vm --toolchain "$root/tests/vm/toolchain.cmake" -DPAPILLON_TESTS=ON \
        -DPAPILLON_EXAMPLES=ON -DPAPILLON_WERROR="${CI:-OFF}"
}

# run_tests FOLDER [CTEST_OPTION...] runs ctest there, and then lists every skip with its reason.
run_tests() {
    local results=$1/results.xml status=0 whole=100000000
    rm -f "$results"
    ctest --test-dir "$1" --parallel "$(nproc)" --output-on-failure --no-tests=error \
        --test-output-size-passed $whole --test-output-size-failed $whole \
        --output-junit "$results" "${@:2}" || status=$?
    [[ ! -f $results ]] || awk -f "$root/tests/support/summary.awk" "$results" || status=1
    return "$status"
}
