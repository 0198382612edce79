#!/bin/bash
# papi_native_avail -sde, on a library that needs another.
# shellcheck source=tests/support/checks.sh
. tests/checks.sh

expect 0 bin/papi_native_avail -sde tests/libsde_hook_outer.so -i sde:::
shows_rows '^\| sde:::Outer::CALLS \|$' 'Calls of the hook'
shows_rows '^\| sde:::Outer::OWNED \|$' 'Found again by its name'
shows '^\| sde:::Outer::SET \|$' '^\| sde:::Inner::CALLS \|$' '^Total events reported: 6$'

cd tests
expect 0 ../bin/papi_native_avail -e sde:::Inner::CALLS -sde libsde_hook_inner.so
has_line 'Event name:     sde:::Inner::CALLS'
cd ..

expect_outcome 0 'libm.so.6 has no papi_sde_hook_list_events' bin/papi_native_avail -sde libm.so.6
expect_outcome 1 'no/such.so: cannot open' bin/papi_native_avail -sde no/such.so
expect_outcome 1 'needs a shared library' bin/papi_native_avail -sde tests/checks.sh
expect_outcome 2 'sde needs a value' bin/papi_native_avail -sde
