# shellcheck shell=bash
# What the builders of both guests share. They run as root, and make the folder $out.
work=$(mktemp -d)
trap 'rm -rf --one-file-system "$work"' EXIT
chmod 755 "$work" # apt downloads as a user of its own

# What Raspberry Pi OS Lite has, and the box uses or must get along with.
lite=systemd-sysv,systemd-timesyncd,udev,dbus,libpam-systemd,kmod,procps,dosfstools,e2fsprogs
lite+=,polkitd,cloud-init,sudo,network-manager,wpasupplicant,iproute2,nftables,alsa-utils
lite+=,python3-colorzero,python3-spidev
# What parts.sh needs.
compilers=make,gcc,libc6-dev,kmod,xz-utils,cpio,busybox-static

# digest: a short name for the text on standard input.
digest() { sha256sum | cut -c-12; }

# gather FOLDER...: $work/in gets their files, and what comes from PyPI. Only release 1 needs lgpio.
gather() {
    mkdir "$work/in"
    for folder; do cp -r "$folder"/* "$work/in"; done
    python3 -m venv "$work/venv"
    PYPI=1 "$work/venv/bin/pip" download --quiet --no-deps --no-binary lgpio \
        --dest "$work/in/pypi" gpiozero==2.0.1 lgpio==0.2.2.0
    PATH=$work/venv/bin:$PATH bash "$work/in/stand-in.sh" "$work/in/pypi" "$work/in/debs" \
        gpiozero 'python3, python3-colorzero'
}

# keep FROM TO: a stage gets its name only once it is whole.
keep() {
    mv "$1" "$2.new"
    mv "$2.new" "$2"
}
