#!/bin/bash
# Compiles and runs each C, Fortran and Java sample of the README and the manual. A fragment gets a
# program around it. A sample passes if it ends with status 0 and no call of the library failed.
# shellcheck source=tests/support/checks.sh
source "$(dirname "$0")/../support/checks.sh"
root=$(realpath "$(dirname "$0")/../..")
cd "$scratch"

# Several samples name presets.
runner=()
if ! machine_has cache-misses; then
    machine_has simulator || skip "there is neither a PMU nor the simulator"
    runner=("$papi" sim --)
fi

awk '/^```(c|fortran|java)$/ {
        page = FILENAME; sub(/.*\//, "", page); gsub(/[^A-Za-z]/, "_", page)
        file = page "_" FNR "." substr($0, 4); next }
    /^```/ { file = "" }
    file { print >file }' "$root/README.md" "$root"/docs/*.md

run() {
    echo "$1"
    "${runner[@]}" "${@:2}" 2>errors || { cat errors && exit 1; }
    [[ ! -s errors ]] || { cat errors && exit 1; }
}

c_program() {
    if grep -q '^int main' "$1"; then
        cat "$1"
        return
    fi
    printf '#include <%s>\n' papillon.h stdio.h
    echo 'void work(void) {} void solve(void) {}'
    echo 'int main(void) { PAPI_set_debug(PAPI_VERB_ECONT); PAPI_library_init(PAPI_VER_CURRENT);'
    cat "$1"
    echo '}'
}

fortran_program() {
    if grep -q '^program' "$1"; then
        cat "$1"
        return
    fi
    cat "$1"
    printf '%s\n' end 'subroutine solve()' 'end subroutine'
}

# One class, since a JVM is slow to start.
java_program() {
    echo 'import papi.*; class Samples { record Row() {} static Row[] rows = {new Row()};'
    echo 'static void work() {} static void solve() {} static void update(Row row) {}'
    echo 'public static void main(String[] arguments) throws Exception {'
    for sample; do
        echo "{ $(grep -v '^import ' "$sample")"$'\n}'
    done
    echo '} }'
}

flags=(-Wall -Werror "-I$stage/include" "-L$stage/lib" "-Wl,-rpath,$stage/lib" -o program)
for sample in *.c; do
    c_program "$sample" | "$CC" -fopenmp -x c - "${flags[@]}" -lpapi -lpmc -lsde
    run "$sample" ./program
done
for sample in *.fortran; do
    fortran_program "$sample" >program.f90
    "$FC" -fimplicit-none -fopenmp -I"$stage/include/papillon-fortran" program.f90 "${flags[@]}" \
        -lpapillon_fortran -lpapi
    run "$sample" ./program
done
samples=(*.java)
java_program "${samples[@]}" >Samples.java
javac -cp "$stage/share/java/papi.jar" Samples.java
run "${samples[*]}" java -Xint -XX:+UseSerialGC -cp "$stage/share/java/papi.jar:." Samples
