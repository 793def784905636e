"""Small phrases that several screens share."""


def on_off(on: object) -> str:
    return "on" if on else "off"


def yes_no(yes: object) -> str:
    return "yes" if yes else "no"


def count_of(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (abs(number) != 1)}"


def ordinal(number: int) -> str:
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(number, 'th') }"


def signed(points: int) -> str:
    return f"{points:+}" if points else "0"
