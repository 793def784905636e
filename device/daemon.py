"""`dreamglass run`, from the first frame on."""

import gc
import logging
import threading
import time
from contextlib import closing
from functools import partial

from device.assembly import Assembly
from device.common.events import Trouble
from device.common.fault import CannotRun
from device.common.sounds import Cue
from device.first_frame import FirstFrame
from device.hal.date import known_date
from device.hal.pi import Pi
from device.language import N_
from device.launch import Launch, Options
from device.loop import run_loop, stop_on_signals, waiting
from device.panel.guided_test import found_hat, open_test

log = logging.getLogger(__name__)


def run(options: Options, first_frame: FirstFrame) -> None:
    inbox = first_frame.inbox
    stop_on_signals(inbox)
    with closing(Launch(options, inbox.put)) as launch:
        log.info("Starting, with %s and the games in %s", options.config, options.data)
        pi = Pi(launch.settings, inbox.put, first_frame.hand_over(launch.settings))
        keep_picture = False
        try:
            box = Assembly(launch, pi.panel, pi.sounder, pi.power, _known_date, time.monotonic())
            first_start, loop = launch.first_start, box.loop
            if first_start:
                open_test(box.ui)
            loop.step(time.monotonic(), waiting(inbox))
            try:
                loop.ignore(pi.open_pins())
            except CannotRun as fault:
                keep_picture = True  # there may be no monitor, and no button to page through it
                loop.show_fatal(Trouble(N_("No buttons"), str(fault)))
                raise
            box.ui.sound(Cue.CHIRP)
            if first_start:
                pi.look_for_hat(partial(found_hat, box.ui))
            # A long list takes seconds to read on a Pi, and nothing needs it before the first deal.
            threading.Thread(target=launch.check_decks, name="decks", daemon=True).start()
            first_frame.remember(launch.settings)
            launch.memory.on_change.append(first_frame.remember)
            gc.freeze()  # no collection need ever look through what was loaded
            gc.enable()
            run_loop(loop, inbox)
        finally:
            pi.close(keep_picture=keep_picture)


def _known_date() -> str | None:
    date = known_date()
    return date.isoformat(timespec="seconds") if date else None
