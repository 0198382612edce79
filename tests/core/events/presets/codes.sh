#!/bin/bash
# Runs codes.c on the vendors' data in Debian's source of Linux 6.12. For later data, let
# PAPILLON_VENDOR_DATA name the folder tools/perf/pmu-events/arch of another source of Linux.
# shellcheck source=tests/support/checks.sh
source "$(dirname "$0")/../../../support/checks.sh"
# shellcheck source=tests/support/fetch.sh
source "$(dirname "$0")/../../../support/fetch.sh"

fetch_vendor_data
tests/preset_codes "$fetched"
