"""The counts of a PRISMA 2020 flow diagram (Page et al., BMJ 2021;372:n71), and the sums that must hold."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, TypedDict


class Tally(TypedDict):
    name: str
    count: int


class Place(StrEnum):
    """Where an open point is mended."""

    IMPORTS = "imports"
    SEARCHES = "searches"
    DUPLICATES = "duplicates"
    UNSCREENED = "unscreened"
    UNSETTLED = "unsettled"
    SECOND_LOOK = "second_look"
    MACHINE = "machine"
    FULL_TEXTS = "full_texts"
    FULL_TEXT_CONFLICTS = "full_text_conflicts"
    STUDIES = "studies"
    TYPED_COUNTS = "typed_counts"
    UPDATE = "update"


class OpenPoint(NamedTuple):
    """A reason why the diagram is not ready to publish."""

    text: str
    place: Place


@dataclass(frozen=True, kw_only=True)
class Column:
    """What became of the records from databases and registers, or of those from other methods."""

    sources: list[Tally]
    registers: list[Tally] = field(default_factory=list)  # the last of the sources
    # Removed before screening.
    duplicates: int
    ineligible_by_machine: int = 0
    removed_for_other_reasons: int = 0
    not_screened: int
    # Screened.
    excluded_by_people: int
    excluded_by_machine: int
    unsettled: int
    sought: int
    sought_again: int = 0  # among those sought, records that the previous version had identified
    # Counted from the decisions, or else typed by the lead and None until filled in.
    not_retrieved: int | None
    assessed: int | None
    excluded: list[Tally]
    # The reports that typed counts have no box for.
    undecided: int = 0  # sought, and awaiting a vote
    in_conflict: int = 0
    awaiting_classification: int = 0  # these two were assessed
    ongoing: int = 0

    @property
    def databases(self) -> list[Tally]:
        return self.sources[: len(self.sources) - len(self.registers)]

    @property
    def identified(self) -> int:
        return total(self.sources)

    @property
    def removed(self) -> int:
        kinds = self.duplicates, self.ineligible_by_machine, self.removed_for_other_reasons
        return sum(kinds) + self.not_screened

    @property
    def screened(self) -> int:
        return self.identified - self.removed


@dataclass(frozen=True, kw_only=True)
class Flow(Column):
    """The column for databases and registers, and the rest of the diagram.

    In an update, the columns and the included studies and reports are the new ones.
    """

    other_methods: Column | None = None
    reports_included: int | None  # from both columns
    studies_included: int | None
    from_decisions: bool = False
    is_update: bool
    earlier_studies: int | None
    earlier_reports: int | None = None
    # Of the previous version's, those that are no longer included, or were found to be counted twice.
    studies_dropped: int = 0  # below 0 if a study has turned out to be several
    reports_dropped: int = 0
    unfinished: list[OpenPoint] = field(default_factory=list)  # work that no box shows

    @property
    def columns(self) -> list[Column]:
        return [self, self.other_methods] if self.other_methods else [self]

    @property
    def has_previous_version(self) -> bool:
        """Typed counts make one too, for a previous version that was done elsewhere."""
        return self.is_update or self.earlier_studies is not None or self.earlier_reports is not None

    @property
    def total_studies(self) -> int | None:
        return self._with_previous(self.studies_included, self.earlier_studies, self.studies_dropped)

    @property
    def total_reports(self) -> int | None:
        return self._with_previous(self.reports_included, self.earlier_reports, self.reports_dropped)

    @property
    def open_points(self) -> list[OpenPoint]:
        typed = [*_missing(self), *_wrong_sums(self), *_wrong_studies(self)]
        return [*self.unfinished, *_undecided(self), *(OpenPoint(text, Place.TYPED_COUNTS) for text in typed)]

    @property
    def problems(self) -> list[str]:
        return [point.text for point in self.open_points]

    def in_both_columns(self, name: str) -> int:
        """The sum of one of a column's numbers. A box that is not filled in adds nothing."""
        return sum(getattr(column, name) or 0 for column in self.columns)

    def _with_previous(self, new: int | None, earlier: int | None, dropped: int) -> int | None:
        if not self.has_previous_version:
            return new
        return None if new is None or earlier is None else earlier - dropped + new


