"""A builder copies the prepared folder to a fresh card, and never logs in."""

import os

import pytest

from tests.vm.box import Box
from tests.vm.card import Card
from tests.vm.machine import Machine

pytestmark = [
    pytest.mark.vm,
    pytest.mark.skipif(os.getenv("SUITE") == "bookworm", reason="a route for Trixie"),
]

# As Imager writes them. The pause would let a reboot that came too early cut the commands short.
META_DATA = "instance-id: rpi-imager-1\ndsmode: local\n"
USER_DATA = """\
#cloud-config
hostname: party
users:
- {name: ana, shell: /bin/bash}
runcmd:
- sleep 10 && touch /home/ana/customised
"""


def test_the_first_boot_installs_beside_imagers_settings(image, boot_folder, tmp_path):
    card = Card.flash(image, tmp_path)
    card.write("meta-data", META_DATA)
    card.write("user-data", USER_DATA)
    card.copy_in(*boot_folder.iterdir())
    card.write("dreamglass/dreamglass.yaml", "display: {driver: ssd1306}\n")
    box = Box(Machine(image, card, cloud_init=True), tmp_path)
    try:
        box.machine.plug_in()
        box.machine.await_halt("Restarting system")
        assert card.read("dreamglass/install/log.txt").endswith("Dreamglass is installed.\n")

        box.machine.cloud_init = False
        box.plug_in()
        box.expect("home")
        box.machine.await_boot()
        assert box.machine.run("hostname; ls /home/ana") == "party\ncustomised"
        assert not box.machine.succeeds("test -e /var/lib/dreamglass-first-boot")
    finally:
        box.pull_plug()
