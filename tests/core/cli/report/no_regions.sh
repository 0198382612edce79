#!/bin/bash
# For a run without regions, papi report says how to mark one, and what needs none.
# shellcheck source=tests/core/cli/report/checks.sh
source "$(dirname "$0")/checks.sh"

advice='PAPI_hl_region_begin\("name"\) and PAPI_hl_region_end.*papi profile -- COMMAND'
mkdir empty
make_file idle.json 'file(0; [[]])'
make_file busy.json 'file(0; [[record("a"; -1; 1; 1; {})]])'

for format in text json csv html; do
    expect 1 "$papi" report -f $format
    shows_prose "$advice"
    expect 1 "$papi" report -f $format empty
    shows_prose "$advice"
    expect 0 "$papi" report -f $format idle.json
    shows_prose "$advice"
    expect 0 "$papi" report -f $format busy.json
    lacks PAPI_hl_region_begin
done
load_report idle.json
expect_json "the advice stays out of the JSON" '.jobs[0].regions' '[]'
head -c 200 busy.json >truncated.json
expect 1 "$papi" report truncated.json
lacks PAPI_hl_region_begin
expect 1 "$papi" report --job other busy.json
lacks PAPI_hl_region_begin
