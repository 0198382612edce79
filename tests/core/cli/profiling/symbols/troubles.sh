#!/bin/bash
# Files that are gone, replaced, special or corrupt give no wrong names, no crash and no hang.
# shellcheck source=tests/core/cli/profiling/symbols/checks.sh
. "$(dirname "$0")/checks.sh"
skip_without_command gcc readelf objcopy
sources=("$programs/first.c" "$programs/second.c")

gcc -g -O2 -Wl,--build-id "${sources[@]}" -o original
cp original prog
code=$(code_of prog)
id=$(readelf -n prog | awk '/Build ID/ { print $3 }')
inode=$(printf %x "$(stat -c %i prog)")

# name_as INODE BUILD_ID
name_as() {
    name_input "file $1 $2 $scratch/prog"$'\n'"$code"
}

has_problem() {
    has_row object prog - - "$1"
    same "the functions" "$(grep ^function <<<"$output" | cut -f 2)" prog
}

name_as "$inode" -
has_function outer
mv prog moved
cp moved prog
name_as "$inode" "$id"
has_function outer
name_as "$inode" -
has_problem "the file has been replaced since it ran"
gcc -g -O1 -Wl,--build-id "${sources[@]}" -o prog
name_as 0 "$id"
has_problem "the file has been replaced since it ran"
rm prog
name_as 0 "$id"
has_problem "the file no longer exists"
mkfifo prog
name_as 0 -
has_problem "it is not a regular file"
rm prog
for text in "" "#!/bin/sh"; do
    printf %s "$text" >prog
    name_as 0 -
    has_problem "it is not an ELF file"
done

gcc -c "$programs/first.c" -o prog
name_as 0 -
has_problem "it is neither a program nor a shared library"

echo "A stray address costs the others nothing"
name_input "file 0 - $scratch/original"$'\n'"$code"$'\n9000000 9000001 1'
has_marked helper first.c first_helper

echo "FIFOs in the place of debug files"
objcopy --only-keep-debug original prog.debug
objcopy --strip-all --add-gnu-debuglink=prog.debug original prog
mkdir -p "server/buildid/$id"
mv prog.debug "server/buildid/$id/debuginfo"
mkfifo prog.debug
name_as 0 -
has_row object prog - - -

echo "A debuginfod server is not asked"
DEBUGINFOD_URLS=file://$scratch/server DEBUGINFOD_CACHE_PATH=$scratch/cache name_as 0 -
has_row object prog - - -
[[ ! -e cache ]] || fail "debuginfod's cache was made"

gcc -g -O2 -gsplit-dwarf -c "${sources[@]}"
rm first.dwo
mkfifo first.dwo
build gcc first.o second.o
shows '^object.prog.symbols.lines.its debug information needs first.dwo, which is missing'
has_marked helper first.c first_helper

seed=${PAPILLON_TEST_SEED-1}
echo "Corrupt files, with seed $seed"
code=$(code_of original 5)
for ((round = 0; round < 60; round++)); do
    "$stage/tests/corrupt_file" $((seed + round)) <original >prog
    name_as 0 -
    shows '^object.prog'
done
