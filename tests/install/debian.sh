#!/bin/bash
# Usage: debian.sh PACKAGE [PART...]. As root, tries the package in a copy of a minimal Debian 12.
# The original, and the packages that apt downloads, are kept in ~/.cache/papillon.
set -euo pipefail
package=$(realpath "$1")
# shellcheck source=tests/install/checks.sh
source "$(dirname "$0")/checks.sh"

original=${XDG_CACHE_HOME:-$HOME/.cache}/papillon/debian12
if [[ ! -d $original ]]; then
    rm -rf "$original.partial"
    mkdir -p "$original.partial"
    expect 0 debootstrap --variant=minbase bookworm "$original.partial"
    mv "$original.partial" "$original"
fi
cp -a "$original" root
cp "$package" root/papillon.deb
echo force-unsafe-io >root/etc/dpkg/dpkg.cfg.d/throw-away
mkdir root/clients
cp -r "$(realpath "$examples")" "$(dirname "$here")" root/clients
chmod -R a+rX root/clients

# inside COMMAND... runs it in the copy. The mounts end with it, so removing the copy is safe.
inside() {
    # shellcheck disable=SC2016  # for the inner shell
    unshare --mount sh -ec 'for folder in proc sys dev; do mount --rbind "/$folder" "root/$folder"; done
        mount --bind "$0/var/cache/apt/archives" root/var/cache/apt/archives
        exec chroot root "$@"' "$original" \
        env -i PATH=/usr/sbin:/usr/bin HOME=/tmp LC_ALL=C.UTF-8 http_proxy="${http_proxy-}" \
        DEBIAN_FRONTEND=noninteractive "$@"
}

apt_install() {
    expect 0 inside apt-get -qq install --no-install-recommends "$@"
}

as_nobody=(setpriv --reuid 65534 --regid 65534 --clear-groups)
expect 0 inside apt-get -qq update

echo "Its own dependencies are enough"
apt_install /papillon.deb
expect 0 inside ldconfig --print-cache
shows 'libpapi\.so\.7\.2 '
expect 0 inside "${as_nobody[@]}" papi stat -e page-faults -- true
if [[ " $* " == *" simulator "* ]]; then
    expect 0 inside "${as_nobody[@]}" papi sim -- papi_command_line PAPI_FP_OPS
fi
grep -q 'BSD 3-Clause' root/usr/share/doc/papillon/copyright
expect 0 inside dpkg --verify papillon
lacks '[a-z]'

echo "dpkg refuses Debian's PAPI beside it"
debians=(libpapi7.0 libpapi-dev papi-tools)
expect 0 inside apt-get -qq download "${debians[@]}"
for name in "${debians[@]}"; do
    expect 1 inside dpkg --install "$(basename root/"$name"_*.deb)"
    shows "papillon conflicts with $name"
done
expect 0 inside dpkg --purge papillon
[[ -z $(find root/usr -iname '*papi*' -o -name '*pmc_*') ]] || fail "files are left"
expect 0 inside ldconfig --print-cache
lacks libpapi

echo "apt replaces Debian's PAPI with it, and keeps a package that needs that PAPI"
mkdir -p dependent/DEBIAN dependent/usr/bin
dpkg -x root/papi-tools_*.deb tools
cp tools/usr/bin/papi_avail dependent/usr/bin/dependent
printf '%s\n' 'Package: dependent' 'Version: 1' 'Architecture: all' 'Maintainer: nobody' \
    'Depends: libpapi7.0 (>= 7.0.0)' 'Description: a program that was built for PAPI 7.0' \
    >dependent/DEBIAN/control
chmod -R a+rX dependent
expect 0 dpkg-deb --build dependent root/dependent.deb
apt_install /dependent.deb libpapi-dev
apt_install /papillon.deb gcc libc6-dev make cmake pkgconf gfortran openjdk-17-jdk-headless
expect_outcome 0 'libpapi.so.7.2 => ' inside ldd /usr/bin/dependent
expect_outcome 0 'Of 108 possible events' inside "${as_nobody[@]}" dependent

echo "A user builds programs"
inside "${as_nobody[@]}" /clients/tests/install/main_job.sh /usr "${@:2}"
