# shellcheck shell=bash
# Source this after checks.sh.

# fetch PACKAGE UNPACK sets $fetched to a folder in the cache. The first time, the function UNPACK
# fills it, as its working directory, from the Debian package whose file it is given.
fetch() {
    fetched=${XDG_CACHE_HOME:-$HOME/.cache}/papillon/$1
    [[ ! -d $fetched ]] || return 0
    skip_without_command apt-get dpkg-deb
    mkdir -p "${fetched%/*}" 2>/dev/null || true
    [[ -w ${fetched%/*} ]] || skip "there is nowhere to keep $1: ${fetched%/*} cannot be written"
    # shellcheck disable=SC2154  # from checks.sh
    (cd "$scratch" && apt-get -qq -o APT::Sandbox::User="$(id -un)" download "$1") ||
        skip "Debian's $1 cannot be fetched. Run apt-get update, on Debian 12"
    local files
    files=$(mktemp -d "$fetched.XXXXXX")
    (cd "$files" && "$2" "$scratch/$1"_*.deb) || { rm -r "$files" && fail "cannot unpack $1"; }
    chmod 755 "$files"
    # Another test may have been quicker.
    mv -T "$files" "$fetched" 2>/dev/null || rm -r "$files"
}

unpack_events() {
    dpkg-deb --fsys-tarfile "$1" | tar -xO ./usr/src/linux-source-6.12.tar.xz |
        tar -xJ --strip-components=5 linux-source-6.12/tools/perf/pmu-events/arch/{x86,arm64}
}

# Sets $fetched to the vendors' lists of events: Linux 6.12's, or those in PAPILLON_VENDOR_DATA.
fetch_vendor_data() {
    fetched=${PAPILLON_VENDOR_DATA-}
    [[ ! $fetched ]] || return 0
    skip_without_command xz
    fetch linux-source-6.12 unpack_events
}
