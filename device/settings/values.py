"""The everyday spellings of each kind of value.

Each function takes a value as `plain` leaves it, and returns its one meaning or raises BadValue.
Whatever could mean two things is refused.
"""

import re
from collections.abc import Mapping
from typing import TypeVar, get_args

from device.language.known import find_language, known_languages
from device.settings.boards import BONNET, WAVESHARE
from device.settings.model import MAX_LENGTH_S, MIN_LENGTH_S, Driver

_T = TypeVar("_T")

_LONGEST = 40  # no spelling is longer, and the cap keeps huge numbers away from int()
_LOOKALIKES = str.maketrans("–×²", "-x2")  # what a word processor makes of them

_YES = dict.fromkeys(["on", "yes", "y", "true", "1", "enabled", "enable"], True)
_NO = dict.fromkeys(["off", "no", "n", "false", "0", "disabled", "disable", "none"], False)

# The GPIO on each of the header's 40 pins, with 0 for power, ground and the two kept for HATs.
_HEADER = (
    *(0, 0, 2, 0, 3, 0, 4, 14, 0, 15, 17, 18, 27, 0, 22, 23, 0, 24, 10, 0),
    *(9, 25, 11, 8, 0, 7, 0, 0, 5, 0, 6, 12, 13, 0, 19, 16, 26, 20, 0, 21),
)
_GPIO_ON_HEADER = {place: gpio for place, gpio in enumerate(_HEADER, 1) if gpio}

# ISO 3166-1. Wi-Fi stays blocked under any other code, such as the language EN.
_COUNTRIES = """
AD AE AF AG AI AL AM AO AQ AR AS AT AU AW AX AZ BA BB BD BE BF BG BH BI BJ BL BM BN BO BQ BR BS
BT BV BW BY BZ CA CC CD CF CG CH CI CK CL CM CN CO CR CU CV CW CX CY CZ DE DJ DK DM DO DZ EC EE
EG EH ER ES ET FI FJ FK FM FO FR GA GB GD GE GF GG GH GI GL GM GN GP GQ GR GS GT GU GW GY HK HM
HN HR HT HU ID IE IL IM IN IO IQ IR IS IT JE JM JO JP KE KG KH KI KM KN KP KR KW KY KZ LA LB LC
LI LK LR LS LT LU LV LY MA MC MD ME MF MG MH MK ML MM MN MO MP MQ MR MS MT MU MV MW MX MY MZ NA
NC NE NF NG NI NL NO NP NR NU NZ OM PA PE PF PG PH PK PL PM PN PR PS PT PW PY QA RE RO RS RU RW
SA SB SC SD SE SG SH SI SJ SK SL SM SN SO SR SS ST SV SX SY SZ TC TD TF TG TH TJ TK TL TM TN TO
TR TT TV TW TZ UA UG UM US UY UZ VA VC VE VG VI VN VU WF WS YE YT ZA ZM ZW
"""
COUNTRIES = _COUNTRIES.split()

_USUAL_LENGTH_S = 120  # what "on" means, for a length that may be off

_CLOCK = re.compile(r"(\d*):([0-5]\d)(?: ?min)?")
_NUMBER = r"(\d+(?:\.\d+)?)"
# A number with no unit is seconds, alone or after minutes.
_UNITS = re.compile(rf"(?:{_NUMBER} ?(?:m|mins?|minutes?) ?)?(?:{_NUMBER} ?(?:s|secs?|seconds?)?)?")
# 1.30 is how many people write 1:30, and 1.200 or 1,200 is how many write 1200.
_TWO_WAYS = re.compile(r"\.\d{3}|^\d+\.(?!00|25 ?m)[0-5]\d ?(m|$)")


class BadValue(Exception):
    """The message is the likely cure."""


def plain(typed: str) -> str:
    """Drop what never changes a value's meaning: case, spacing, a comment, closing punctuation."""
    text = typed.split("#")[0].translate(_LOOKALIKES).casefold()
    text = " ".join(text.split()).rstrip(",;. ")
    if len(text) > _LONGEST:
        raise BadValue("Too long. Write just the value.")
    return text


def yes_or_no(text: str) -> bool:
    return _pick(text, _YES | _NO, "Write on or off.")


def language(text: str) -> str:
    if code := find_language(text):
        return code
    raise BadValue(f"Write one of {', '.join(known_languages())}.")


def country(text: str) -> str | None:
    if text in ("none", "off"):  # but `no` is Norway
        return None
    code = text.upper().replace(".", "")
    code = {"UK": "GB", "USA": "US"}.get(code, code)
    if code not in COUNTRIES:
        raise BadValue("Write your country's two-letter code, such as GB, US or DE.")
    return code


