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


def upper_percent(share: float) -> str:
    """Rounded up, for the upper end of an interval."""
    return f"{math.ceil(share * 1000 - 1e-6) / 10:g}%"


def chance(share: float) -> str:
    """Whole percents, rounded down. An estimate is never certain, so the ends are left open."""
    whole = math.floor(share * 100 + 1e-6)
    return "under 1%" if whole < 1 else "over 99%" if whole >= 99 else f"{whole}%"


def about(expected: float, noun: str) -> str:
    return f"less than 1 {noun}" if expected < 0.95 else f"about {counted(round(expected), noun)}"


def duration(hours: float) -> str:
    minutes = max(1, round(hours * 60))
    return counted(minutes, "minute") if minutes < 90 else counted(round(minutes / 60), "hour")


def p_is(p_value: float) -> str:
    """Rounded down, so that a test that passes never reads as 0.050."""
    return "p < 0.001" if p_value < 0.001 else f"p = {math.floor(p_value * 1000 + 1e-6) / 1000:.3f}"


def listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
