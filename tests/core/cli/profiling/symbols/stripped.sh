#!/bin/bash
# Code without symbols: stripped files, the PLT, the vDSO, generated code and the kernel.
# shellcheck source=tests/core/cli/profiling/symbols/checks.sh
. "$(dirname "$0")/checks.sh"
skip_without_command gcc readelf nm strip
sources=("$programs/first.c" "$programs/second.c")

# check_stripped TOOL_PREFIX OPTION...: each function keeps its own code, and no other's.
check_stripped() {
    local prefix=$1 address size name
    shift
    "${prefix}gcc" -O2 "$@" "${sources[@]}" -o whole
    "${prefix}strip" whole -o prog
    name_file prog
    has_row object prog - - -
    while read -r address size name; do
        address=$(printf %x "0x$address")
        nm -D prog | any_matches " $name$" || name=prog+0x$address
        same "the cost of $name" "$(own "$name")" $((0x$size))
        has_row line "$name" - 0 "$address" 1
    done < <(nm -S whole | awk '$4 ~ /^(helper|outer|second|main)$/ { print $1, $2, $4 }')
    has_function strlen@plt abort@plt
}

check_stripped ""
check_stripped "" -no-pie
check_stripped "" -shared -fPIC
has_function outer public_name
for linker in gold lld; do
    ! has_command "ld.$linker" || check_stripped "" "-fuse-ld=$linker"
done
[[ $(uname -m) != x86_64 ]] || check_stripped "" -fcf-protection -Wl,-z,ibtplt
if has_command aarch64-linux-gnu-gcc; then
    check_stripped aarch64-linux-gnu-
    same "the size of a stub" "$(own strlen@plt)" 16
fi

echo "Among very many sites, a slight function without flops has one line"
for size in 40000 60000; do
    printf '.text\n.type %s, %%function\n%s: .skip %s\n.size %s, %s\n' \
        large large $size large $size slight slight 20 slight 20 >sizes.s
    build gcc -shared -nostdlib sizes.s
    same "its lines with flops" "$(field line slight 6 | wc -l)" 20
    name_input "file 0 - $scratch/prog"$'\n'"$(code_of prog)" --no-flops
    same "its lines" "$(field line slight 6 | wc -l)" $((size > 50000 ? 1 : 20))
    same "the lines of the other" "$(field line large 6 | wc -l)" $size
done

echo "Versions of symbols"
cat >versions.c <<'END'
int current(void) { return 1; }
__asm__(".symver current, newest_name@@V2, remove");
int former(void) __attribute__((alias("current")));
__asm__(".symver former, old@V1, remove");
END
echo 'V1 {}; V2 {} V1;' >versions.map
for option in -g0 -s; do
    build gcc $option -shared -fPIC -Wl,--version-script=versions.map versions.c
    has_function newest_name
done

echo "The vDSO"
if grep -q '\[vdso\]' /proc/self/maps; then
    name_input $'vdso\n0 4000 1'
    has_row object '[vdso]' symbols - -
    shows '^function.(__kernel_)?clock_gettime.\[vdso\]'
else
    skip_part "the vDSO" "this kernel maps none"
fi

echo "The kernel and unknown addresses"
name_input $'kernel\nffffffff81000000 ffffffff81000030 10\nunknown\n10 12 1'
has_row function '[kernel]' '[kernel]' - 0 3
has_row function '[unknown]' '[unknown]' - 0 2
has_row line '[kernel]' - 0 ffffffff81000010 1

echo "Generated code"
map=/tmp/perf-$$.map
trap 'rm -rf "$scratch" "$map"' EXIT
printf '1000 20 replaced\n\nnonsense\n0x1000 0x10 void Main.hot(int)\r\n1010 10 py::f\n' >$map
generated="generated $$"$'\n1000 1028 1'
name_input "$generated"
same "the costs" "$(own 'void Main.hot(int)') $(own py::f) $(own '[generated code]')" "16 16 8"
lacks_function replaced
touch -d yesterday $map
name_input "$generated"
has_row object '[generated code]' - - "$map is older than the run"
has_row function '[generated code]' '[generated code]' - 0 40
rm $map
mkfifo $map
name_input "$generated"
has_row function '[generated code]' '[generated code]' - 0 40
