"""Debian guests under QEMU, with no network, that stand in for the Pi."""

import base64
import select
import signal
import socket
import struct
import subprocess
import time
from contextlib import contextmanager

from tests.vm.panel import Panel

PATIENCE_S = 900  # generous, since emulation on a busy host is slow; only a failure waits it out

# Hardening and bookkeeping that are slow to emulate. Raspberry Pi OS has most of them off too.
_FOR_SPEED = "mitigations=off rodata=off init_on_alloc=0 lsm=capability audit=0 norandmaps"
_NO_HURRY = "systemd.default_device_timeout_sec=900 systemd.default_timeout_start_sec=900"


def eventually(condition, what, within_s=120):
    """Poll until `condition` returns something true, and return that."""
    deadline = time.monotonic() + within_s
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited {within_s} s for {what}"
        time.sleep(0.1)
    return result


class Guest:
    """What both guests share: the plug, the console, and a root shell (image/guest/hands)."""

    def __init__(self, card, *, cloud_init=False):
        self.card = card
        self.cloud_init = cloud_init
        self.console = card.folder / "console.log"
        self._qemu = None

    def plug_in(self):
        """Returns once the shell answers."""
        self._start_qemu()
        assert self._answer() == b"ready\n"

    def await_boot(self):
        self.attempt("systemctl is-system-running --wait")

    def await_true(self, command, within_s=PATIENCE_S - 60):
        """Polls in the guest, and slowly, since each try takes time from what is awaited."""
        wait = f"until {command}; do ((SECONDS < {within_s})) || exit 1; pause 1; done"
        self.run(f"SECONDS=0; ({wait}) || {{ journalctl -b -n 60; false; }}")

    def pull_plug(self):
        """Whatever the guest has not yet written to the card is lost."""
        if self._qemu is not None:
            with self._qemu:
                self._qemu.kill()
            self._qemu = None

    @contextmanager
    def frozen(self):
        """Meanwhile, the card is as a pulled plug would leave it."""
        self._qemu.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._qemu.send_signal(signal.SIGCONT)

    def await_halt(self, last_words="reboot: Power"):
        def said():
            return last_words in self.console.read_text(errors="replace")

        eventually(lambda: said() or self._qemu.poll() is not None, "the halt", PATIENCE_S)
        assert said(), f"the guest ended in another way; see {self.console}"
        self.pull_plug()

    def shut_down(self):
        self._send("systemctl poweroff")
        self.await_halt()

    def run(self, command):
        """Run a shell command as root and return its output. It must succeed."""
        return self.run_for_bytes(command).decode().strip()

    def run_for_bytes(self, command):
        status, output = self.attempt(command)
        assert status == 0, f"{command} exited {status}:\n{output.decode(errors='replace')}"
        return output

    def succeeds(self, command):
        return self.attempt(command)[0] == 0

    def attempt(self, command):
        self._send(command)
        status, _, output = self._answer().partition(b" ")
        return int(status), base64.b64decode(output)

    def _start_qemu(self, *arguments):
        self.pull_plug()
        options = ["quiet", "panic=-1", *_FOR_SPEED.split(), *_NO_HURRY.split()]
        if not self.cloud_init:
            options.append("cloud-init=disabled")
        # With a thread for each core, every flush of the TLB would wait for the Pi's idle three.
        # fmt: off
        command = [
            *self._board(options), *arguments,
            "-accel", "tcg,thread=single", "-nic", "none",
            "-nodefaults", "-display", "none", "-no-reboot",
            "-chardev", f"file,id=console,path={self.console}", "-chardev", "stdio,id=hands",
        ]
        # fmt: on
        self._qemu = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._wire_up()

    def _board(self, kernel_options):
        """The start of QEMU's command line."""
        raise NotImplementedError

    def _wire_up(self):
        """Runs while the guest begins to boot."""

    def _send(self, command):
        self._qemu.stdin.write(f"{command}\n".encode())
        self._qemu.stdin.flush()

    def _answer(self):
        ready, _, _ = select.select([self._qemu.stdout], [], [], PATIENCE_S)
        answer = self._qemu.stdout.readline() if ready else b""
        assert answer, f"the guest does not answer; see {self.console}"
        return answer


class Machine(Guest):
    """A PC, whose kernel makes up a header and the panel's buses."""

    def __init__(self, image, card, *, cloud_init=False):
        super().__init__(card, cloud_init=cloud_init)
        self._image = image
        self.recording = card.folder / "speaker.wav"  # of a sound card, once one is plugged in

    def attach_panel(self, controller="ssd1306", *, upside_down=False):
        return Panel(self._drain, controller, upside_down=upside_down)

    def press(self, pins, down_s, rest_s):
        self.run(f"press {down_s} {' '.join(map(str, pins))}; pause {rest_s}")

    def tell_qemu(self, *commands):
        with socket.socket(socket.AF_UNIX) as link:
            link.connect(str(self.card.folder / "monitor"))
            link.sendall("".join(f"{command}\n" for command in commands).encode())
            said = b""
            while said.count(b"(qemu)") <= len(commands):
                more = link.recv(4096)
                assert more, "QEMU has ended"
                said += more
        assert b"Error" not in said, said
        return said

    def put_aside(self, memory):
        """End QEMU with the guest's memory in a file. It goes with the card as that is now."""
        self.tell_qemu("migrate_set_parameter max-bandwidth 8G", f'migrate "exec:cat >{memory}"')
        assert b"completed" in self.tell_qemu("info migrate")
        self.pull_plug()  # and not `quit`, so that a crash on QEMU's way out fails nothing

    def take_up(self, memory):
        """Go on from where a guest was put aside, which is far quicker than a boot."""
        speaker = f"wav,id=speaker,path={self.recording}"
        self._start_qemu("-incoming", f"exec:cat {memory}", "-audiodev", speaker)
        self.run("true")

    def _board(self, kernel_options):
        options = [*kernel_options, "console=ttyS0", "no_timer_check", "hands=vport0p1"]
        # The Pi's firmware reads config.txt at power-on, and only then is there a bus.
        lines = self.card.read("config.txt").splitlines()
        options += [f"{bus}=1" for bus in ("i2c_arm", "spi") if f"dtparam={bus}=on" in lines]
        # One processor: with two, the emulator can let one run code that the other is patching,
        # and the kernel then panics on an int3.
        # fmt: off
        return [
            "qemu-system-x86_64", "-m", "512", "-smp", "1", "-cpu", "Nehalem",
            "-kernel", self._image / "kernel", "-initrd", self._image / "initramfs",
            "-append", " ".join(options),
            "-drive", f"file={self.card.root},if=virtio,format=qcow2,cache=unsafe",
            "-drive", f"file={self.card.boot},if=virtio,format=raw,cache=unsafe",
            "-serial", "chardev:console",
            "-monitor", f"unix:{self.card.folder}/monitor,server=on,wait=off",
            "-device", "virtio-serial", "-device", "virtserialport,chardev=hands",
        ]
        # fmt: on

    def _drain(self):
        log = self.run_for_bytes("cat /sys/kernel/debug/panel_bus")
        while len(log) > 1:
            (length,) = struct.unpack_from("<H", log)
            yield log[2 : 2 + length]
            log = log[2 + length :]
