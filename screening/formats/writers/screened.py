"""A citation with the work done on it, as exports take it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..record import Record


@dataclass(frozen=True)
class Screened:
    record: Record
    # The citation's number in Winnow.
    id: int | None = None
    # Its status: relevant, maybe, irrelevant, conflict, or any word for none yet.
    decision: str = ""
    # By reviewer.
    decisions: Mapping[str, str] = field(default_factory=dict)
    notes: Mapping[str, str] = field(default_factory=dict)
    reasons: Sequence[str] = ()
    tags: Sequence[str] = ()
    probability: float | None = None
    # A value for each of the layout's further columns.
    extra: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Layout:
    """Which work an export shows. Blinding leaves out other reviewers, and the status."""

    reviewers: Sequence[str] = ()
    with_status: bool = True
    extra: Sequence[str] = ()

    def work(self, citation: Screened) -> dict[str, object]:
        """By column, in order."""
        return {
            **({"decision": citation.decision} if self.with_status else {}),
            **{f"decision: {name}": citation.decisions.get(name, "") for name in self.reviewers},
            "reasons": list(citation.reasons),
            "tags": list(citation.tags),
            **{f"notes: {name}": citation.notes.get(name, "") for name in self.reviewers},
            "probability": citation.probability,
            **{column: citation.extra.get(column) for column in self.extra},
        }
