#!/bin/bash
# Usage: archive.sh PFM_INCLUDE_DIR SHARED_LIBPFM [LIBPFM_INSIDE]. libpapi.a needs no -lpfm, and does
# not mind one. Run it in a stage.
# shellcheck source=tests/support/checks.sh
source "$(dirname "$0")/../../support/checks.sh"
user=("$(dirname "$(realpath "$0")")/archive_user.c" "-I$stage/include" "-I$1" "-Wl,-rpath,${2%/*}")
shared=$2 inside=${3-}
cd "$scratch"

# libpfm4 itself tells, on its stderr, that it has encoded the event.
runs() {
    expect_outcome 0 'PERF\[type=3 config=0x10000 ' env LIBPFM_VERBOSE=1 ./program
}

# links OPTION... builds the program without a warning, and runs it.
links() {
    echo "$*"
    gcc "${user[@]}" -Wl,--fatal-warnings "$@" -pthread -ldl -o program
    runs
}

for archive in "$stage/lib/libpapi.a" "$stage/tests/libpapi_loading.a"; do
    links "$archive"
    expect 0 readelf -d program
    lacks libpfm
    for libpfm in "$shared" $inside; do
        links "$libpfm" "$archive"
        links "$archive" "$libpfm"
        links -DOWN_LIBPFM "$libpfm" "$archive"
        links -DOWN_LIBPFM "$archive" "$libpfm"
    done

    echo "In a shared object, as a binding has it"
    gcc "${user[@]}" -shared -fPIC "$archive" -pthread -ldl -Wl,-z,defs,-z,text -o libbinding.so
    gcc -L. -lbinding -Wl,-rpath,"$PWD" -o program
    runs
done

if [[ -n $inside ]]; then
    links -static "$stage/lib/libpapi.a"
    links -static -DOWN_LIBPFM "$inside" "$stage/lib/libpapi.a"
    links -static -DOWN_LIBPFM "$stage/lib/libpapi.a" "$inside"
else
    skip_part "linking with -static" "this machine has no libpfm.a that suits"
fi
