#!/bin/bash
# Runs in the x86 guest's root while it is built.
set -euo pipefail
bash /tmp/lite.sh

# Installing all our libraries takes minutes under emulation, and pi-test does that. Here one is
# left for apt to fetch. The guest has no network, so it waits in an archive on the disk.
apt-get install --yes python3-luma.oled python3-tornado python3-wcwidth
apt-get clean
mkdir -p /srv/archive/partial
apt-get install --yes --download-only -o Dir::Cache::Archives=/srv/archive python3-segno
(cd /srv/archive && apt-ftparchive packages . >Packages)
rm -f /etc/apt/sources.list.d/*
echo 'deb [trusted=yes] file:/srv/archive ./' >/etc/apt/sources.list

cat >/etc/fstab <<END
/dev/vda / ext4 defaults,noatime 0 0
/dev/vdb /boot/firmware vfat defaults 0 2
END

# QEMU's own SMBus would add a bus that no Pi has.
echo 'blacklist i2c_piix4' >/etc/modprobe.d/not-on-a-pi.conf
# The checks that need these start them.
systemctl disable NetworkManager.service wpa_supplicant.service

# Release 1's pin library reads the board's revision: this one is a Pi 4's.
printf 'Revision\t: c03114\nModel\t\t: Raspberry Pi 4 Model B Rev 1.4\n' >/etc/cpuinfo
mkdir /etc/systemd/system/dreamglass.service.d
cat >/etc/systemd/system/dreamglass.service.d/board.conf <<END
[Service]
BindReadOnlyPaths=/etc/cpuinfo:/proc/cpuinfo
END

# Otherwise each first boot would rebuild the caches that were made a moment ago.
# Bookworm rebuilds none, and lacks this program.
[ ! -e /usr/lib/systemd/systemd-update-done ] || /usr/lib/systemd/systemd-update-done
