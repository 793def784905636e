"""One line of the doctor's report."""

from enum import StrEnum
from typing import NamedTuple


class Verdict(StrEnum):
    OK = "ok"
    NOTE = "note"  # worth knowing, but the box works
    FAULT = "FAULT"


class Finding(NamedTuple):
    verdict: Verdict
    text: str
    cure: str = ""

    def __str__(self) -> str:
        line = f"{self.verdict:<6} {self.text}"
        return f"{line}\n{'':<6} {self.cure}" if self.cure else line


def ok(text: str) -> Finding:
    return Finding(Verdict.OK, text)


def note(text: str, cure: str = "") -> Finding:
    return Finding(Verdict.NOTE, text, cure)


def fault(text: str, cure: str = "") -> Finding:
    return Finding(Verdict.FAULT, text, cure)
