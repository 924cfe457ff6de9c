"""A record's columns that may hold earlier work, including those that other tools pack into one note."""

import json
import re

from ..record import Record
from .blinding import MISPLACED_NOTES, part_from_work
from .own_columns import FOUND_IN, VOTE, without_repeats
from .ris_notes import NOTE_NAMES, is_work_note, work_in

_RAYYAN_PART = re.compile(r"(RAYYAN-INCLUSION|RAYYAN-LABELS|RAYYAN-EXCLUSION-REASONS|USER-NOTES): ")
_STRING = r'(?<!\\)"((?:[^"\\]|\\.)*)"'
_RAYYAN_DECISION = re.compile(rf"{_STRING} ?=> ?\"?(\w+)")
_RAYYAN_NOTES = re.compile(rf'{_STRING} ?=> ?\[((?:"(?:[^"\\]|\\.)*",? ?)*)\]', re.DOTALL)
_ASREVIEW_LABEL = re.compile(r"(?:<p>)?ASReview_(relevant|irrelevant|not_seen)(?:</p>)?")
_ASREVIEW_NOTE = re.compile(r"^(asreview_\w+): ?(.*)", re.MULTILINE)


def work_columns(record: Record) -> dict[str, str]:
    return unpacked_columns(record.original | part_from_work(record.abstract, record.keywords)[2])


def unpacked_columns(original: dict[str, str]) -> dict[str, str]:
    """The same, once the work in a record's fields has been set aside in its `original`."""
    columns = dict(original)
    for name, text in original.items():
        if text and (name.lower() in NOTE_NAMES or name == MISPLACED_NOTES):
            columns[name], packed = unpacked(text)
            columns |= packed
    return without_repeats(columns) if FOUND_IN in columns else columns


def unpacked(note: str) -> tuple[str, dict[str, str]]:
    """A note's plain text, and the columns that were packed into it."""
    own = work_in(note)
    text = "\n".join(line for line in note.split("\n") if not is_work_note(line))
    plain, *parts = _RAYYAN_PART.split(text)
    columns = dict(_ASREVIEW_NOTE.findall(text))
    if label := _ASREVIEW_LABEL.search(text):
        columns["ASReview decision"] = label[1]
    # Release 1.0.0 exported Rayyan's note as it had come, before the votes as they then stood.
    is_stale = any(name.startswith(VOTE) for name in own) and note.find("RAYYAN-") < note.find("Winnow [")
    for part, value in zip(parts[::2], parts[1::2], strict=True):
        found = _rayyan(part, value.strip(" |\n"))
        columns |= {f"Earlier {name}" if is_stale else name: cell for name, cell in found.items()}
    return _ASREVIEW_NOTE.sub("", _ASREVIEW_LABEL.sub("", plain)).strip(" |\n"), columns | own


def _rayyan(part: str, value: str) -> dict[str, str]:
    if part == "RAYYAN-INCLUSION":
        return {
            f"Rayyan decision: {_unescaped(who)}": label for who, label in _RAYYAN_DECISION.findall(value)
        }
    if part == "USER-NOTES":
        return {
            f"Rayyan notes: {_unescaped(who)}": "\n".join(map(_unescaped, re.findall(_STRING, notes)))
            for who, notes in _RAYYAN_NOTES.findall(value)
        }
    return {"Rayyan labels" if part == "RAYYAN-LABELS" else "Rayyan reasons": value.partition("\n")[0]}


def _unescaped(text: str) -> str:
    """Rayyan writes Ruby's strings, whose escapes are nearly JSON's."""
    try:
        plain: str = json.loads(f'"{text}"', strict=False)
    except ValueError:
        return text
    return plain.replace("\0", "").encode(errors="replace").decode()
