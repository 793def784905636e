"""Running the loop in real time, and `dreamglass run`."""

import logging
import signal
import sys
import time
from collections.abc import Iterator
from functools import partial
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING

from device.common.events import Event, Stop, Trouble
from device.common.fault import CannotRun
from device.common.sounds import Cue
from device.hal.watchdog import Watchdog
from device.language import N_
from device.launch import Launch, Options

if TYPE_CHECKING:
    from device.loop import Loop

log = logging.getLogger(__name__)

Inbox = SimpleQueue[Event]  # unlike Queue, safe to put into from a signal handler


def run(options: Options) -> None:
    from device.hal.panel import OledPanel
    from device.hal.pi import Pi

    # Each write to the bus ends with a wait for the interpreter's lock, of 5 ms by default.
    sys.setswitchinterval(0.001)
    inbox = open_inbox()
    launch = Launch(options, inbox.put)
    log.info("Starting, with %s and the games in %s", options.config, options.data)
    pi = Pi(launch.settings, inbox.put, OledPanel(launch.settings, inbox.put))
    keep_picture = False
    try:
        from device.assembly import Assembly  # only now, while the panel is being set up
        from device.panel.guided_test import found_hat, open_test

        box = Assembly(launch, pi.panel, pi.sounder, pi.power, _known_date, time.monotonic())
        first_start, loop = launch.first_start, box.loop
        if first_start:
            open_test(box.ui)
        loop.step(time.monotonic(), waiting(inbox))
        try:
            loop.ignore(pi.open_pins())
        except CannotRun as fault:
            keep_picture = True  # there may be no monitor, and no button works to page through it
            loop.show_fatal(Trouble(N_("No buttons"), str(fault)))
            raise
        box.ui.sound(Cue.CHIRP)
        if first_start:
            pi.look_for_hat(partial(found_hat, box.ui))
        run_loop(loop, inbox)
    finally:
        pi.close(keep_picture=keep_picture)
        launch.close()


def open_inbox() -> Inbox:
    """The loop's queue. From now on, being told to stop is an event like any other."""
    inbox = Inbox()
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, lambda *_: inbox.put(Stop()))
    return inbox


def run_loop(loop: "Loop", inbox: Inbox) -> None:
    watchdog = Watchdog()
    events: list[Event] = []
    while True:
        events += waiting(inbox)
        now = time.monotonic()
        loop.step(now, events)
        if loop.stopped:
            break
        watchdog.feed(now)
        wake_at = min((at for at in (loop.deadline, watchdog.due) if at is not None), default=None)
        try:
            events = [inbox.get(timeout=wake_at and max(0.0, wake_at - time.monotonic()))]
        except Empty:
            events = []
    loop.finish(time.monotonic())


def waiting(inbox: Inbox) -> Iterator[Event]:
    while not inbox.empty():
        yield inbox.get()


def _known_date() -> str | None:
    from device.hal.date import known_date

    date = known_date()
    return date.isoformat(timespec="seconds") if date else None
