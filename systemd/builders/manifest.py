"""The manifest that makes Raspberry Pi Imager 2 offer its own settings for an image.

Its format is doc/json-schema/os-list-schema.json in raspberrypi/rpi-imager.
"""

import json
import shutil
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from pathlib import Path, PureWindowsPath

from .source import output

_32_BIT = ["pi1-32bit", "pi2-32bit", "pi3-32bit", "pi4-32bit", "pi5-32bit"]
_64_BIT = ["pi3-64bit", "pi4-64bit", "pi5-64bit"]
# The schema lets these be left out, but then Imager's first page has nothing to choose and no Next.
_DEVICES = [
    {
        "name": "Raspberry Pi Zero 2 W, 3, 4 or 5",
        "description": "Runs the 32-bit image and the 64-bit one",
        "tags": ["pi3-32bit", "pi3-64bit"],
    },
    {
        "name": "Raspberry Pi Zero, Zero W, 1 or 2",
        "description": "Runs only the 32-bit image",
        "tags": ["pi1-32bit"],
    },
]


@dataclass(frozen=True)
class Base:
    release: str
    architecture: str
    packages: Collection[str]


@dataclass(frozen=True)
class Measured:
    size: int
    sha256: str


def manifest(version: str, base: Base, url: str, image: Measured, download: Measured) -> str:
    bits, devices = (64, _64_BIT) if base.architecture == "arm64" else (32, _32_BIT)
    entry = {
        "name": f"Dreamglass {version} ({bits}-bit)",
        "description": f"The party games' box, on Raspberry Pi OS Lite {base.release.title()}",
        "icon": "",
        "url": url,
        "extract_size": image.size,
        "extract_sha256": image.sha256,
        "image_download_size": download.size,
        "image_download_sha256": download.sha256,
        "release_date": date.today().isoformat(),
        "init_format": _init_format(base.packages),
        "devices": devices,
    }
    return json.dumps({"imager": {"devices": _DEVICES}, "os_list": [entry]}, indent=2) + "\n"


def file_url(file: Path) -> str:
    """Where Imager finds a file of this machine. Under WSL, Imager is a Windows program."""
    if shutil.which("wslpath"):
        return PureWindowsPath(output("wslpath", "-w", file.absolute()).strip()).as_uri()
    return file.resolve().as_uri()


def _init_format(packages: Collection[str]) -> str:
    """How the base takes Imager's settings. With the wrong one, it ignores them."""
    if "rpi-cloud-init-mods" in packages:
        return "cloudinit-rpi"
    return "rpi-preseed" if "rpi-preseed" in packages else "systemd"
