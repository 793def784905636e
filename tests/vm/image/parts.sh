#!/bin/bash
# Runs in a throwaway Debian root. Builds into /out what Debian lacks to pass for a Pi: a kernel
# with a GPIO chip and a panel, and the two packages that only Raspberry Pi's archive has.
set -euo pipefail
mkdir -p /out/debs /build
cd /build
release=$(basename /usr/src/linux-headers-*-amd64 | sed s/linux-headers-//)

build_modules() {
    apt-get download "linux-image-$release"
    dpkg-deb --fsys-tarfile linux-image-*.deb | tar -x --keep-directory-symlink -C /
    cp "/boot/vmlinuz-$release" /out/kernel

    mkdir modules
    tar -xf /usr/src/linux-source-*.tar.xz -C modules --strip-components=3 --wildcards \
        '*/drivers/gpio/gpio-sim.c' '*/drivers/gpio/gpiolib.h' '*/kernel/irq/irq_sim.c'
    # irq_sim is meant to be built in, and calls one function that modules may not.
    sed -i 's/handle_simple_irq(irq_to_desc(irqnum))/generic_handle_irq(irqnum)/' modules/irq_sim.c
    printf '#include <linux/module.h>\nMODULE_LICENSE("GPL");\n' >>modules/irq_sim.c
    cp /in/panel_bus.c modules
    echo 'obj-m := irq_sim.o gpio-sim.o panel_bus.o' >modules/Kbuild
    make -C "/usr/src/linux-headers-$release" M="$PWD/modules" modules
    install -D -t "/lib/modules/$release/extra" modules/*.ko
    depmod "$release"
    tar -cf /out/modules.tar -C /lib "modules/$release"
}

build_initramfs() {
    install -D -t initramfs/bin /bin/busybox
    install -t initramfs /in/init
    install -D -t initramfs/modules modules/panel_bus.ko
    modprobe --set-version "$release" --show-depends --all \
        virtio_pci virtio_blk virtio_console crc32c_generic ext4 gpio-sim |
        awk '$1 == "insmod" && !seen[$2]++ { print $2 }' |
        while read -r path; do
            name=$(basename "$path" .xz)
            xz --decompress --stdout --force "$path" >"initramfs/modules/$name"
            echo "$name"
        done >initramfs/modules/order
    (cd initramfs && find . | cpio --quiet --create --format=newc) >/out/initramfs
}

# stand_in NAME DEPENDS: the release of NAME in /in/pypi, as the package python3-NAME.
stand_in() {
    local site=$1/usr/lib/python3/dist-packages
    PYPI=1 pip install --no-index --no-deps --no-build-isolation --target "$site" /in/pypi/"$1"-*
    mkdir "$1/DEBIAN"
    cat >"$1/DEBIAN/control" <<END
Package: python3-$1
Version: $(sed -n 's/^Version: //p' "$site/$1"-*-info/METADATA)
Architecture: amd64
Depends: $2
Maintainer: The Dreamglass authors
Description: stand-in for the package in Raspberry Pi OS
END
    dpkg-deb --build "$1" /out/debs
}

stand_in gpiozero 'python3, python3-colorzero'
stand_in lgpio python3
build_modules
build_initramfs
