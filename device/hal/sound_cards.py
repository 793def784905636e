"""The sound cards that ALSA has, and which of them the speaker should use."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from device.settings.model import SpeakerUse

# As in " 1 [Device         ]: USB-Audio - USB2.0 Device".
_LISTED = re.compile(r"^ *(\d+) \[(\S+) *\]: (.*?) - (.*)$", re.MULTILINE)


class SoundCard(NamedTuple):
    id: str
    driver: str
    name: str

    @property
    def usb(self) -> bool:
        return self.driver == "USB-Audio"

    @property
    def hdmi(self) -> bool:
        return "hdmi" in self.driver

    @property
    def alsa_device(self) -> str:
        """Each converts to what the card takes. HDMI needs the framing that its default adds."""
        return f"{'sysdefault' if self.hdmi else 'plughw'}:CARD={self.id}"


def chosen_card(speaker: SpeakerUse, root: Path = Path("/")) -> SoundCard | None:
    """ALSA's own choice would be the first card, which on a Pi is HDMI or the jack."""
    cards = [card for card in _cards(root) if speaker == "on" or (speaker == "auto" and card.usb)]
    return min(cards, key=_rank, default=None)


def _rank(card: SoundCard) -> tuple[bool, ...]:
    """USB, then any other card that was added, then the jack, then HDMI."""
    return not card.usb, card.hdmi, card.driver.startswith("bcm2835")


def _cards(root: Path) -> list[SoundCard]:
    """Those that can play, which a microphone cannot."""
    with suppress(OSError):
        listing = (root / "proc/asound/cards").read_text(errors="replace")
        return [
            SoundCard(id, driver, name.strip())
            for number, id, driver, name in _LISTED.findall(listing)
            if any(root.glob(f"dev/snd/pcmC{number}D*p"))
        ]
    return []
