"""A pin factory for gpiozero that does nothing until something happens.

Edges come from the kernel's interrupts, to one thread that sleeps on them. PWM comes from
oscillator.py, which sleeps between notes.
"""

import logging
import select
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any

from gpiozero.pins.local import LocalPiFactory, LocalPiPin

from device.hal import oscillator
from device.hal.lines import GpioLine, Mode

log = logging.getLogger(__name__)

_ZERO_2_W = 0x902120
_PULLS = {"up": Mode.PULL_UP, "down": Mode.PULL_DOWN, "floating": Mode.NO_PULL}
_EDGES = {"rising": Mode.RISING, "falling": Mode.FALLING, "both": Mode.RISING | Mode.FALLING}


class KernelFactory(LocalPiFactory):  # type: ignore[misc]
    def __init__(self, chip: Path) -> None:
        super().__init__()
        self.chip = chip
        self.pin_class = KernelPin
        self.listener = _EdgeThread()

    def _get_revision(self) -> int:
        # gpiozero needs a board only for its header, which is the same on all that have 40 pins.
        # So one that is newer than gpiozero, or that does not say what it is, works too.
        return _ZERO_2_W


class KernelPin(LocalPiPin):  # type: ignore[misc]
    """It holds its line from its first use until it is closed. It does not debounce."""

    def __init__(self, factory: KernelFactory, info: Any) -> None:
        super().__init__(factory, info)
        self._line: GpioLine | None = None
        self._wave: _OscillatorProcess | None = None
        self._function, self._pull, self._edges = "input", "floating", "both"
        self._listening = False
        self._hz: float | None = None
        self._level: float = 0  # of an output; with PWM, its share of the time spent high

    def close(self) -> None:
        if line := self._line:
            self.when_changed = None
            if self._wave:
                self._wave.close()
            self._wave = self._hz = None
            self._function, self._pull = "input", "floating"
            try:
                self._configure()  # a Pi's kernel goes on driving an output that is merely let go
            finally:
                self._line = None
                line.close()

    def output_with_state(self, state: float) -> None:
        self._level = state  # set with the direction, so that the other level is never seen
        self._set_function("output")

    def pass_on_edges(self) -> None:
        for at, level in self._held().take_edges():
            if self._when_changed is not None:
                self._call_when_changed(at, level)

    def _get_function(self) -> str:
        return self._function

    def _set_function(self, value: str) -> None:
        self._set_frequency(None)
        self._function = value
        self._configure()

    def _get_pull(self) -> str:
        return self._pull

    def _set_pull(self, value: str) -> None:
        self._pull = value
        self._configure()

    def _get_edges(self) -> str:
        return self._edges

    def _set_edges(self, value: str) -> None:
        self._edges = value
        self._configure()

    def _get_state(self) -> float:
        return self._level if self._hz else self._held().read()

    def _set_state(self, value: float) -> None:
        self._level = value
        if self._hz:
            self._order_wave()
        if not self._hz or value in (0, 1):
            self._held().write(bool(value))

    def _get_frequency(self) -> float | None:
        return self._hz

    def _set_frequency(self, value: float | None) -> None:
        if value != self._hz:
            self._hz = value
            self._order_wave()

    def _order_wave(self) -> None:
        period_s = 1 / self._hz if self._hz and 0 < self._level < 1 else 0
        wave, self._wave = self._wave or _OscillatorProcess(self._held()), None
        try:
            wave.order(period_s * self._level, period_s * (1 - self._level))
        except OSError:
            wave.close()  # the next note starts another
            if period_s:  # an order to stop has been met, and the caller must still free the line
                raise
        else:
            self._wave = wave

    def _enable_event_detect(self) -> None:
        self._listening = True
        self._configure()
        self.factory.listener.add(self._held(), self)

    def _disable_event_detect(self) -> None:
        self.factory.listener.remove(self._held())
        self._listening = False
        self._configure()

    def _held(self) -> GpioLine:
        if self._line is None:
            self._line = GpioLine(self.factory.chip, self._number, self._mode(), bool(self._level))
        return self._line

    def _configure(self) -> None:
        if self._line:
            self._line.configure(self._mode(), bool(self._level))
        else:
            self._held()

    def _mode(self) -> Mode:
        if self._function == "output":
            return Mode.OUTPUT | Mode.NO_PULL
        mode = Mode.INPUT | _PULLS[self._pull]
        return mode | _EDGES[self._edges] if self._listening else mode


class _EdgeThread:
    """The thread that sleeps until any line has an edge."""

    def __init__(self) -> None:
        self._epoll = select.epoll()
        self._pins: dict[int, KernelPin] = {}
        self._lock = threading.RLock()  # so that no line is closed while it is being read
        threading.Thread(target=self._work, name="edges", daemon=True).start()

    def add(self, line: GpioLine, pin: KernelPin) -> None:
        with self._lock:
            self._pins[line.fd] = pin
            self._epoll.register(line.fd, select.EPOLLIN)

    def remove(self, line: GpioLine) -> None:
        with self._lock:
            if self._pins.pop(line.fd, None):
                self._epoll.unregister(line.fd)

    def _work(self) -> None:
        while True:
            for fd, _ in self._epoll.poll():
                self._serve(fd)

    def _serve(self, fd: int) -> None:
        with self._lock:
            try:
                if pin := self._pins.get(fd):
                    pin.pass_on_edges()
            except OSError as error:  # its chip has gone, and it would be ready for ever
                log.error("%r no longer answers: %s", self._pins.pop(fd), error.strerror)
                self._epoll.unregister(fd)


class _OscillatorProcess:
    """The oscillator's process, for one line."""

    def __init__(self, line: GpioLine) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-I", "-S", oscillator.__file__, str(line.fd)],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            pass_fds=[line.fd],
            start_new_session=True,  # Ctrl-C is for the box, which then ends this in good order
        )
        self._obeyed: bytes | None = None

    def order(self, high_s: float, low_s: float) -> None:
        """Returns when the wave before has stopped, after which the line is safe to write."""
        assert self._process.stdin and self._process.stdout
        order = oscillator.ORDER.pack(high_s, low_s)
        if order != self._obeyed:
            self._process.stdin.write(order)
            if not self._process.stdout.read(1):
                raise BrokenPipeError("the oscillator has ended")
            self._obeyed = order

    def close(self) -> None:
        self._process.communicate()
