"""Finds a builder's decks among the files beside the config."""

from pathlib import Path

# Best first. Notepad adds a ".txt" of its own, which Windows then hides.
_ENDINGS = (".txt", ".txt.txt", ".csv", ".csv.txt", ".txt.csv", ".csv.csv")
_KINDS = ("words", "emotions", "pictures")


def deck_files(folder: Path | None) -> dict[str, list[Path]]:
    """Return the files that claim each kind of deck, best first, for the kinds that have any."""
    try:
        paths = sorted(folder.iterdir()) if folder else []
    except (OSError, ValueError):
        return {}  # the config's reader reports a folder that cannot be read
    claims = {
        kind: [path for ending in _ENDINGS for path in paths if path.name.lower() == kind + ending]
        for kind in _KINDS
    }
    return {kind: files for kind, files in claims.items() if files}


def has_decks(folder: Path | None) -> bool:
    return bool(deck_files(folder))
