#!/bin/bash
# Runs in the guest's root while it is built. Gives it what Raspberry Pi OS Lite is reported to
# have, and the test's own way in.
set -euo pipefail

# The guest has no network, so the libraries that Lite lacks wait in an archive on its disk.
dpkg --install /tmp/debs/*.deb
mkdir -p /srv/archive/partial
apt-get install --yes --download-only -o Dir::Cache::Archives=/srv/archive python3-luma.oled
(cd /srv/archive && apt-ftparchive packages . >Packages)
rm -f /etc/apt/sources.list.d/*
echo 'deb [trusted=yes] file:/srv/archive ./' >/etc/apt/sources.list

mkdir /boot/firmware
cat >/etc/fstab <<END
/dev/vda / ext4 defaults,noatime 0 0
/dev/vdb /boot/firmware vfat defaults 0 2
END

echo raspberrypi >/etc/hostname
for group in gpio i2c spi; do groupadd --system $group; done
cat >/etc/udev/rules.d/99-com.rules <<END
SUBSYSTEM=="gpio", GROUP="gpio", MODE="0660"
SUBSYSTEM=="i2c-dev", GROUP="i2c", MODE="0660"
END
# QEMU's own SMBus would add a bus that no Pi has.
echo 'blacklist i2c_piix4' >/etc/modprobe.d/not-on-a-pi.conf

cat >/etc/cloud/cloud.cfg.d/99_raspberry-pi.cfg <<END
datasource_list: [NoCloud, None]
datasource: {NoCloud: {seedfrom: "file:///boot/firmware/"}}
network: {config: disabled}
END

# gpiozero reads the board's revision: this one is a Pi 4's. The service gets a /proc of its own.
printf 'Revision\t: c03114\nModel\t\t: Raspberry Pi 4 Model B Rev 1.4\n' >/etc/cpuinfo
mkdir /etc/systemd/system/dreamglass.service.d
cat >/etc/systemd/system/dreamglass.service.d/board.conf <<END
[Service]
BindReadOnlyPaths=/etc/cpuinfo:/proc/cpuinfo
END

install /tmp/guest/hands /usr/local/sbin
install -m 644 /tmp/guest/hands.service /etc/systemd/system
systemctl enable hands.service

# Each of these costs seconds of every emulated boot, and the box uses none.
systemctl mask systemd-binfmt.service dev-hugepages.mount getty-static.service getty@tty1.service \
    serial-getty@ttyS0.service e2scrub_reap.service apt-daily.timer apt-daily-upgrade.timer
