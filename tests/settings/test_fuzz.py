"""Seeded damage to real files. The reader must always hand back something to start on."""

import json
import random
from dataclasses import asdict
from pathlib import Path

import pytest

from device.settings.model import MAX_LENGTH_S, MIN_LENGTH_S, Settings
from engine.names import clean_name, name_key

BUNDLED = (Path(__file__).parents[2] / "config" / "dreamglass.yaml").read_text(encoding="utf-8")
LINES = [line.split(" #")[0].rstrip() for line in BUNDLED.splitlines() if line[:1] not in "#"]
LINES += ["players: [Ana, 'Ben', Zoë]", "  - Cy", "buzzer: {pin: 5, kind: active}", "  bus: spi"]
SCRAPS = [
    *":-,#[]{}'\"\\&*!|>?%@=\n\t 0159.“’•\x00\x1b\x85\u202e\ufffe²٣",
    ": ",
    "&a ",
    "*a",
    "---",
]
PIN_FIELDS = ["pass_pin", "guess_pin", "correct_pin", "buzzer_pin", "dc_pin", "reset_pin"]


def assert_can_be_wired(settings):
    pins = [settings.pass_pin, settings.guess_pin, settings.correct_pin]
    pins += [settings.buzzer_pin] if settings.buzzer_kind != "none" else []
    pins += (
        [settings.dc_pin, settings.reset_pin, *range(7, 12)] if settings.bus == "spi" else [2, 3]
    )
    pins += [settings.i2c_reset_pin] if settings.i2c_reset_pin and settings.bus == "i2c" else []
    assert len(set(pins)) == len(pins)
    assert all(2 <= pin <= 27 for pin in pins)


def damaged(rng):
    start = rng.randrange(len(LINES))
    text = "\n".join([*LINES[start : start + 6], *rng.sample(LINES, 2)])
    for _ in range(rng.randrange(4)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice(SCRAPS) * rng.randrange(3) + text[at + rng.randrange(3) :]
    data = text.encode(rng.choice(["utf-8"] * 8 + ["utf-16", "utf-32-be"]))
    return data[: rng.randrange(len(data) + 1)] if rng.random() < 0.1 else data


@pytest.mark.parametrize("seed", range(3))
def test_no_damage_stops_the_box(read, seed):
    rng = random.Random(seed)
    for _ in range(200):
        data = damaged(rng)
        settings, faults = read(data)
        assert_can_be_wired(settings)
        assert MIN_LENGTH_S <= settings.game_options["night_s"] <= MAX_LENGTH_S
        names = settings.players
        assert len({name_key(clean_name(name)) for name in names}) == len(names)
        json.dumps(asdict(settings), allow_nan=False)
        lines = [fault.line or 0 for fault in faults]
        assert lines == sorted(lines)
        assert all(f.text.isprintable() and len(f.text) <= 23 * 3 * 2 for f in faults), data


def test_any_mix_of_file_and_fallback_can_be_wired(read):
    rng = random.Random(0)
    pins = [2, 5, 10, 12, 17, 22, 24, 27]
    for _ in range(200):
        last_good = Settings(
            **dict(zip(PIN_FIELDS, rng.sample(pins, 6), strict=True)),
            bus=rng.choice(["i2c", "spi"]),
        )
        a, b, c, d = (rng.choice([*pins, "", "oops"]) for _ in range(4))
        bus, kind = rng.choice(["i2c", "spi", "oops"]), rng.choice(["none", "active", "oops"])
        text = f"buttons:\n pass: {a}\n guess: {b}\nbuzzer:\n pin: {c}\n kind: {kind}\n"
        board = rng.choice(["auto", "auto", "waveshare", "bonnet", "oops"])
        text += f"board: {board}\ndisplay:\n bus: {bus}\n dc: {d}\n i2c_reset: {d}"
        settings, faults = read(text, last_good)
        assert_can_be_wired(settings)
        if not faults and board == "auto":
            assert (settings.pass_pin, settings.guess_pin) == (a or 17, b or 27)
