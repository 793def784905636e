"""Reading this source tree, however it was copied, and running the tools that build from it."""

import os
import shutil
import subprocess
from pathlib import Path

TOP = Path(__file__).parents[2]

_PACKAGE_OF = {"debugfs": "e2fsprogs", "e2fsck": "e2fsprogs", "mcopy": "mtools", "xz": "xz-utils"}


class BuildError(Exception):
    """Why the build stops, in one line."""


def read(name: str | Path) -> bytes:
    """A file as it was committed: a trip through Windows gives text files CRLF."""
    content = (TOP / name).read_bytes()
    return content if b"\0" in content else content.replace(b"\r\n", b"\n")


def put(path: Path, content: bytes, *, program: bool = False) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    path.chmod(0o755 if program else 0o644)


def find_tool(name: str) -> str:
    if path := shutil.which(name) or shutil.which(name, path="/usr/sbin:/sbin"):
        return path
    if name in _PACKAGE_OF:
        raise BuildError(f"{name} is missing. Run sudo apt install {_PACKAGE_OF[name]}.")
    raise BuildError(f"{name} is missing. Build on Debian, Ubuntu or Raspberry Pi OS.")


def run(
    tool: str, *arguments: str | Path, cwd: Path | None = None, stdin: bytes = b"", **env: str
) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(
        [find_tool(tool), *arguments],
        input=stdin,
        capture_output=True,
        cwd=cwd,
        env=os.environ | {"LC_ALL": "C"} | env,
    )


def output(tool: str, *arguments: str | Path, **env: str) -> str:
    """What a tool prints. It must succeed."""
    result = run(tool, *arguments, cwd=None, stdin=b"", **env)
    if result.returncode:
        raise BuildError(f"{tool} failed: {one_line(result.stderr)}")
    return result.stdout.decode(errors="replace")


def one_line(text: bytes) -> str:
    return " ".join(text.decode(errors="replace").split())
