#!/bin/sh
# Usage: table.sh PAPI TABLE. Each row of a preset table opens, or is refused with its own note.
set -eu

rows=$(grep '^PAPI_' "$2")
[ -n "$rows" ]
listing=$("$1" list --all)
available=$(echo "$listing" | sed '/^Native events/,$d')
echo "$rows" | while IFS='|' read -r preset sum note; do
    preset=${preset%% *}
    case $sum in
    *[!\ ]*) echo "$available" | grep -q "^  $preset  *hardware" ;;
    *) "$1" list "$preset" | tr -s ' \n' ' ' | grep -qF "Cause:$note" ;;
    esac || {
        echo "$preset does not match its row in $2" >&2
        exit 1
    }
done
