"""Upgrading in mid-game, and removing."""

from tests.vm.box import CONFIG, GAMES

BOOT_FILES = f"cat /boot/firmware/config.txt {CONFIG}"


def test_an_upgrade_keeps_the_config_and_the_night_in_play(box, package):
    box.machine.run(
        f"cd /tmp && dpkg-deb --raw-extract /boot/firmware/{package.name} newer"
        " && sed -i '/^Version/s/$/+1/' newer/DEBIAN/control && dpkg-deb -Znone --build newer"
    )
    box.start_night("10:00")
    box.tap("correct", "guess", "correct")
    files, pid, entered = box.machine.run(BOOT_FILES), box.service("MainPID"), box.twin.moves()

    said = box.machine.run("apt-get install -y /tmp/newer.deb")

    assert box.machine.run("dpkg-query --show dreamglass").endswith("+1")
    assert "Reboot" not in said
    assert box.machine.run(BOOT_FILES) == files
    assert box.machine.run("systemctl is-enabled dreamglass") == "enabled"
    box.await_start()
    assert box.service("MainPID") != pid
    assert box.twin.moves() == entered
    box.resume_night()


def test_removing_stops_the_service_and_leaves_the_games(box):
    box.start_night("10:00")
    files = box.machine.run(BOOT_FILES)

    said = box.machine.run("apt-get remove -y dreamglass")

    assert "/var/lib/dreamglass" in said
    assert not box.machine.succeeds("pgrep --uid dreamglass")
    assert not any(box.panel.look()[-1])
    assert not box.machine.succeeds("test -e /usr/share/dreamglass -o -e /usr/bin/dreamglass")

    box.machine.run("dpkg --purge dreamglass")
    assert box.machine.run("find /etc/systemd -name dreamglass.service") == ""
    assert box.machine.succeeds(f"test -s {GAMES}")
    assert box.machine.run(BOOT_FILES) == files
