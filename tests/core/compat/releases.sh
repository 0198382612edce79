#!/bin/sh
# Usage: releases.sh HAS_FORTRAN [emulated]. Callers of PAPI's older releases, alone and together.
# host.c explains the steps, and CMakeLists.txt the names of the clients.
# shellcheck source=tests/support/checks.sh
. tests/checks.sh

# steps HOST STEP... runs them. In a step, @NAME is the file of a client.
steps() {
    program=tests/releases_$1
    shift
    echo "$program $*"
    # shellcheck disable=SC2046  # no step holds a space
    expect 0 "$program" $(echo "$* " | sed 's|@\([^ ]*\) |tests/client_\1.so |g')
}

# Each release alone, on its own library or as a binding on another.
for client in 5.5_on_5 5.6 5.7_on_5 5.7 6.0 7.0 7.1 7.2 5.5_on_7.2 7.0_on_7.2 6.0_static; do
    steps host "lazy:A:@$client" init:A check:A tail:A check:A
    steps host "load:A:@$client" tail:A init:A check:A shutdown:A init:A check:A
done
steps host_old init:H check:H
steps host load:A:@5.4_on_5 refused:A
shows 'built for PAPI 5\.4, and this library serves 5\.5 to 7\.2'

# Two releases, in either order. The first one's library gets the calls of both.
for pair in "6.0 7.2" "7.0 7.2" "5.6 7.1" "5.6 5.7_on_5" "5.5_on_7.2 7.2" "7.0_on_7.2 6.0"; do
    # shellcheck disable=SC2086  # two words
    for order in "$pair" "${pair#* } ${pair% *}"; do
        first=global:A:@${order% *} second=${order#* }
        steps host "$first" "load:B:@$second" init:A init:B check:A check:B \
            tail:A tail:B check:A check:B
        steps host "$first" tail:A init:A check:A "lazy:B:@$second" tail:B init:B check:B check:A
        steps host "$first" tail:A init:A "load:B:@$second" tail:B init:B check:B check:A
    done
done

# A plugin finds the library initialised, and its very first call is a tail call.
for how in load lazy; do
    steps host_new init:H "$how:A:@6.0" tail:A check:A check:H "$how:B:@6.0" "$how:C:@7.0" \
        tail:C check:C
    steps host_old init:H "$how:A:@7.2" tail:A check:A check:H
    steps host_old init:H "$how:A:@7.1" tail:A check:A check:H "$how:B:@7.2" tail:B check:B
    # Here it is the host that does not initialise it.
    steps host_new "$how:A:@6.0" tail:A init:A check:H check:A
    steps host_new "$how:A:@7.0_on_7.2" init:A check:H tail:A check:A
    steps host_new "$how:A:@7.0_on_7.2" tail:A init:A check:A init:H check:H check:A
    steps host_new init:H "$how:A:@7.0_on_7.2" tail:A init:A check:A check:H
    steps host_new init:H "$how:A:@6.0_static" tail:A init:A check:A check:H
done

# A binding is not mistaken for a plugin of its release that has yet to initialise the library.
steps host_new init:H load:A:@7.0 unload:A load:A:@7.0 load:B:@7.0_on_7.2 init:B check:B check:A
# One object cannot have two releases.
steps host_new load:A:@7.2 init:H pass:H:0x6000000 check:H check:A
shows 'could not be told apart'

# A plugin takes the place of one that was unloaded.
steps host_new init:H load:A:@5.5_on_7.2 init:A check:A unload:A load:B:@7.2 check:B unload:B \
    load:C:@7.0_on_7.2 init:C check:C check:H

# Bindings that call through pointers, as those of Python and Julia do.
old="lazy:A:@6.0_alone dlsym:A:lib/libpapi.so"
new="lazy:B:@7.2_alone dlsym:B:lib/libpapi.so"
steps host "$old" init:A check:A load:C:@7.2 check:A tail:C check:C init:C check:A check:C
steps host load:C:@7.2 init:C "$old" init:A check:A tail:C check:C
steps host "$old.6.0" "$new" init:A init:B check:A check:B same:A:B
steps host "$old.6.0" "$new" init:B check:A check:B
steps host_new init:H "$old.6.0" init:A check:A check:H
steps host_old init:H "$new" init:B check:B check:H
# Two on one library cannot be told apart, so the second is refused until the first has finished.
steps host "$old" "$new" init:A refused:B check:A shutdown:A init:B check:B refused:A check:B
shows 'could not be told apart'
# If the second may be a plugin's tail call, it is the later calls that are refused.
steps host "$old" "$new" init:A load:C:@7.2 init:B refusals:A refusals:B check:C
shows 'Code for several releases'

# A forked child does not wait for the loader.
steps host_new init:H fork:H
steps host_new fork:H
steps host_old init:H fork:H

# Callers come and go while another thread calls.
steps host_new init:H repeat:H load:A:@5.6 init:A check:A lazy:B:@7.0_on_7.2 init:B check:B \
    unload:A load:C:@7.1 check:C join:H

# PAPI_PARTIAL is a failure that PAPI_strerror knows.
if can_test "an event without a value" page-faults; then
    echo 'EVENT,NO_VALUE,DERIVED_INFIX,N0/(N0-N0),page-faults' >"$scratch/events.csv"
    export PAPI_USER_EVENTS_FILE="$scratch/events.csv"
    steps host load:A:@5.6 init:A missing:A
    shows 'Only some of the events were counted'
    unset PAPI_USER_EVENTS_FILE
fi

if [ "$1" = 1 ]; then
    steps host "$old.6.0" fortran:A "$new" fortran:B
    steps host "$old" fortran:A check:A
fi

if [ "${2-}" = emulated ]; then
    steps host global:A:@5.6 load:B:@6.0 load:C:@7.2 rates:A rates:B rates:C rates:A
    steps host load:A:@5.5_on_7.2 init:A rates:A
    exit
fi

if can_test "the presets that can be counted" simulator; then
    expect 0 "$papi" sim tests/releases_host_new init:H load:A:tests/client_5.6.so check:A check:H
fi

echo "256 callers are served, and one more is refused"
crowd=
for number in $(seq 256); do
    cp tests/client_7.2.so "$scratch/$number.so"
    [ "$number" = 256 ] || crowd="$crowd load:B:$scratch/$number.so"
done
steps host load:A:@7.0_on_7.2 "$crowd" init:A check:A check:B "load:C:$scratch/256.so" refused:A \
    >/dev/null
shows 'More than 256 shared objects'
