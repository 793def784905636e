#!/bin/sh
# Installs the packages in dreamglass/install on the boot partition. Its log is there too, where a
# laptop can read it.
set -u
folder=/boot/firmware/dreamglass/install
exec >>$folder/log.txt 2>&1
export DEBIAN_FRONTEND=noninteractive

install_packages() {
    dpkg --configure --pending # the plug may have been pulled on an earlier try
    apt-get install --yes --no-install-recommends -o DPkg::Lock::Timeout=120 $folder/*.deb
}

# The first try needs no network if every package is here. Wi-Fi and the date can take minutes.
tries=1
until install_packages; do
    if [ $tries = 20 ]; then
        echo "Dreamglass is not installed. Check the network; the next boot will try again."
        sync
        exit 1
    fi
    [ $tries = 1 ] || sleep 15
    apt-get update
    tries=$((tries + 1))
done

rm /var/lib/cloud/scripts/per-boot/dreamglass
echo "Dreamglass is installed."
sync
if [ -e /run/reboot-required ]; then
    # Not at once: cloud-init has yet to run the commands in Imager's user-data.
    systemd-run --quiet --no-block --property=After=cloud-final.service systemctl reboot
fi
