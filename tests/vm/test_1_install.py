"""From apt install and a reboot to a box that is ready."""

import re

import pytest

from tests.vm.box import CONFIG
from tests.vm.card import STOCK_CONFIG_TXT

pytestmark = pytest.mark.vm

IDLE_S = 10


def test_installing_turns_on_i2c_and_asks_for_a_reboot(installed, pytestconfig):
    card, said = installed
    assert "Reboot to finish" in said
    assert card.read("config.txt").startswith(STOCK_CONFIG_TXT)
    added = card.read("config.txt").removeprefix(STOCK_CONFIG_TXT).splitlines()
    assert [line for line in added if line[:1] not in ("", "#", "[")] == [
        "dtparam=i2c_arm=on",
        "dtparam=i2c_arm_baudrate=400000",
        "dtparam=spi=on",
        "gpio=12=ip,np",
    ]
    defaults = pytestconfig.rootpath / "config" / "dreamglass.yaml"
    assert card.read("dreamglass/dreamglass.yaml") == defaults.read_text()


def test_it_starts_at_boot_on_the_kernels_pins_and_lights_the_panel(box):
    assert box.service("NRestarts") == "0", box.log()
    assert "KernelFactory" in " ".join(box.log())
    assert any(box.panel.look()[-1])
    assert box.machine.run("systemctl --failed --no-legend") == ""


def test_it_waits_for_no_network(box):
    waits_for = box.machine.run("systemctl list-dependencies --after --all --plain dreamglass")
    assert "local-fs.target" in waits_for
    assert not re.search(r"network(-online)?\.target|wait-online|cloud-init", waits_for)


def test_the_doctor_finds_no_fault_while_the_box_runs(box):
    report = box.doctor()
    print(report)
    assert "The box is running" in report
    assert box.service("NRestarts") == "0"


def test_it_seldom_wakes_when_idle(box):
    wake_ups = box.wake_ups_a_second(IDLE_S)
    print(f"Wake-ups a second: {wake_ups:.1f}")
    assert wake_ups <= 10  # the panel here is mute, and each write of a repaint counts as one


def test_its_code_is_byte_compiled(box):
    assert box.machine.succeeds("ls /usr/share/dreamglass/device/__pycache__/cli.*.pyc")


def test_it_runs_without_root_in_a_sandbox(box):
    pid = box.service("MainPID")
    assert box.machine.run(f"ps -o user:20= {pid}") == "dreamglass"

    # Root joins the service's own mounts and cgroup, so only the sandbox can be refusing it.
    join = f"echo $BASHPID >/sys/fs/cgroup{box.service('ControlGroup')}/cgroup.procs"

    def can_write(path):
        return box.machine.succeeds(f"{join}; nsenter -t {pid} -m sh -c ': >>{path}'")

    allowed = [
        "/dev/gpiochip0",
        "/dev/i2c-1",
        "/dev/spidev0.0",
        "/var/lib/dreamglass/dreamglass.db",
    ]
    refused = ["/dev/vda", "/dev/ttyS0", "/etc/hostname", CONFIG]
    assert [path for path in allowed + refused if can_write(path)] == allowed

    verdict = box.machine.run("systemd-analyze security --threshold=20 dreamglass")
    print(verdict.splitlines()[-1])


def test_its_user_may_power_off_and_nothing_else(box):
    def may(action):
        subject = box.service("MainPID")
        return box.machine.succeeds(f"pkcheck -p {subject} -a org.freedesktop.{action}")

    assert may("login1.power-off")
    assert may("login1.power-off-multiple-sessions")
    assert not may("login1.power-off-ignore-inhibit")
    assert not may("login1.reboot")
    assert not may("systemd1.manage-units")
