"""Decisions, notes, tags and reasons that came in a file. Nothing counts until a user has mapped it."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from ..errors import FormatError
from ..fields import items, one_line
from ..record import Record
from .work_columns import work_columns

KINDS = ("decision", "notes", "tags", "reasons")
LABELS = ("relevant", "maybe", "irrelevant")

_VALUES_SHOWN = 12
_WORDS = {
    word: label
    for label, words in {
        "relevant": "relevant|include|included|yes|y|true|1|accept|accepted",
        "maybe": "maybe|unsure|unclear|uncertain|?",
        "irrelevant": "irrelevant|not relevant|exclude|excluded|no|n|false|reject|rejected",
        "": "conflict|unscreened|undecided|pending|not_seen|na|n/a",
    }.items()
    for word in words.split("|")
}
# Tools disagree on what 0 and -1 mean.
_ABSTRACKR = {"1": "relevant", "0": "maybe", "-1": "irrelevant", "o": "", "x": ""}
_ASREVIEW = {"1": "relevant", "0": "irrelevant", "-1": ""}
_NAMED = [
    ("decision", r"(?:rayyan )?decision: (?P<person>.+)"),
    ("decision", r"decision|consensus|asreview[ _](?:decision|label)"),
    ("decision", r"(?:label_|final_)?included?(?:_label)?|label|relevant"),
    ("notes", r"(?:rayyan )?notes: (?P<person>.+)"),
    ("notes", r"(?:general|population|intervention/comparator|outcome) notes \((?P<person>.+)\)"),
    ("notes", r"notes?|n1|%z|comments?|(?:personal |research[ -])notes|asreview_note|exported_notes_[0-9]+"),
    ("tags", r"tags|labels|rayyan labels|asreview_tag_.+|labels found among the keywords"),
    ("reasons", r"(?:rayyan |exclusion[ _])?reasons?|reason for exclusion"),
]


@dataclass(frozen=True)
class WorkColumn:
    """How to read one column. `asdict` gives plain JSON, and `WorkColumn(**stored)` restores it."""

    name: str
    # One of KINDS. In a proposal, empty when nothing suggests one.
    kind: str
    # Whose work it is. Empty when the file names nobody.
    person: str = ""
    # For decisions: from a value to one of LABELS, or to "" for no decision. Case does not matter.
    values: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.kind not in ("", *KINDS):
            raise FormatError(f"“{self.name}” can hold one of: {', '.join(KINDS)}; not “{self.kind}”.")
        for label in self.values.values():
            if label not in ("", *LABELS):
                raise FormatError(f"A decision is one of: {', '.join(LABELS)}; not “{label}”.")


@dataclass(frozen=True)
class Proposal:
    column: WorkColumn
    # The commonest values with their counts. Those missing from `column.values` have no evident meaning.
    seen: dict[str, int]


@dataclass
class EarlierWork:
    # Both by person.
    decisions: dict[str, str] = field(default_factory=dict)
    notes: dict[str, str] = field(default_factory=dict)
    tags: list[str] = field(default_factory=list)
    reasons: list[str] = field(default_factory=list)
    # A sentence for each value that was not taken.
    problems: list[str] = field(default_factory=list)


def propose_work(records: Iterable[Record]) -> list[Proposal]:
    """Every column that these records fill or that has an evident use, the latter first.

    Rayyan names a reviewer only in the records that they screened, so pass a whole Reading to find everyone.
    """
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for record in records:
        for name, text in work_columns(record).items():
            counts = seen[name]
            if text.strip():
                value = plain_value(text[:200])
                counts[value if value in counts or len(counts) < 1000 else "…"] += 1
    proposals = [
        Proposal(_likely_use(name, seen), dict(counts.most_common(_VALUES_SHOWN)))
        for name, counts in seen.items()
    ]
    useful = [proposal for proposal in proposals if proposal.seen or proposal.column.kind]
    return sorted(useful, key=lambda proposal: (*KINDS, "").index(proposal.column.kind))


def extract_work(record: Record, mapping: Iterable[WorkColumn]) -> EarlierWork:
    work, columns = EarlierWork(), work_columns(record)
    decided: dict[str, set[str]] = defaultdict(set)
    for column in mapping:
        if not (text := columns.get(column.name, "").strip()):
            continue
        if column.kind == "decision":
            label = {plain_value(value): label for value, label in column.values.items()}.get(
                plain_value(text)
            )
            if label is None:
                work.problems.append(
                    f"“{one_line(text)[:60]}” under “{column.name}” is not mapped to a decision."
                )
            elif label:
                decided[column.person].add(label)
        elif column.kind == "notes":
            work.notes[column.person] = "\n".join(filter(None, [work.notes.get(column.person), text]))
        elif column.kind:
            found = work.tags if column.kind == "tags" else work.reasons
            found += [
                item for item in dict.fromkeys(_listed(column.name, text, columns)) if item not in found
            ]
    for person, labels in decided.items():
        if len(labels) == 1:
            work.decisions[person] = labels.pop()
        else:
            work.problems.append(f"One person's columns disagree: {' and '.join(sorted(labels))}.")
    return work


def plain_value(value: str) -> str:
    """The form that a value's spellings share. Spreadsheets turn 1 into 1.0 or 1E+00."""
    plain = one_line(unicodedata.normalize("NFKC", value)).casefold().replace("−", "-")
    return re.sub(r"^(-?[0-9]+)(?:[.,]0+)?(?:e\+?0+)?$", r"\1", plain)


def _likely_use(name: str, seen: Mapping[str, Counter[str]]) -> WorkColumn:
    from_abstrackr = "(internal) id" in map(str.lower, seen)
    kind = person = ""
    if from_abstrackr and f"general notes ({name})".lower() in map(str.lower, seen):
        kind, person = "decision", name
    else:
        for named, pattern in _NAMED:
            if found := re.fullmatch(pattern, name, re.IGNORECASE):
                kind, person = named, found.groupdict().get("person", "")
                break
    if from_abstrackr:
        meanings = _ABSTRACKR
    elif any(other.lower().startswith("asreview_") for other in seen):
        meanings = _WORDS | _ASREVIEW
    else:
        meanings = _WORDS if seen[name].keys() & {"-1", "2"} else _WORDS | {"0": "irrelevant"}
    # A column of decisions may hold further values after these records.
    values = {v: label for v, label in meanings.items() if kind == "decision" or v in seen[name]}
    return WorkColumn(name, kind, person, values)


def _listed(name: str, text: str, columns: Mapping[str, str]) -> list[str]:
    if name.startswith("asreview_tag_"):
        # ASReview has a column for each tag, which says yes or no.
        is_set = _WORDS.get(plain_value(text)) == "relevant"
        return [name.removeprefix("asreview_tag_").replace("_", " ").strip()] if is_set else []
    by_commas = name.startswith("Rayyan ") or ("(internal) id" in columns and ";" not in text)
    return items(text.split("," if by_commas else "\n"))
