#!/bin/bash
# Runs codes.c on the vendors' data in Debian's source of Linux 6.12. For later data, let
# PAPILLON_VENDOR_DATA name the folder tools/perf/pmu-events/arch of another source of Linux.
# shellcheck source=tests/support/checks.sh
source "$(dirname "$0")/../../../support/checks.sh"
# shellcheck source=tests/core/events/presets/fetch.sh
source "$(dirname "$0")/fetch.sh"

unpack_events() {
    dpkg-deb --fsys-tarfile "$1" | tar -xO ./usr/src/linux-source-6.12.tar.xz |
        tar -xJ --strip-components=5 linux-source-6.12/tools/perf/pmu-events/arch/{x86,arm64}
}

fetched=${PAPILLON_VENDOR_DATA-}
if [[ ! $fetched ]]; then
    skip_without_command xz
    fetch linux-source-6.12 unpack_events
fi
tests/preset_codes "$fetched"