def total(tallies: list[Tally]) -> int:
    return sum(tally["count"] for tally in tallies)


def _undecided(flow: Flow) -> Iterator[OpenPoint]:
    for name, text, place in (
        ("not_screened", "Records neither screened nor excluded by machine", Place.UNSCREENED),
        ("unsettled", "Records that await a vote or a ruling", Place.UNSETTLED),
        ("undecided", "Full texts that await a vote", Place.FULL_TEXTS),
        ("in_conflict", "Full texts in conflict", Place.FULL_TEXT_CONFLICTS),
    ):
        if count := flow.in_both_columns(name):
            yield OpenPoint(f"{text}: {count:,}.", place)


def _is_filled(flow: Flow) -> bool:
    boxes = [count for column in flow.columns for count in (column.not_retrieved, column.assessed)]
    return None not in [*boxes, flow.reports_included]


def _missing(flow: Flow) -> Iterator[str]:
    if not _is_filled(flow):
        yield "The full-text boxes are not all filled in."
    elif flow.studies_included is None:
        yield "The number of included studies is not filled in."
    if flow.has_previous_version and None in (flow.earlier_studies, flow.earlier_reports):
        yield "The previous version's studies and reports are not both filled in."


def _wrong_sums(flow: Flow) -> Iterator[str]:
    headings = ["Databases and registers: ", "Other methods: "] if flow.other_methods else [""]
    for heading, column in zip(headings, flow.columns, strict=True):
        yield from (heading + text for text in _wrong_in(column))
    assessed, excluded = flow.in_both_columns("assessed"), sum(total(c.excluded) for c in flow.columns)
    if _is_filled(flow):
        outcomes = {"excluded": excluded, "included": flow.reports_included or 0}
        outcomes |= _if_any("awaiting classification", flow.in_both_columns("awaiting_classification"))
        outcomes |= _if_any("ongoing", flow.in_both_columns("ongoing"))
        yield from _mismatch("assessed", assessed, outcomes)
    if flow.other_methods:  # one column's surplus could hide in the sum of both
        for heading, column in zip(headings, flow.columns, strict=True):
            if column.assessed is not None and (excluded := total(column.excluded)) > column.assessed:
                yield f"{heading}{excluded:,} were excluded, but only {column.assessed:,} were assessed."


def _wrong_in(column: Column) -> Iterator[str]:
    decided = column.excluded_by_people + column.excluded_by_machine + column.unsettled + column.sought
    yield from _mismatch("screened", column.screened, {"decided": decided - column.sought_again})
    if column.not_retrieved is not None and column.assessed is not None:
        retrieval = {"not retrieved": column.not_retrieved, "assessed": column.assessed}
        retrieval |= _if_any("awaiting a decision", column.undecided + column.in_conflict)
        yield from _mismatch("sought", column.sought, retrieval)


def _wrong_studies(flow: Flow) -> Iterator[str]:
    # An update's new reports may all be of studies that the previous version had.
    may_lack_studies = flow.has_previous_version and flow.earlier_studies != 0
    for whose, studies, reports, needs_a_study in (
        ("Included", flow.studies_included, flow.reports_included, not may_lack_studies),
        ("The previous version's", flow.earlier_studies, flow.earlier_reports, True),
    ):
        if studies is None or reports is None:
            continue
        if studies > reports:
            yield f"{whose} studies ({studies:,}) outnumber their reports ({reports:,})."
        elif reports and not studies and needs_a_study:
            yield f"{whose} studies and {whose.lower()} reports must both be 0, or neither."


def _if_any(part: str, count: int) -> dict[str, int]:
    return {part: count} if count else {}


def _mismatch(name: str, whole: int, parts: dict[str, int]) -> Iterator[str]:
    if sum(parts.values()) != whole:
        terms = " + ".join(f"{count:,} {part}" for part, count in parts.items())
        yield f"{terms} = {sum(parts.values()):,}, but {whole:,} were {name}."
