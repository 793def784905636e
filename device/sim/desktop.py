"""Opens the simulator's window, if there is a desktop to open it on and pygame to do it."""

import os
import sys
import warnings
from pathlib import Path
from typing import Protocol

from device.common.events import Post
from device.hal import Panel, Sounder


class Simulator(Panel, Protocol):
    """A window or a terminal, which stands in for the panel, the buttons and the buzzer."""

    sounder: Sounder

    def run(self) -> None:
        """Take input and draw until `close` is called. This must be on the main thread."""


def open_window(post: Post) -> Simulator | None:
    desktop = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")))
    if sys.platform == "linux" and not desktop:
        # SDL would take over the machine's own screen, even for someone who came in by ssh.
        return None

    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")  # SDL would swallow SIGTERM
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # it would spoil standard output
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")  # the first click presses too
    os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "Dreamglass")  # or a dock calls us Python
    if sys.platform == "linux" and not Path("/dev/snd").exists():
        # With no sound card ALSA prints a page of errors. A sound server may still answer.
        os.environ.setdefault("SDL_AUDIODRIVER", "pulseaudio")
    try:
        with warnings.catch_warnings(action="ignore"):  # pygame's own, about pkg_resources
            from device.sim.window import Window  # pygame is optional, and needs the above first
    except ImportError:
        return None
    return Window.open(post)
