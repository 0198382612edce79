# shellcheck shell=bash
# Builds the simulator that was a Valgrind tool, from this repository's history. Source this file.

# Sets $former to that version's papi, or fails and sets $reason. PAPILLON_FORMER_TOOL may name an
# installation of it, or be "none".
# shellcheck disable=SC2034  # for the scripts that source this file
build_former_tool() {
    local commit=51efc2e root folder
    root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../../../..")
    folder=$root/build/former-tool
    former=${PAPILLON_FORMER_TOOL-$folder/installed}/bin/papi
    [[ ! -x $former ]] || return 0
    former=

    reason="PAPILLON_FORMER_TOOL names no installation"
    [[ ! -v PAPILLON_FORMER_TOOL ]] || return 1
    reason="this copy of the repository lacks commit $commit"
    git -C "$root" cat-file -e "$commit^{commit}" 2>/dev/null || return 1

    reason="the former tool did not build: see $folder/log"
    mkdir -p "$folder/source"
    git -C "$root" archive $commit | tar -x -C "$folder/source" || return 1
    rm -f "$folder/build/CMakeCache.txt"
    cmake -S "$folder/source" -B "$folder/build" -DPAPILLON_FORTRAN=OFF -DPAPILLON_JAVA=OFF \
        -DCMAKE_INSTALL_PREFIX="$folder/installed" &>"$folder/log" || return 1
    if grep -q 'No Valgrind' "$folder/log"; then
        reason="Valgrind's tool libraries are not installed"
        return 1
    fi
    echo "Building the former tool in build/former-tool" >&2
    cmake --build "$folder/build" --target install -j "$(nproc)" &>>"$folder/log" || return 1
    former=$folder/installed/bin/papi
}
