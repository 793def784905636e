#!/bin/bash
# build.sh SUITE FOLDER: as root, build a Debian guest that passes for a fresh Raspberry Pi OS Lite.
set -euo pipefail
suite=$1
out=$2
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf --one-file-system "$work"' EXIT
chmod 755 "$work" # apt downloads as a user of its own

# The kernel and the stand-ins take longest and change least, so they are kept apart.
parts=$(dirname "$out")/parts-$suite-$(cat "$here"/{parts.sh,init,panel_bus.c} | sha256sum | cut -c-12)
if [ ! -d "$parts" ]; then
    cp -r "$here" "$work/in"
    python3 -m venv "$work/venv"
    PYPI=1 "$work/venv/bin/pip" download --quiet --no-deps --no-binary lgpio \
        --dest "$work/in/pypi" gpiozero==2.0.1 lgpio==0.2.2.0
    # shellcheck disable=SC2016 # mmdebstrap gives each hook the root as $1
    mmdebstrap --variant=apt --format=null \
        --include=linux-headers-amd64,linux-source,make,gcc,libc6-dev,kmod,xz-utils,cpio \
        --include=busybox-static,swig,python3-dev,python3-pip,python3-setuptools,python3-wheel \
        --customize-hook="copy-in $work/in /" \
        --customize-hook='chroot "$1" bash /in/parts.sh' \
        --customize-hook="copy-out /out $work" \
        "$suite" -
    mkdir -p "$(dirname "$parts")"
    mv "$work/out" "$parts"
fi

# shellcheck disable=SC2016
mmdebstrap --variant=apt \
    --include=systemd-sysv,systemd-timesyncd,udev,dbus,libpam-systemd,kmod,procps,dosfstools \
    --include=polkitd,cloud-init,sudo,apt-utils,python3-colorzero \
    --dpkgopt='path-exclude=/usr/share/locale/*' \
    --customize-hook="copy-in $parts/debs $here/guest $here/stock.sh /tmp" \
    --customize-hook="tar-in $parts/modules.tar /usr/lib" \
    --customize-hook='chroot "$1" bash /tmp/stock.sh' \
    "$suite" "$work/root"

mkdir "$work/image"
mke2fs -q -t ext4 -E lazy_itable_init=0 -d "$work/root" "$work/image/root.img" 3G
cp "$parts"/{kernel,initramfs} "$work/image"
chown -R --reference="$(dirname "$out")" "$work/image" "$parts"
mv "$work/image" "$out"
