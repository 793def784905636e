"""The guided test: controller, way up, buttons, buzzer.

It must work while the picture is wrong, so PASS is always no and CORRECT always yes. One, two or
three beeps count the choices, and a long note marks each new step.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from device.events import Key
from device.render.typeset import wrap
from device.screen import Body, Border, Prose, Screen, Spotlight
from device.sounds import Cue
from device.ui.box import Box
from device.ui.page import Action, Alarm, Do, Keys, Page, View
from device.ui.widgets import Notice

_CONTROLLERS = (("ssd1306", Cue.ONE), ("sh1106", Cue.TWO), ("ssd1309", Cue.THREE))
_PLACES = {
    Key.PASS: "the left button",
    Key.GUESS: "the middle button",
    Key.CORRECT: "the right button",
}
_COUNTS = dict(zip(Key, (Cue.ONE, Cue.TWO, Cue.THREE), strict=True))
_PATIENCE_S = 30.0  # a dead button must not end the test


class GuidedTest(Page):
    """Each answer is remembered as it is given. What was only tried is put back on leaving."""

    def __init__(self, box: Box) -> None:
        self._box = box
        self._faults: list[str] = []
        self._try_controller(0)

    def view(self) -> View:
        return self._view._replace(hold_pass=Action("Leave the test", self._leave))

    def _try_controller(self, number: int) -> None:
        driver, beeps = _CONTROLLERS[number % len(_CONTROLLERS)]
        self._try(driver=driver)
        body = Border(("Is the border clean", "on all four sides?", driver.upper()))
        yes = partial(self._accept, partial(self._try_way_up, None), driver=driver)
        self._ask("panel", "Panel", body, beeps, partial(self._try_controller, number + 1), yes)

    def _try_way_up(self, upside_down: bool | None) -> None:
        flipped = self._box.settings.upside_down if upside_down is None else upside_down
        self._try(upside_down=flipped)
        body = Border(("Right way up?", "No: PASS", "Yes: CORRECT"), arrow=True)
        yes = partial(self._accept, partial(self._ask_button, 0), upside_down=flipped)
        beeps = Cue.TWO if flipped else Cue.ONE
        self._ask("rotation", "Way up", body, beeps, partial(self._try_way_up, not flipped), yes)

    def _ask_button(self, number: int) -> None:
        if number == len(Key):
            self._accept(self._start_buzzer)
            return
        box, wanted = self._box, list(Key)[number]
        onward = partial(self._ask_button, number + 1)
        pin = getattr(box.settings, f"{wanted}_pin")

        def give_up() -> None:
            self._faults.append(f"{wanted.upper()} did not answer. Check GPIO{pin} and its ground.")
            onward()

        left, middle, right = (
            Action(
                key.title(),
                onward if key == wanted else partial(box.refuse, f"That was {key.upper()}"),
            )
            for key in Key
        )
        screen = Screen(
            "test-buttons", "Buttons", Spotlight(f"Press {wanted.upper()}", _PLACES[wanted])
        )
        alarm = Alarm(box.now + _PATIENCE_S, give_up)
        self._view = View(screen, (left, middle, right), alarm=alarm, selected=wanted)
        box.sound(_COUNTS[wanted])

    def _start_buzzer(self) -> None:
        if self._box.settings.buzzer_kind == "none":
            self._finish()
        else:
            self._try_polarity(self._box.settings.buzzer_active_high)

    def _try_polarity(self, high: bool) -> None:
        self._try(buzzer_active_high=high)
        body = Prose(wrap("After the beeps, does the buzzer fall silent?"))
        yes = partial(self._accept, self._try_passive, buzzer_active_high=high)
        beeps = Cue.ONE if high else Cue.TWO
        self._ask("quiet", "Buzzer", body, beeps, partial(self._try_polarity, not high), yes)

    def _try_passive(self) -> None:
        self._try(buzzer_kind="passive")
        body = Prose(wrap("Do you hear four clear notes, each one higher?"))
        yes = partial(self._accept, self._finish, buzzer_kind="passive")
        self._ask("buzzer", "Buzzer", body, Cue.SCALE, self._try_active, yes)

    def _try_active(self) -> None:
        def silent() -> None:
            pin = self._box.settings.buzzer_pin
            self._faults.append(f"No sound. Check the buzzer on GPIO{pin} and its ground.")
            self._finish()

        self._try(buzzer_kind="active")
        body = Prose(wrap("And now: four clean beeps, all alike?"))
        yes = partial(self._accept, self._finish, buzzer_kind="active")
        self._ask("buzzer", "Buzzer", body, Cue.SCALE, silent, yes)

    def _finish(self) -> None:
        self._try()
        self._box.memory.mark_tested()
        self._box.sound(Cue.REFUSE if self._faults else Cue.WIN)
        title, text = "All is well", "The box will remember these parts."
        if self._faults:
            title, text = "Check wiring", "\f".join(self._faults)
        self._box.swap(Notice(self._box, "test-done", title, text))

    def _leave(self) -> None:
        self._try()
        self._box.memory.mark_tested()
        self._box.close()

    def _ask(self, id: str, title: str, body: Body, beeps: Cue, no: Do, yes: Do) -> None:
        keys: Keys = (
            Action("No", no),
            Action("Repeat", partial(self._box.sound, beeps)),
            Action("Yes", yes),
        )
        self._view = View(Screen(f"test-{id}", title, body), keys)
        self._box.sound(beeps)

    def _try(self, **settings: Any) -> None:
        self._box.services.configure(replace(self._box.settings, **settings))

    def _accept(self, then: Callable[[], None], **settings: Any) -> None:
        self._box.memory.choose(**settings)
        self._box.sound(Cue.STEP)
        then()
