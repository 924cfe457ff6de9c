"""Numbers in sentences."""

import math
from datetime import date


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def day(when: date) -> str:
    return f"{when.day} {when:%B %Y}"


def percent(share: float) -> str:
    """Rounded down, so that a recall is never overstated."""
    return f"{math.floor(share * 1000 + 1e-6) / 10:g}%"


def p_is(p_value: float) -> str:
    """Rounded down, so that a test that passes never reads as 0.050."""
    return "p < 0.001" if p_value < 0.001 else f"p = {math.floor(p_value * 1000 + 1e-6) / 1000:.3f}"


def listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
