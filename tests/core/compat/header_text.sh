#!/bin/bash
# What builds and binding generators read from the text of papi.h. Run it in a stage.
# shellcheck source=tests/support/checks.sh
source "$(dirname "$0")/../../support/checks.sh"
tables=$(dirname "$(realpath "$0")")/../../../core/tables
header=$stage/include/papi.h
cd "$scratch"

# CMake's find modules
output=$(grep -E '^#define[ \t]+PAPI_VERSION[ \t]' "$header")
one_line '^#define PAPI_VERSION PAPI_VERSION_NUMBER\(7,2,0,0\)$'

# Generators copy the definitions from the first mention of PAPI_OK on, and take each value as text.
sed -n '/PAPI_OK/,/PAPI_NUM_ERRORS/p' "$header" | awk '$1 == "#define" { print $2, $3 }' >codes
awk '/^PAPI/ { print $1, $3; count++ }
    END { print "PAPI_ESBSTR -4"; print "PAPI_NUM_ERRORS", count }' "$tables/errors.txt" | diff - codes

# Those for Go take only a name that has a comment on its line.
output=$(sed -nE 's/^#define (PAPI_\w+) .*\/\*.+\*\/$/\1/p' "$header" \
    "$stage/include/papiStdEventDefs.h")
has_line PAPI_EINVAL PAPI_ENUM_FIRST PAPI_PRESET_ENUM_AVAIL PAPI_NTV_ENUM_UMASKS PAPI_TOT_INS

# Projects keep copies of PAPI's two headers, and generators do not follow an #include.
mkdir copy
cp "$header" "$stage/include/papiStdEventDefs.h" copy
echo 'PAPI_event_info_t info = {PAPI_TOT_INS};' | gcc -include copy/papi.h -fsyntax-only -x c -
for first in papiStdEventDefs.h papillon/types.h papi_components_config_event_defs.h; do
    printf '#include <%s>\n' "$first" papi.h | gcc -I"$stage/include" -Werror -fsyntax-only -x c -
done

# papi-sys allows only these names, and defines two constants itself.
if ! command -v bindgen >/dev/null; then
    skip_part "bindgen's output" "bindgen is not installed"
    exit
fi
output=$(bindgen "$header" --no-recursive-allowlist --allowlist-var '^PAPI_[[:alpha:]_]+' \
    --allowlist-function '^PAPI_[[:alpha:]_]+' --allowlist-type '^(PAPI|_papi)_[[:alpha:]_]+')
shows 'const PAPI_EINVAL: i32 = -1;' 'const PAPI_OK: u32 = 0;' 'fn PAPI_library_init'
lacks 'const PAPI_(VER_CURRENT|NATIVE_MASK)\b|vptr_t'
