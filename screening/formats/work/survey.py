"""What each of a file's columns seems to hold, by its name and its values."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ..record import Record
from .earlier_work import BY_MACHINE, KINDS, STATES, WITH_LABELS, WorkColumn, plain_value
from .own_columns import comes_along
from .work_columns import work_columns

MAX_VALUES_SHOWN = 12
MAX_VALUES_COUNTED = 1000
# The share of a column's cells that must be known words for its values alone to suggest decisions.
MIN_SHARE_KNOWN = 0.6

_WORDS = {
    word: label
    for label, words in {
        "relevant": "relevant|include|included|yes|y|true|1|accept|accepted",
        "maybe": "maybe|unsure|unclear|uncertain|?",
        "irrelevant": "irrelevant|not relevant|exclude|excluded|no|n|false|reject|rejected",
        BY_MACHINE: BY_MACHINE,
        "": "|".join(["conflict|unscreened|awaiting_vote|undecided|pending|not_seen|na|n/a", *STATES]),
    }.items()
    for word in words.split("|")
}
# Databases have columns of yes and no, but none of these.
_SCREENING_WORDS = {"include", "included", "exclude", "excluded", "relevant", "irrelevant", "maybe", "reject"}
# Tools disagree on what 0 and -1 mean.
_ABSTRACKR = {"1": "relevant", "0": "maybe", "-1": "irrelevant", "o": "", "x": ""}
_ASREVIEW = {"1": "relevant", "0": "irrelevant", "-1": ""}
_NAMED = [
    ("full_text_decision", r"full_text_decision: (?P<person>.+)"),
    ("full_text_consensus", r"full_text_decision"),
    *((name, name) for name in ("full_text_ruling", "full_text_state", "full_text_study")),
    ("decision", r"(?:rayyan )?decision: (?P<person>.+)"),
    ("ruling", r"ruling"),
    ("decision", r"decision|consensus|asreview[ _](?:decision|label)"),
    ("decision", r"(?:label_|final_)?included?(?:_label)?|label|relevant"),
    ("notes", r"(?:rayyan )?notes: (?P<person>.+)"),
    ("notes", r"(?:general|population|intervention/comparator|outcome) notes \((?P<person>.+)\)"),
    ("notes", r"notes?|n1|%z|comments?|(?:personal |research[ -])notes|asreview_note|exported_notes_[0-9]+"),
    ("tags", r"tags|labels|rayyan labels|asreview_tag_.+|labels found among the keywords"),
    ("reasons", r"(?:rayyan |exclusion[ _])?reasons?|reasons? for exclusion"),
    ("full_text_reasons", r"(?=.*full.?text).*reason.*"),
]
_NAMES_DECISIONS = re.compile(r"verdict|decision|(?<![a-z])vote|consensus|judge?ment", re.IGNORECASE)
_MAY_NAME_DECISIONS = re.compile(r"(?:in|ex)clu|eligib|screen|relevan|reviewer|rater|keep", re.IGNORECASE)


@dataclass(frozen=True)
class Proposal:
    column: WorkColumn
    # The commonest values with their counts. Those missing from `column.values` have no evident meaning.
    seen: dict[str, int]
    # It seems to hold decisions, though no tool names a column so.
    is_guess: bool = False


class Survey:
    """Add every record: Rayyan names a reviewer only in the records that they screened."""

    def __init__(self, records: Iterable[Record] = ()) -> None:
        self.count = 0
        self._cells: dict[str, dict[str, int]] = defaultdict(dict)
        for record in records:
            self.add(work_columns(record))

    def add(self, columns: dict[str, str]) -> None:
        self.count += 1
        for name, text in columns.items():
            counts = self._cells[name]
            if text:
                value = text[:200]
                if value not in counts and len(counts) >= MAX_VALUES_COUNTED:
                    value = "…"
                counts[value] = counts.get(value, 0) + 1

    def proposals(self) -> list[Proposal]:
        """Every column that the records fill or that has an evident use, the latter first."""
        seen: dict[str, Counter[str]] = {name: Counter() for name in self._cells}
        for name, counts in self._cells.items():
            for text, count in counts.items():
                if text.strip():
                    seen[name][plain_value(text)] += count
        names = {name.lower() for name in seen}
        tool = _meanings_in_tool(names)
        found = [_proposal(name, seen[name], names, tool) for name in seen if not comes_along(name, seen)]
        useful = [proposal for proposal in found if proposal.seen or proposal.column.kind]
        return sorted(useful, key=lambda proposal: (*KINDS, "").index(proposal.column.kind))


def _meanings_in_tool(names: set[str]) -> dict[str, str]:
    """Empty unless the columns' names show which tool wrote the file."""
    if "(internal) id" in names:
        return _ABSTRACKR
    return _WORDS | _ASREVIEW if any(name.startswith("asreview_") for name in names) else {}


def _proposal(name: str, seen: Counter[str], names: set[str], tool: dict[str, str]) -> Proposal:
    meanings = tool or (_WORDS if seen.keys() & {"-1", "2"} else _WORDS | {"0": "irrelevant"})
    kind, person = _named_use(name, names)
    if is_guess := not kind and _seems_decided(name, seen, meanings):
        kind = "decision"
    # A column of decisions may hold further values after these records.
    values = {value: label for value, label in meanings.items() if kind in WITH_LABELS or value in seen}
    return Proposal(
        WorkColumn(name, kind, person, values), dict(seen.most_common(MAX_VALUES_SHOWN)), is_guess
    )


def _named_use(name: str, names: set[str]) -> tuple[str, str]:
    """The kind of work, and whose."""
    if "(internal) id" in names and f"general notes ({name})".lower() in names:
        return "decision", name
    for kind, pattern in _NAMED:
        if found := re.fullmatch(pattern, name, re.IGNORECASE):
            return kind, found.groupdict().get("person", "")
    return "", ""


def _seems_decided(name: str, seen: Counter[str], meanings: Mapping[str, str]) -> bool:
    is_known = sum(seen[value] for value in meanings) > MIN_SHARE_KNOWN * seen.total()
    if is_known and (seen.keys() & _SCREENING_WORDS or _MAY_NAME_DECISIONS.search(name)):
        return True
    is_brief = 0 < len(seen) <= MAX_VALUES_SHOWN and max(map(len, seen)) <= 30
    return (
        is_brief and bool(_NAMES_DECISIONS.search(name)) and not re.search("date|note|reason", name.lower())
    )
