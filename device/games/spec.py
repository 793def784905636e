"""What each game's folder exports."""

from pathlib import Path
from typing import Any, NamedTuple

from device.panel.screens import Screens
from device.session.rules import Rules


class GameSpec(NamedTuple):
    rules: Rules[Any, Any]  # for the session: its steps, view, options, stored form and history
    screens: Screens[Any]  # for the panel
    folder: Path  # for phones and the TV, which load its page.js and page.css
