"""Parting a list of authors that has no semicolons."""

import re

_INITIALS = re.compile(r"(?:[A-ZÀ-Þ][.\s-]*){1,4}|Jr\.?|Sr\.?")


def split_authors(text: str) -> list[str]:
    if ";" in text:
        return [text]
    parts = re.split(r"\s(?:and|&)\s|[|\n]", text)
    return [name for part in parts for name in _split_on_commas(part)]


def _split_on_commas(text: str) -> list[str]:
    """A comma parts "Ito K, Berg A", but not "Ito, K." or "Ito, Ken A."."""
    parts = [part.strip() for part in text.split(",") if part.strip()]
    if len(parts) == 2 and not all(" " in part for part in parts):
        return [", ".join(parts)]
    names: list[str] = []
    for part in parts:
        if names and _INITIALS.fullmatch(part):
            names[-1] += f", {part}"
        else:
            names.append(part)
    return names
