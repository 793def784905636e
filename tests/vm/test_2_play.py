"""A night on the real pins and bus, and switching off afterwards."""

import pytest

from device.common.frame import WIDTH
from device.render.draw import draw
from device.render.screen import Prose, Screen
from tests.vm.machine import eventually

pytestmark = pytest.mark.vm

TITLE = slice(2 * WIDTH)  # the top two pages of a frame
RULE = "/usr/share/polkit-1/rules.d/50-dreamglass.rules"
GPIO_TRACE = "/sys/kernel/tracing/events/gpio/gpio_value"


def test_a_night_shows_the_simulators_pixels_on_every_screen(box):
    box.start_night("0:30")
    box.tap("correct", "guess", "correct", "pass", "pass+correct", "correct")
    box.hold("pass")
    box.finish_night()

    (game,) = box.history()
    assert game["standings"] == box.twin.state["standings"]
    assert len(game["rounds"]) == 1

    run = box.service("InvocationID")
    lines = box.machine.run(f"journalctl -o cat _SYSTEMD_INVOCATION_ID={run}").splitlines()
    assert any("When I Dream" in line for line in lines)
    assert len(lines) < 10, "the log is for starts, games and faults"


def test_a_tap_sounds_the_buzzer_and_leaves_its_pin_floating(box):
    box.start_night("5:00")
    box.machine.run(f"echo 1 >{GPIO_TRACE}/enable")
    box.tap("correct")
    box.machine.run(f"pause 1; echo 0 >{GPIO_TRACE}/enable")
    levels = box.machine.run("grep -oP 'gpio_value: .* set \\K.' /sys/kernel/tracing/trace").split()
    assert levels.count("1") > 10
    box.machine.await_true(
        "grep -E 'gpio-(12|524|1008) .*[)] in' /sys/kernel/debug/gpio", within_s=10
    )


def test_a_refused_power_off_is_shown(box):
    box.start_night("5:00")
    box.machine.run(f"mv {RULE} /run; systemctl restart polkit")
    try:
        box.hold("guess")
        box.move_back_to("power-off")
        box.tap("correct")
        still_on = draw(Screen("problem", "Still on", Prose(""))).frame[TITLE]
        eventually(lambda: box.panel.look()[-1][TITLE] == still_on, "the refusal")
    finally:
        box.machine.run(f"mv /run/*.rules {RULE}; systemctl restart polkit")


def test_power_off_from_the_menu_halts_while_someone_is_logged_in(box):
    box.machine.run("systemd-run --uid=nobody -p PAMName=login -E XDG_SESSION_CLASS=user sleep inf")
    eventually(lambda: "nobody" in box.machine.run("loginctl list-sessions"), "the login")
    box.start_night("5:00")
    box.tap("correct")
    box.hold("guess")
    box.power_off()
    assert "backup.db" in box.machine.card.names("dreamglass")

    box.plug_in()
    box.resume_night()


def test_a_hat_on_spi_works_through_the_sandbox(box):
    box.machine.run("systemctl stop dreamglass")
    box.panel.look()
    box.panel = box.machine.attach_panel("sh1106", upside_down=True)
    box.pins = {"pass": 21, "guess": 20, "correct": 16}
    box.start_afresh("board: waveshare-oled-hat")
    box.twin.choose("test")  # which a first start opens by itself
    box.expect("test-panel")
    box.tap("correct", "correct", "pass", "guess")
    assert box.twin.state["selected"] == "correct"
    assert "sh1106 on SPI" in " ".join(box.log())
