# shellcheck shell=bash
# Installs what the project's scripts need. Source this file.

# shellcheck disable=SC2034  # for the scripts that source this file
build_packages=(gcc libc6-dev make cmake libpfm4-dev libjansson-dev libdw-dev gfortran
    openjdk-17-jdk-headless)
[[ $(uname -m) != x86_64 ]] || build_packages+=(libzydis-dev)

# Succeeds if what the Debian package provides is here, on a system that is not Debian.
is_provided() {
    case $1 in
    libc6-dev) [[ -f /usr/include/stdio.h ]] ;;
    libpfm4-dev) gcc -E -include perfmon/pfmlib.h -x c /dev/null ;;
    libjansson-dev) gcc -E -include jansson.h -x c /dev/null ;;
    libdw-dev) gcc -E -include elfutils/libdw.h -x c /dev/null ;;
    libzydis-dev) gcc -E -include Zydis/Disassembler.h -x c /dev/null ;;
    libcmocka-dev) [[ -f /usr/include/cmocka.h ]] ;;
    libc6-dev-arm64-cross) aarch64-linux-gnu-gcc -E -include stdio.h -x c /dev/null ;;
    openjdk-17-jdk-headless) command -v javac ;;
    node-typescript) command -v tsc ;;
    libxml2-utils) command -v xmllint ;;
    xz-utils) command -v xz ;;
    pkgconf) command -v pkg-config ;;
    groff-base) command -v groff ;;
    libcap2-bin) PATH=$PATH:/usr/sbin command -v setcap ;;
    junit5) compgen -G '/usr/share/java/junit*5*' ;;
    qemu-system-arm) command -v qemu-system-aarch64 ;;
    *-aarch64-linux-gnu) command -v "aarch64-linux-gnu-${1%%-*}" ;;
    *) command -v "$1" ;;
    esac &>/dev/null
}

rpm_name() {
    case $1 in
    libc6-dev) echo glibc-devel ;;
    libpfm4-dev) echo libpfm-devel ;;
    libjansson-dev) echo jansson-devel ;;
    libdw-dev) echo elfutils-devel ;;
    libzydis-dev) echo zydis-devel ;;
    libcmocka-dev) echo libcmocka-devel ;;
    libxml2-utils) echo libxml2 ;;
    xz-utils) echo xz ;;
    libcap2-bin) echo libcap ;;
    gfortran) echo gcc-gfortran ;;
    g++) echo gcc-c++ ;;
    openjdk-17-jdk-headless) echo java-17-openjdk-devel ;;
    qemu-system-arm) echo qemu-system-aarch64 ;;
    *) echo "$1" ;;
    esac
}

is_debian_12() {
    grep -qsx 'VERSION_CODENAME=bookworm' /etc/os-release
}

is_installed() {
    grep -qx installed <<<"$(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null)"
}

# Installs the missing packages on Debian 12. Elsewhere it names them and exits.
require_packages() {
    local package missing=() rpms=() sudo=()
    for package; do
        is_installed "$package" || { ! is_debian_12 && is_provided "$package"; } ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    ((EUID == 0)) || sudo=(sudo)
    if is_debian_12 && command -v "${sudo[0]-apt-get}" >/dev/null; then
        echo "Installing ${missing[*]}" >&2
        "${sudo[@]}" apt-get -qq update
        "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get -qq install --no-install-recommends "${missing[@]}" >/dev/null
        return
    fi
    for package in "${missing[@]}"; do rpms+=("$(rpm_name "$package")"); done
    {
        echo "Install these packages, or your distribution's equivalents, and run this again:"
        echo "  Debian, Ubuntu: apt-get install ${missing[*]}"
        echo "  Fedora, RHEL:   dnf install ${rpms[*]}"
    } >&2
    exit 1
}
