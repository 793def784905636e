import os
from pathlib import Path

import pytest

from device.common.textfile import UnreadableFile, read_text

TEXT = "# Zoë’s box\nplayers: [Renée, Åke]"


@pytest.fixture
def saved(tmp_path):
    def save(data):
        (tmp_path / "file").write_bytes(data)
        return tmp_path / "file"

    return save


@pytest.mark.parametrize("line_end", ["\r\n", "\r", "\u2028"])
def test_every_line_end_becomes_a_newline(saved, line_end):
    assert read_text(saved(TEXT.replace("\n", line_end).encode()), 999) == TEXT


def test_the_limit_is_exact(saved):
    assert len(read_text(saved(b"x" * 1024), 1024)) == 1024
    with pytest.raises(UnreadableFile, match=r"too large.*1 KB"):
        read_text(saved(b"x" * 1025), 1024)


@pytest.mark.parametrize(
    "data", [b"{\\rtf1\\ansi night}", b"PK\x03\x04word", bytes(64), b"\xff\xfea", b"\x81\x8d"]
)
def test_documents_and_damaged_files_are_not_text(saved, data):
    with pytest.raises(UnreadableFile, match="Not plain text"):
        read_text(saved(data), 999)


def test_what_is_no_file_is_refused_without_waiting(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    causes = {
        tmp_path / "pipe": "a device",
        Path("/dev/zero"): "a device",
        tmp_path: "folder",
        tmp_path / "missing": "No such file",
    }
    for path, cause in causes.items():
        with pytest.raises(UnreadableFile, match=cause):
            read_text(path, 999)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_utf_8_is_read_with_or_without_its_mark(saved, encoding):
    assert read_text(saved(TEXT.encode(encoding)), 999) == TEXT


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le", "utf-32"])
def test_any_other_encoding_is_refused(saved, encoding):
    with pytest.raises(UnreadableFile, match="Save it as UTF-8"):
        read_text(saved(TEXT.encode(encoding)), 999)
