"""The guest as a table sees it. Each press goes to the guest's pins and to the simulator, and the
guest's panel must then show the simulator's very pixels."""

import json
import time
from pathlib import Path

from tests.vm.machine import eventually
from tests.vm.panel import Panel, as_text
from tests.vm.twin import Twin

CONFIG = "/boot/firmware/dreamglass/dreamglass.yaml"
GAMES = "/var/lib/dreamglass/dreamglass.db"
PINS = {"pass": "17", "guess": "27", "correct": "22"}
TAP_S, HOLD_S, REST_S = 0.1, 1.4, 0.9


class Box:
    def __init__(self, machine, folder):
        self.machine = machine
        self.panel = None
        self.twin = None
        self._folder = folder

    def plug_in(self):
        self.machine.plug_in()
        self.panel = Panel(self.machine)
        self.await_start()

    def pull_plug(self):
        self.machine.pull_plug()
        self._end_twin()

    def await_start(self):
        """Wait for the daemon, and start the simulator from a copy of the same files."""
        eventually(lambda: self.service("SubState") == "running", "the service")
        self._end_twin()
        for path in CONFIG, GAMES:
            copy = self._folder / Path(path).name
            copy.unlink(missing_ok=True)
            if self.machine.succeeds(f"test -e {path}"):
                copy.write_bytes(self.machine.run_for_bytes(f"cat {path}"))
        self.twin = Twin(self._folder)

    def start_afresh(self, config):
        """Restart the daemon with this one-line config and no games."""
        self.machine.run(f"systemctl stop dreamglass; rm -f {GAMES}; echo '{config}' >{CONFIG}")
        self.machine.run("sync; systemctl start dreamglass")
        self.await_start()

    def service(self, name):
        return self.machine.run(f"systemctl show dreamglass --value --property {name}")

    def log(self):
        return self.machine.run("journalctl --boot --unit dreamglass --output cat").splitlines()

    def history(self):
        return json.loads(self.machine.run("runuser -u nobody -- dreamglass history --json"))

    @property
    def screen(self):
        return self.twin.state["screen"]

    def expect(self, screen=None):
        assert screen in (None, self.screen), self.twin.state
        # A running glass moves on, and a busy guest may skip a frame: then try a later one.
        deadline = time.monotonic() + 30
        while not self.panel.comes_to_show(wanted := self.twin.frame(), within_s=1.5):
            assert time.monotonic() < deadline, (
                f"the simulator shows\n{as_text(wanted)}\nbut the guest shows\n"
                f"{as_text(self.panel.look()[-1])}\n" + "\n".join(self.log())
            )
            self.twin.get_in_step()
            self.twin.wait(0.7)

    def press(self, keys, down_s=TAP_S):
        """Press without looking."""
        self.panel.look()
        self.twin.get_in_step()
        pins = " ".join(PINS[key] for key in keys.split("+"))
        self.machine.run(f"press {down_s} {pins}; pause {REST_S}")
        self.twin.press(keys, down_s, REST_S)

    def tap(self, *taps):
        for keys in taps:
            self.press(keys)
            self.expect()

    def hold(self, key):
        self.press(key, HOLD_S)
        self.expect()

    def move_to(self, entry):
        self._tap_until("guess", "selected", entry)

    def carry_on_to(self, screen):
        self._tap_until("correct", "screen", screen)

    def start_night(self, length):
        self.start_afresh(f"{{display: {{driver: ssd1306}}, when_i_dream: {{night: {length}}}}}")
        self.expect("home")
        self.move_to("when-i-dream")
        self.carry_on_to("night")

    def resume_night(self):
        for screen in "resume", "mask":
            self.expect(screen)
            self.press("correct")
        self.expect("night")

    def _tap_until(self, key, field, value):
        for _ in range(20):
            if self.twin.state[field] == value:
                return
            self.tap(key)
        raise AssertionError(f"{key} never leads to {value}: {self.twin.state}")

    def _end_twin(self):
        if self.twin:
            self.twin.close()
        self.twin = None
