"""Reads a text file that a person saved, and quotes it back to them."""

import re
from pathlib import Path

_NOT_UTF8 = "Not plain text in UTF-8. Save it as UTF-8."
# Control characters, as UTF-16 and documents have, or the opening of TextEdit's rich text.
_NOT_PLAIN = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ufffe\uffff]|\A\{\\rtf")


class UnreadableFile(Exception):
    """None of the file can be used. The message gives the cause and the cure."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


def read_text(path: Path, limit_bytes: int) -> str:
    """Return the file's text with "\\n" for every line end, or raise UnreadableFile."""
    try:
        size = path.stat().st_size
        if not path.is_file():  # opening a pipe would wait, and opening a device can act on it
            raise UnreadableFile("This is a folder or a device. Name a text file.")
        if size > limit_bytes:
            raise UnreadableFile(f"File too large. Keep it under {limit_bytes / 1024:g} KB.")
        return plain_text(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise UnreadableFile("No such file. Check its name and folder.") from None
    except PermissionError:
        raise UnreadableFile("No permission to read it. Allow that with chmod a+r.") from None
    except OSError as error:
        raise UnreadableFile(f"Cannot be read: {error.strerror}. Save it again.") from None


def plain_text(saved: bytes) -> str:
    try:
        text = "\n".join(saved.decode("utf-8-sig").splitlines())
    except UnicodeDecodeError:
        raise UnreadableFile(_NOT_UTF8) from None
    if _NOT_PLAIN.search(text):
        raise UnreadableFile(_NOT_UTF8)
    return text


def excerpt(typed: str, length: int = 30) -> str:
    """Enough of a text for its writer to know it again, in one printable line."""
    text = " ".join(typed.split())
    return printable(text if len(text) <= length else text[: length - 3] + "...")


def printable(text: str) -> str:
    return "".join(c if c.isprintable() else "?" for c in text)
