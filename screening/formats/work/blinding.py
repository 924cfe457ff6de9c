"""Keeps the work that came in a file out of a blind reviewer's sight.

A record's fields are for everyone. Its `original` may hold anyone's work under any name, so all of it is
hidden. Work that another tool left in a field is therefore moved to `original`.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any

# Where in `original` that work goes.
MISPLACED_NOTES = "Notes found in other fields"
MISPLACED_LABELS = "Labels found among the keywords"

_PACKED = re.compile(r"RAYYAN-[A-Z-]+: |USER-NOTES: |ASReview_(?:relevant|irrelevant|not_seen)|Winnow \[")
_VERDICT = r"(?:in|ex)cluded?|maybe|unsure|(?:ir|not )?relevant|(?:exclusion reasons?|reasons? for exclusion)"
# Alone, or set off from a name or a reason: "Exclude", "#maybe", "Ann: include", "excluded (animals)".
_LABEL = re.compile(rf"(?:^\W*|[:=_/]\s*| - )(?:{_VERDICT})(?:\W*$|\s*[:=_/(]| - | by )", re.IGNORECASE)
_HINTS = ("clu", "maybe", "unsure", "relevant", "rayyan-", "user-notes", "asreview_", "winnow [")
# These values are let through by their shape, since a column of any name may hold work.
_HARMLESS = {
    "TY": re.compile(r"E?JOUR|JFULL|E?BOOK|E?CHAP|CONF|CPAPER|THES|RPRT|GEN|ABST|INPR|UNPB|ELEC|SER"),
    "SN": re.compile(r"[0-9][0-9X -]{7,16}(?: \((?:Print|Electronic|Linking|ISSN|ISBN)\))?"),
    "UR": re.compile(r"https?://\S+"),
}


def for_blind_reviewer(original: Mapping[str, str]) -> dict[str, str]:
    """The kind of publication, its ISSN and its links."""
    return {
        tag: "\n".join(filter(shape.fullmatch, original[tag].splitlines()))
        for tag, shape in _HARMLESS.items()
        if tag in original
    }


def set_work_aside(citation: dict[str, Any]) -> bool:
    """Takes a citation's values by name, and changes them in place. Returns whether it held any work."""
    found: dict[str, str] = {}
    for values in filter(None, (citation, citation.get("as_imported"))):
        abstract, keywords, work = part_from_work(values.get("abstract", ""), values.get("keywords", []))
        if work:
            found |= work
            values.update({k: v for k, v in (("abstract", abstract), ("keywords", keywords)) if k in values})
    if found:
        citation["original"] = citation.get("original", {}) | found
    return bool(found)


def part_from_work(abstract: str, keywords: Sequence[str]) -> tuple[str, list[str], dict[str, str]]:
    """The abstract and the keywords without work, and that work by its name in `original`."""
    notes, labels, kept = [], [], list(keywords)
    # Most records hold none, and looking for a few words costs far less than the patterns.
    if any(map(abstract.__contains__, ("RAYYAN-", "USER-NOTES", "ASReview_", "Winnow ["))) and (
        start := _PACKED.search(abstract)
    ):
        abstract, notes = abstract[: start.start()].rstrip(" |\n"), [abstract[start.start() :]]
    if any(map(" ".join(keywords).lower().__contains__, _HINTS)):
        # Readers cut a packed note at its commas or semicolons, so what follows its start goes with it.
        end = next((place for place, word in enumerate(keywords) if _PACKED.search(word)), len(keywords))
        notes += [", ".join(keywords[end:])] if keywords[end:] else []
        labels = [word for word in keywords[:end] if _LABEL.search(word)]
        kept = [word for word in keywords[:end] if not _LABEL.search(word)]
    work = {MISPLACED_NOTES: notes, MISPLACED_LABELS: labels}
    return abstract, kept, {name: "\n".join(lines) for name, lines in work.items() if lines}
