"""A card's image as a plain file, read and written by mtools and debugfs with no mount or root.

Each refusal here goes on from the base's name.
"""

import re
import struct
import subprocess
from pathlib import Path

from .source import BuildError, find_tool, one_line, run

NOT_PI_OS = "is not a Raspberry Pi OS image"

_XZ = b"\xfd7zXZ\0"
_OTHER_ARCHIVES = b"PK\3\4", b"\x1f\x8b", b"7z\xbc\xaf", b"\x28\xb5\x2f\xfd"
_SECTOR = 512
_PARTITION = struct.Struct("<4x B 3x I I")  # kind, first sector, sectors
_TABLE_AT = 446
_FAT_KINDS, _LINUX_KIND = (0x0B, 0x0C, 0x0E), 0x83


def copy_out(base: Path, copy: Path) -> None:
    """Copy the base, unpacked, with holes where it is empty."""
    try:
        with base.open("rb") as file:
            magic = file.read(len(_XZ))
    except OSError as error:
        raise BuildError(f"cannot be read: {error.strerror}.") from None
    if magic.startswith(_OTHER_ARCHIVES):
        raise BuildError("is an archive, but not an .img.xz. Unpack it, and name the .img inside.")
    command: list[str | Path] = [find_tool("cp"), "--sparse=always", "--", base, copy]
    if magic == _XZ:
        command = [find_tool("xz"), "--decompress", "--stdout", "--threads=0", "--", base]
    with copy.open("wb") as file:
        result = subprocess.run(command, stdout=file, stderr=subprocess.PIPE, env={"LC_ALL": "C"})
    said = one_line(result.stderr).rpartition(": ")[2]
    if said in ("Unexpected end of input", "Compressed data is corrupt"):
        raise BuildError("is cut short or damaged. Download it again.")
    if result.returncode:
        raise BuildError(f"could not be copied into {copy.parent.parent}: {said}.")


class Disk:
    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            first = file.read(_SECTOR)
        if first[_SECTOR - 2 :] != b"\x55\xaa":
            raise BuildError(f"{NOT_PI_OS}: it has no partition table.")
        boot, root, *others = _PARTITION.iter_unpack(first[_TABLE_AT:-2])
        if boot[0] not in _FAT_KINDS or root[0] != _LINUX_KIND or any(kind for kind, *_ in others):
            raise BuildError(f"{NOT_PI_OS}: that has one FAT partition and then one for Linux.")
        size, whole = path.stat().st_size, (root[1] + root[2]) * _SECTOR
        if size < whole:
            raise BuildError(f"is cut short, at {size:,} of {whole:,} bytes. Download it again.")

        # The tools run beside the file, since they would misread a ? or @@ in its folder's name.
        self._folder = path.parent
        self._boot = f"{path.name}@@{boot[1] * _SECTOR}"
        self._root = f"{path.name}?offset={root[1] * _SECTOR}"

    def check_root(self) -> None:
        result = run("e2fsck", "-fn", self._root, cwd=self._folder)
        if b"unsupported feature" in result.stdout + result.stderr:
            raise BuildError("needs a newer e2fsprogs. Build on Debian 12, Ubuntu 24.04 or later.")
        if result.returncode:
            raise BuildError(
                "has a root partition that is damaged, or not ext4. Download it again."
            )
        # At boot, the journal would be replayed over whatever is written now.
        if "needs_recovery" in self._ask("stats -h").decode():
            raise BuildError("is from a card that was not shut down. Use the official download.")

    def free_bytes(self) -> int:
        facts = dict(re.findall(r"^(.+?): +(\d+)$", self._ask("stats -h").decode(), re.MULTILINE))
        return int(facts["Free blocks"]) * int(facts["Block size"])

    def read(self, path: str) -> bytes:
        """A file of the root partition, through any links. It is empty if there is none."""
        for _ in range(8):
            link = re.search(rb'Fast link dest: "(.*)"', self._ask(f'stat "{path}"'))
            if not link:
                break
            path = str(Path(path).parent / link[1].decode())
        return self._ask(f'cat "{path}"')

    def names(self, folder: str) -> list[str]:
        rows = (row.split("/") for row in self._ask(f'ls -p "{folder}"').decode().splitlines())
        return sorted({row[5] for row in rows if len(row) > 5 and row[1] != "0"} - {".", ".."})

    def add(self, tree: Path) -> None:
        """Copy a tree of new files over the root partition, to be owned by root."""
        commands = []
        known = {tree: self.names("/")}  # the folders that the image has too, and what is in them
        for path in sorted(tree.rglob("*")):
            inside = Path("/", path.relative_to(tree))
            commands.append(f'cd "{inside.parent}"')
            if path.is_symlink():
                commands.append(f'symlink "{path.name}" "{path.readlink()}"')
            elif path.is_file():
                commands.append(f'write "{path.relative_to(self._folder)}" "{path.name}"')
            elif path.name in known.get(path.parent, ()):
                known[path] = self.names(str(inside))
            else:
                commands.append(f'mkdir "{path.name}"')
        script = "\n".join([*commands, ""]).encode()
        result = run("debugfs", "-w", "-f", "-", self._root, cwd=self._folder, stdin=script)
        # debugfs exits with 0 whatever happens, and its first line is its version.
        if complaints := result.stderr.splitlines()[1:]:
            raise BuildError(f"could not take the new files: {one_line(complaints[0])}")

    def read_boot(self, name: str) -> bytes | None:
        result = self._mcopy(f"::{name}", "-")
        return None if result.returncode else result.stdout

    def add_to_boot(self, tree: Path) -> None:
        result = self._mcopy("-o", "-s", *sorted(tree.iterdir()), "::")
        if result.returncode:
            raise BuildError(f"has a boot partition too full to use: {one_line(result.stderr)}")

    def _ask(self, request: str) -> bytes:
        return run("debugfs", "-R", request, self._root, cwd=self._folder).stdout

    def _mcopy(self, *arguments: str | Path) -> subprocess.CompletedProcess[bytes]:
        return run("mcopy", "-i", self._boot, *arguments, cwd=self._folder, MTOOLS_SKIP_CHECK="1")
