"""An SD card: a root that starts as the stock image, and a FAT boot partition."""

import subprocess

# The end of Raspberry Pi OS's own, with a section for one model left open.
STOCK_CONFIG_TXT = """\
#dtparam=i2c_arm=on
dtparam=audio=on
dtoverlay=vc4-kms-v3d

[cm5]
dtoverlay=dwc2,dr_mode=host
"""


def _run(*command, stdin=None):
    return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, check=True).stdout


class Card:
    """Reading and writing are a laptop's view of the boot partition, while the machine is off."""

    def __init__(self, folder):
        self.root = folder / "root.qcow2"
        self.boot = folder / "boot.img"

    @classmethod
    def flash(cls, image, folder):
        card = cls(folder)
        _run("qemu-img", "create", "-f", "qcow2", "-F", "raw", "-b", image / "root.img", card.root)
        _run("mformat", "-i", card.boot, "-C", "-F", "-T", "131072", "-v", "bootfs")
        card.write("config.txt", STOCK_CONFIG_TXT)
        return card

    def copy(self, folder):
        _run("cp", self.root, self.boot, folder)
        return Card(folder)

    def read(self, name):
        return _run("mcopy", "-i", self.boot, f"::{name}", "-").decode()

    def write(self, name, text):
        _run("mcopy", "-i", self.boot, "-o", "-", f"::{name}", stdin=text.encode())

    def copy_in(self, *paths):
        _run("mcopy", "-i", self.boot, "-o", "-s", *paths, "::")
