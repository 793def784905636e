"""Where the files are when no flag says."""

import os
import sys
from importlib import import_module
from pathlib import Path

_BOOT_CONFIG = Path("/boot/firmware/dreamglass/dreamglass.yaml")
_SERVICE_DATA = Path("/var/lib/dreamglass")


def default_config() -> Path:
    if os.path.exists(_BOOT_CONFIG):  # noqa: PTH110 (Path.exists raises where it may not look)
        return _BOOT_CONFIG
    # The package is config/ under another name. importlib.resources is slow to import.
    return Path(import_module("device.config").__path__[0], "dreamglass.yaml")


def box_data() -> Path:
    """The service's folder. Where no service is installed, one of the user's own."""
    if state := os.environ.get("STATE_DIRECTORY"):
        return Path(state.partition(":")[0])
    return _SERVICE_DATA if _SERVICE_DATA.is_dir() else _user_data() / "box"


def sim_data() -> Path:
    return _user_data() / "sim"


def _user_data() -> Path:
    usual = "Library/Application Support" if sys.platform == "darwin" else ".local/share"
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / usual) / "dreamglass"