def board(text: str) -> str:
    # A maker's name alone is enough, but their other HATs, of other sizes, are wired otherwise.
    name = "".join(filter(str.isalnum, text))
    if re.fullmatch("waveshare(13(inch|in)?)?(oled)?(hat)?", name):
        return WAVESHARE
    if re.fullmatch("(adafruit)?(128x64)?(oled)?bonnet|adafruit", name):
        return BONNET
    others = {"auto": "auto"} | dict.fromkeys(_NO, "none")
    return _pick(text, others, f"Write {WAVESHARE}, {BONNET} or none.")


def driver(text: str) -> str:
    chips = {chip: chip for chip in get_args(Driver)} | {"ssd1315": "ssd1306"}
    return _pick(text, chips, "Write auto, ssd1306, sh1106, ssd1309 or ssd1315.")


def bus(text: str) -> str:
    return _pick(text, {"i2c": "i2c", "iic": "i2c", "spi": "spi"}, "Write i2c or spi.")


def buzzer_kind(text: str) -> str:
    kinds = {"passive": "passive", "active": "active"} | dict.fromkeys(_NO, "none")
    return _pick(text, kinds, "Write passive, active or none.")


def speaker(text: str) -> str:
    spellings = {"auto": "auto"} | dict.fromkeys(_YES, "on") | dict.fromkeys(_NO, "off")
    return _pick(text, spellings, "Write auto, on or off.")


def address(text: str) -> int | None:
    # Boards are printed with the address shifted left by one bit: 0x78 for 0x3C.
    spellings: dict[str, int | None] = {"auto": None}
    for meant in (0x3C, 0x3D):
        for n in (meant, meant << 1):
            spellings |= dict.fromkeys([f"{n}", f"{n:x}", f"{n:#x}"], meant)
    return _pick(text, spellings, "Write auto, 0x3C or 0x3D.")


def upside_down(text: str) -> bool:
    angle = re.sub(r" ?(°|º|degrees)$", "", text)
    # luma counts quarter turns, so its 2 is half a turn and its 1 is no "yes".
    if angle in ("1", "3", "90", "-90", "270"):
        raise BadValue("No quarter turns. Write 0 or 180.")
    turned = dict.fromkeys(["180", "2", "upsidedown"], True)
    return _pick(angle, _YES | _NO | turned, "Write 0 or 180.")


def percent(text: str) -> int:
    match = re.fullmatch(r"(\d+) ?%?", text)
    if not match or int(match[1]) > 100:
        raise BadValue("Write a whole percentage, 0 to 100.")
    return int(match[1])


def pin(text: str) -> int:
    """Return the BCM number."""
    match = re.fullmatch(r"(?:([a-z ]+?)[ _-]?)?(\d+)", text)
    numbering, number = (match[1] or "", int(match[2])) if match else (None, 0)
    if numbering in ("pin", "gpio pin"):
        raise BadValue(f"Which numbering? Write GPIO{number}, or header pin {number}.")
    if numbering in ("board", "header pin", "physical pin"):
        if number not in _GPIO_ON_HEADER:
            raise BadValue("That header pin is no free GPIO. Use another.")
        return _GPIO_ON_HEADER[number]
    if numbering not in ("", "gpio", "bcm"):
        raise BadValue("Write a GPIO number, such as 17.")
    if number not in _GPIO_ON_HEADER.values():
        raise BadValue(f"Use GPIO 2 to 27, or write header pin {number}.")
    return number


def pin_or_none(text: str) -> int | None:
    return None if text in _NO and text != "0" else pin(text)


def length_or_off(text: str) -> float | None:
    if text in _NO or text == "0:00":
        return None
    if text.removesuffix(" (2:00)") in _YES and text != "1":  # a bare 1 may mean a minute
        return _USUAL_LENGTH_S
    return length_s(text)


def length_s(text: str) -> float:
    text = text.replace(",", ".")
    if _TWO_WAYS.search(text):
        raise BadValue("That reads two ways. Write it like 1:30 or 90 s.")
    match = _CLOCK.fullmatch(text) or _UNITS.fullmatch(text)
    if not match:
        raise BadValue("Write a length, such as 2:00 or 90 s.")
    seconds = round(float(match[1] or 0) * 60 + float(match[2] or 0), 3)
    if text in ("1", "2", "3", "4"):
        raise BadValue(f"That is seconds; the least is {MIN_LENGTH_S}. Mean {text} min?")
    if not MIN_LENGTH_S <= seconds <= MAX_LENGTH_S:
        raise BadValue(f"Use {MIN_LENGTH_S} s to {MAX_LENGTH_S // 60} min.")
    return int(seconds) if seconds.is_integer() else seconds


def _pick(text: str, meanings: Mapping[str, _T], cure: str) -> _T:
    """Look a word up without its gaps, so that `sh 1106` and `upside-down` are found too."""
    word = re.sub(r"(?<=[a-z])[ _-](?=\w)", "", text)
    if word not in meanings:
        raise BadValue(cure)
    return meanings[word]
