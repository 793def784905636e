"""Crashes, hangs, loose wires and a spoilt config."""

import pytest

from tests.vm.machine import eventually

pytestmark = pytest.mark.vm

PLUGGED = "/sys/module/panel_bus/parameters/plugged"

# Holds one thread, the main one, until the process ends. 16 is PTRACE_ATTACH.
HANG = """
import ctypes, os, sys
pid = int(sys.argv[1])
assert ctypes.CDLL(None).ptrace(16, pid, None, None) == 0
while os.WIFSTOPPED(os.waitpid(pid, 0)[1]): pass
"""


def await_restart(box, pid):
    eventually(lambda: box.service("MainPID") not in (pid, "0"), "a restart")
    box.await_start()


def test_it_restarts_after_a_crash_however_often(box):
    box.start_night("5:00")
    box.tap("correct")
    pid = box.service("MainPID")
    box.machine.run(f"kill -KILL {pid}")
    await_restart(box, pid)
    box.resume_night()
    assert box.service("StartLimitIntervalUSec") == "0"


def test_the_watchdog_ends_a_hang_of_the_main_loop(box):
    box.start_night("5:00")
    box.tap("correct")
    pid = box.service("MainPID")
    box.machine.run(f"timeout 60 python3 -c ${HANG!r} {pid}")
    await_restart(box, pid)
    assert "Watchdog timeout" in " ".join(box.log())
    box.resume_night()


def test_the_game_goes_on_while_the_panel_is_pulled_and_put_back(box):
    box.start_night("5:00")
    pid = box.service("MainPID")
    box.machine.run(f"echo N >{PLUGGED}")
    box.panel.lose_power()
    box.press("correct")
    box.press("guess")
    eventually(lambda: "stopped answering" in " ".join(box.log()), "a line in the log")
    assert not any(box.panel.look()[-1])

    box.machine.run(f"echo Y >{PLUGGED}")
    box.expect("night")
    assert box.service("MainPID") == pid


def test_a_config_spoilt_on_a_laptop_is_named_and_the_game_goes_on(box):
    box.start_night("5:00")
    box.tap("correct")
    box.machine.shut_down()
    box.machine.card.write("dreamglass/dreamglass.yaml", "sound: on\r\nplayers: [Ana, Ben\r\n")

    box.plug_in()
    box.expect("problem")
    assert "line 2" in " ".join(box.twin.state["text"])
    assert "line 2" in " ".join(box.log())
    box.carry_on_to("resume")
    box.resume_night()


def test_a_box_that_cannot_start_says_why_on_the_boot_partition(box):
    box.machine.run("rm -r /usr/lib/python3/dist-packages/gpiozero")
    box.machine.run("rm -f /boot/firmware/dreamglass/report.txt; sync")
    box.pull_plug()

    box.machine.plug_in()
    box.machine.await_true("[ -e /boot/firmware/dreamglass/report.txt ]")
    box.machine.run("pause 2")
    box.pull_plug()

    report = box.machine.card.read("dreamglass/report.txt")
    assert "because its start went wrong" in report
    assert "gpiozero is missing. Run sudo apt install python3-gpiozero" in report
