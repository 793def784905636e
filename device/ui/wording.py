"""Small phrases that several screens share."""

import math


def minutes(seconds: float) -> str:
    whole = math.ceil(seconds)
    return f"{whole // 60}:{whole % 60:02}"


def on_off(on: object) -> str:
    return "on" if on else "off"


def yes_no(yes: object) -> str:
    return "yes" if yes else "no"


def count_of(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if abs(number) == 1 else plural or noun + 's'}"


def ordinal(number: int) -> str:
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(number, 'th') }"


def signed(points: int) -> str:
    return f"{points:+}" if points else "0"
