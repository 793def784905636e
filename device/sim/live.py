"""`dreamglass sim` and `party`: the firmware in real time, behind a window or a terminal."""

import logging
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from device.assembly import Assembly
from device.common.events import Inbox, Post, Stop
from device.common.sounds import Cue
from device.launch import Launch, Options
from device.loop import run_loop, stop_on_signals
from device.sim.desktop import Simulator, open_window
from device.sim.party import Unattended, invite, print_invitation
from device.sim.terminal import Terminal
from device.sim.virtual import local_date


class QuitSwitch:
    """The simulator's power switch."""

    def __init__(self, post: Post) -> None:
        self.off = partial(post, Stop())


def run_live(options: Options) -> None:
    inbox = Inbox()
    stop_on_signals(inbox)
    launch = Launch(options, inbox.put)
    try:
        launch.check_decks()
        simulator = _open_simulator(inbox.put, options.party)
        hardware = simulator, simulator.sounder, QuitSwitch(inbox.put)
        box = Assembly(launch, *hardware, local_date, time.monotonic())
        box.ui.sound(Cue.CHIRP)
        # A window must live on the main thread, so here it is the loop that moves out.
        with ThreadPoolExecutor(2, "loop") as pool:
            running = pool.submit(run_loop, box.loop, inbox)
            running.add_done_callback(lambda _: simulator.close())
            if options.party:
                show = simulator.invite if isinstance(simulator, Terminal) else print_invitation
                pool.submit(invite, box, show, running.done, options.phones is None)
            try:
                simulator.run()
            finally:
                inbox.put(Stop())
        simulator.sounder.close()
        running.result()
    finally:
        logging.disable(logging.NOTSET)
        launch.close()


def _open_simulator(post: Post, party: bool) -> Simulator:
    if window := open_window(post):
        return window
    if party and not (sys.stdin.isatty() and sys.stdout.isatty()):
        return Unattended()
    logging.disable()  # a log line would land in the middle of the picture
    return Terminal(post)
