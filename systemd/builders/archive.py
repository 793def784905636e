"""Downloads what the base lacks: this machine's apt, with the base's sources, keys and packages."""

import getpass
import re
from pathlib import Path

from .disk import Disk
from .source import BuildError, one_line, output, put, run

_COPIED_FILES = "/var/lib/dpkg/status", "/etc/apt/sources.list", "/etc/apt/preferences"
_COPIED_FOLDERS = "/etc/apt/sources.list.d", "/etc/apt/preferences.d", "/etc/apt/trusted.gpg.d"
# Only how to reach the network, and whether to believe the clock, come from this machine.
_FROM_THIS_MACHINE = re.compile(r"Acquire::(https?::|Check-Date|Check-Valid-Until|Force|Retries)")
_SIGNED_BY = re.compile(r"(signed-by[:=][ \t]*)(/[^\]\n=]*?)(?=[ \t]*(?:$|\]|\S+=))", re.I | re.M)
_UNCHECKED = re.compile(r"^(trusted|allow-\w+):.*\n?|\b(trusted|allow-\w+)=\w+", re.I | re.M)
# Raspbian's key, and Raspberry Pi's in Bookworm, vouch for their own names with SHA-1, which apt 3
# refuses. This allows that one use. An archive that is signed with SHA-1 is still refused.
_KEY_POLICY = b'[hash_algorithms]\nsha1.second_preimage_resistance = "always"\n'


def download(disk: Disk, architecture: str, deb: Path, folder: Path) -> list[Path]:
    """The packages that `deb` needs or recommends and the base lacks. `folder` is for scratch."""
    config = _set_up(disk, architecture, folder)
    recommended = output("dpkg-deb", "--field", deb, "Recommends").replace(",", " ").split()
    _apt(config, "has apt sources that cannot be read or trusted", "update", "--error-on=any")
    options = "--download-only", "--yes", "--no-install-recommends", "--no-remove", "--no-upgrade"
    trouble = "lacks packages that its apt sources cannot supply"
    _apt(config, trouble, "install", *options, deb.absolute(), *recommended)
    return sorted(folder.glob("var/cache/apt/archives/*.deb"))


def _set_up(disk: Disk, architecture: str, folder: Path) -> Path:
    names = [f"{parent}/{name}" for parent in _COPIED_FOLDERS for name in disk.names(parent)]
    for name in *_COPIED_FILES, *names:
        if content := disk.read(name):
            if name.startswith("/etc/apt/sources"):
                content = _with_copied_keys(content.decode(errors="replace"), disk, folder).encode()
            put(folder / name.lstrip("/"), content)
    # apt 3 does not read this keyring, in which Bookworm has Raspbian's key.
    if keys := disk.read("/etc/apt/trusted.gpg"):
        put(folder / "etc/apt/trusted.gpg.d/trusted.gpg", keys)
    put(folder / "key-policy.toml", _KEY_POLICY)
    empty = "/etc/apt/apt.conf.d", "/var/lib/apt/lists/partial", "/var/cache/apt/archives/partial"
    for name in *_COPIED_FOLDERS, *empty:
        (folder / name.lstrip("/")).mkdir(parents=True, exist_ok=True)

    architectures = {architecture, *disk.read("/var/lib/dpkg/arch").decode().split()}
    settings = {
        "Dir": folder,
        "Dir::State::status": folder / "var/lib/dpkg/status",
        "APT::Architecture": architecture,
        "APT::Architectures": ",".join(sorted(architectures)),
        "APT::Sandbox::User": getpass.getuser(),  # apt's own user may not enter this folder
        "Acquire::Languages": "none",
    }
    lines = [f'{name} "{value}";' for name, value in settings.items()]
    lines += filter(_FROM_THIS_MACHINE.match, output("apt-config", "dump").splitlines())
    put(folder / "apt.conf", "\n".join([*lines, ""]).encode())
    return folder / "apt.conf"


def _with_copied_keys(sources: str, disk: Disk, folder: Path) -> str:
    """Point each source at a copy of its key, and drop any option that would skip the check."""

    def copy(path: str) -> str:
        key = disk.read(path)
        # Older releases of apt tell a key's format by these two endings alone.
        ending = "asc" if key.lstrip().startswith(b"-----") else "gpg"
        file = folder / "keys" / f"{path.replace('/', '_')}.{ending}"
        put(file, key)
        return str(file)

    def repoint(option: re.Match[str]) -> str:
        return option[1] + ",".join(map(copy, option[2].replace(",", " ").split()))

    return _SIGNED_BY.sub(repoint, _UNCHECKED.sub("", sources))


def _apt(config: Path, trouble: str, *arguments: str | Path) -> None:
    policy = str(config.with_name("key-policy.toml"))
    result = run(
        "apt-get", "--quiet", *arguments, APT_CONFIG=str(config), APT_SEQUOIA_CRYPTO_POLICY=policy
    )
    if result.returncode:
        unmet = re.findall(rb"(?:Depends|Conflicts|Breaks): .*", result.stdout)
        # Why a signature was refused is in a warning, before the error.
        said = re.findall(rb"^[WE]: (.*)", result.stderr, re.MULTILINE)
        cause = b" ".join(unmet[:1] or said[:2]) or result.stderr
        raise BuildError(f"{trouble}: {one_line(cause)}")
