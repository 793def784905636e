"""A Debian guest under QEMU, with no network, that stands in for the Pi."""

import base64
import select
import subprocess
import time

PATIENCE_S = 600  # generous, since emulation on a busy host is slow; only a failure waits it out


def eventually(condition, what, within_s=120):
    """Poll until `condition` returns something true, and return that."""
    deadline = time.monotonic() + within_s
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited {within_s} s for {what}"
        time.sleep(0.1)
    return result


class Machine:
    def __init__(self, image, card, *, cloud_init=False):
        self.card = card
        self.console = card.root.with_name("console.log")
        self._image = image
        self._cloud_init = cloud_init
        self._qemu = None

    def plug_in(self):
        self.pull_plug()
        # fmt: off
        command = [
            "qemu-system-x86_64", "-accel", "tcg", "-nic", "none", "-m", "512", "-smp", "2",
            "-cpu", "Nehalem", "-nodefaults", "-display", "none", "-no-reboot",
            "-kernel", self._image / "kernel", "-initrd", self._image / "initramfs",
            "-append", " ".join(self._kernel_options()),
            "-drive", f"file={self.card.root},if=virtio,format=qcow2",
            "-drive", f"file={self.card.boot},if=virtio,format=raw",
            "-chardev", f"file,id=console,path={self.console}", "-serial", "chardev:console",
            "-chardev", "stdio,id=hands", "-device", "virtio-serial",
            "-device", "virtserialport,chardev=hands",
        ]
        # fmt: on
        self._qemu = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self._answer() == b"ready\n"

    def await_boot(self):
        self.attempt("systemctl is-system-running --wait")

    def pull_plug(self):
        """Whatever the guest has not yet written to the card is lost."""
        if self._qemu is not None:
            with self._qemu:
                self._qemu.kill()
            self._qemu = None

    def await_end(self):
        """Wait for the guest to end by itself, and return the kernel's last words."""
        self._qemu.wait(PATIENCE_S)
        return self.console.read_text(errors="replace").strip().splitlines()[-1]

    def shut_down(self):
        self._send("systemctl poweroff")
        self.await_end()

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

    def _kernel_options(self):
        yield from ("console=ttyS0", "quiet", "panic=-1", "mitigations=off", "no_timer_check")
        if not self._cloud_init:
            yield "cloud-init=disabled"
        # The Pi's firmware reads config.txt at power-on, and only then is there a bus.
        if "dtparam=i2c_arm=on" in self.card.read("config.txt").splitlines():
            yield "i2c_arm"

    def _send(self, command):
        self._qemu.stdin.write(f"{command}\n".encode())
        self._qemu.stdin.flush()

    def _answer(self):
        ready, _, _ = select.select([self._qemu.stdout], [], [], PATIENCE_S)
        answer = self._qemu.stdout.readline() if ready else b""
        assert answer, f"the guest does not answer; see {self.console}"
        return answer
