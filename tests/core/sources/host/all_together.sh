#!/bin/bash
# One set holds an event of each component. Usage: all_together.sh [simulated]
# shellcheck source=tests/support/checks.sh
source "$(dirname "$0")/../../../support/checks.sh"
skip_without page-faults
skip_without process-io
# shellcheck source=tests/core/sources/host/made_up.sh
source "$(dirname "$0")/made_up.sh"

ln -s /proc proc
export PAPI_NVML_MAIN=$stage/tests/stand_in/libnvidia-ml.so.1 STAND_IN_ENERGY=$PWD/energy
put energy 100
if [[ ${1-} == simulated ]]; then
    "$papi" sim -- "$stage/tests/host_all_together" simulated
else
    "$stage/tests/host_all_together"
fi
