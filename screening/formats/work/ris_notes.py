"""How Winnow's columns travel in RIS, which has no tags for them: one note a column, on one line."""

import re

from ..fields import one_line

# What formats call their free notes, in lower case.
NOTE_NAMES = {"n1", "%z", "note", "notes"}

_NOTE = re.compile(r"^Winnow \[(.+?)\] (.*)", re.MULTILINE)


def work_note(column: str, value: str) -> str:
    escaped = "\\n".join(value.replace("\\", "\\\\").splitlines())
    return f"Winnow [{column_name(column)}] {escaped}"


def column_name(column: str) -> str:
    """As it is read back from a note."""
    return one_line(column).replace("] ", ") ")


def is_work_note(line: str) -> bool:
    return bool(_NOTE.match(one_line(line)))


def work_in(notes: str) -> dict[str, str]:
    return {
        column: re.sub(r"\\([n\\])", lambda escape: "\n" if escape[1] == "n" else "\\", value)
        for column, value in _NOTE.findall(notes)
    }
