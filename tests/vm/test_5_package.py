"""Upgrading from release 1 in mid-night, and removing."""

import pytest

from tests.vm.box import CONFIG, GAMES, Box
from tests.vm.card import STOCK_CONFIG_TXT, Card, run
from tests.vm.machine import Machine

pytestmark = pytest.mark.vm

RELEASE_1 = "c4439ed"
BOOT_FILES = f"cat /boot/firmware/config.txt {CONFIG}"


@pytest.fixture(scope="module")
def release_1(pytestconfig, tmp_path_factory):
    """Its package, as its own Makefile builds it. This needs a clone with its history."""
    folder = tmp_path_factory.mktemp("release-1")
    tree = run("git", "-C", pytestconfig.rootpath, "archive", RELEASE_1)
    run("tar", "-x", "-C", folder, stdin=tree)
    run("make", "-C", folder, "deb", "DEB=release-1.deb")
    return folder / "release-1.deb"


@pytest.fixture(scope="module")
def box(image, release_1, package, tmp_path_factory):
    """Release 1, just installed where the panel's bus was on already."""
    folder = tmp_path_factory.mktemp("box")
    card = Card.flash(image, folder)
    card.write("config.txt", f"{STOCK_CONFIG_TXT}[all]\ndtparam=i2c_arm=on\n")
    card.copy_in(release_1, package)
    box = Box(Machine(image, card), folder)
    try:
        box.machine.plug_in()
        box.panel = box.machine.attach_panel()
        box.machine.await_boot()
        box.machine.run(f"apt-get update && apt-get install -y /boot/firmware/{release_1.name}")
        yield box
    finally:
        box.pull_plug()


def test_release_1_upgrades_in_mid_night_and_keeps_the_config_and_every_card(box, package):
    # Release 1 draws other pixels, so these presses are made without looking.
    box.start_afresh("{display: {driver: ssd1306}, when_i_dream: {night: 30:00}}")
    box.machine.await_true("journalctl -u dreamglass -n 5 | grep 'Pins through'")
    for _ in range(20):
        if box.screen != "night":
            box.press("correct")
    for card in "correct", "guess", "correct":
        box.press(card)
    entered, config, pid = (
        box.twin.moves(),
        box.machine.run(f"cat {CONFIG}"),
        box.service("MainPID"),
    )
    assert len(entered) >= 3

    said = box.machine.run(f"apt-get install -y /boot/firmware/{package.name}")

    assert "Unpacking dreamglass" in said and "over (1.0.0)" in said
    assert "Reboot" not in said
    assert box.machine.run(f"cat {CONFIG}") == config
    assert "spi" not in box.machine.run("cat /boot/firmware/config.txt")
    assert box.machine.run("systemctl is-enabled dreamglass") == "enabled"
    box.await_start()
    assert box.service("MainPID") != pid
    assert box.twin.moves() == [["start-night", {"roles": None}], *entered[1:]]
    box.resume_night()
    box.tap("correct")


def test_removing_stops_the_service_and_leaves_the_games(box):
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
