"""The counts of a PRISMA 2020 flow diagram (Page et al., BMJ 2021;372:n71), and the sums that must hold."""

from dataclasses import dataclass
from typing import TypedDict


class Tally(TypedDict):
    name: str
    count: int


@dataclass(frozen=True)
class Flow:
    sources: list[Tally]
    duplicates: int
    not_screened: int
    excluded_by_people: int
    excluded_by_machine: int
    unsettled: int
    sought: int
    is_update: bool
    # Counted from the decisions, or else typed by the lead and None until filled in.
    not_retrieved: int | None
    assessed: int | None
    excluded: list[Tally]
    reports_included: int | None
    studies_included: int | None
    earlier_studies: int | None  # always typed
    from_decisions: bool = False
    # The reports that typed counts have no box for.
    sought_again: int = 0  # among those sought, records that came from an earlier review
    undecided: int = 0  # sought, and awaiting a vote
    in_conflict: int = 0
    awaiting_classification: int = 0  # these two were assessed
    ongoing: int = 0

    @property
    def identified(self) -> int:
        return total(self.sources)

    @property
    def screened(self) -> int:
        return self.identified - self.duplicates - self.not_screened

    @property
    def problems(self) -> list[str]:
        """Why the diagram is not ready to publish."""
        problems = []
        if self.not_screened:
            problems.append(f"Records neither screened nor excluded by machine: {self.not_screened:,}.")
        if self.unsettled:
            problems.append(f"Records that await a vote or a ruling: {self.unsettled:,}.")
        decided = self.excluded_by_people + self.excluded_by_machine + self.unsettled + self.sought
        problems += _mismatch("screened", self.screened, {"decided": decided - self.sought_again})
        if self.undecided:
            problems.append(f"Full texts that await a vote: {self.undecided:,}.")
        if self.in_conflict:
            problems.append(f"Full texts in conflict: {self.in_conflict:,}.")
        if self.not_retrieved is None or self.assessed is None or self.reports_included is None:
            return [*problems, "The full-text boxes are not all filled in."]
        retrieval = {"not retrieved": self.not_retrieved, "assessed": self.assessed}
        retrieval |= _if_any({"awaiting a decision": self.undecided + self.in_conflict})
        problems += _mismatch("sought", self.sought, retrieval)
        eligibility = {"excluded": total(self.excluded), "included": self.reports_included}
        eligibility |= _if_any(
            {"awaiting classification": self.awaiting_classification, "ongoing": self.ongoing}
        )
        problems += _mismatch("assessed", self.assessed, eligibility)
        # A study can have several reports, and a report several studies, so only this much must hold.
        if self.studies_included is None:
            problems.append("The number of included studies is not filled in.")
        elif bool(self.studies_included) != bool(self.reports_included):
            problems.append("Included studies and included reports must both be 0, or neither.")
        return problems


def total(tallies: list[Tally]) -> int:
    return sum(tally["count"] for tally in tallies)


def _if_any(parts: dict[str, int]) -> dict[str, int]:
    return {part: count for part, count in parts.items() if count}


def _mismatch(name: str, whole: int, parts: dict[str, int]) -> list[str]:
    if sum(parts.values()) == whole:
        return []
    terms = " + ".join(f"{count:,} {part}" for part, count in parts.items())
    return [f"{terms} = {sum(parts.values()):,}, but {whole:,} were {name}."]
