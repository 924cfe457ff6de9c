"""The review as its steps, from the protocol to the report. It only counts, so it is quick at any size."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from django.db.models import Count

from screening import access
from screening.models.assignments import AssignmentKind
from screening.models.full_texts import sought
from screening.models.imports import ImportState
from screening.models.projects import Membership
from screening.queries.abstracts import second_looks
from screening.queries.duplicates.clusters import merged
from screening.queries.full_text.missing import missing
from screening.queries.team.progress import Progress, progress
from screening.queries.team.to_do import Kind, ToDo, assessed_elsewhere, to_do
from screening.rules import full_text_words
from screening.rules.consensus import NEEDING_A_VOTE, Status
from screening.stages import ABSTRACTS, FULL_TEXTS


class State(StrEnum):
    NOT_STARTED = "not_started"
    UNDER_WAY = "under_way"
    DONE = "done"

    @property
    def wording(self) -> str:
        return self.replace("_", " ").capitalize()


@dataclass(frozen=True)
class Figure:
    count: int
    wording: str
    page: str  # the route that lists them, with any query; empty if the member has none
    status: str = ""  # if that is what they share


@dataclass(frozen=True)
class PipelineStep:
    name: str
    state: State
    figures: list[Figure] = field(default_factory=list)

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").capitalize()


# In the order shown.
_STATUSES = {
    Status.RELEVANT: "relevant",
    Status.IRRELEVANT: "irrelevant",
    Status.MACHINE_EXCLUDED: "excluded by machine",
    Status.MAYBE: "maybe",
    Status.CONFLICT: "in conflict",
    Status.AWAITING_VOTE: "awaiting a vote",
    Status.UNSCREENED: "unscreened",
}


class Pipeline:
    """As one member may see it. Each count is made when it is first needed."""

    def __init__(self, member: Membership) -> None:
        self.member, self.project = member, member.project
        self.sees_others = access.sees_others(member)

    @cached_property
    def to_do(self) -> list[ToDo]:
        return to_do(self.member)

    @cached_property
    def abstracts(self) -> Progress:
        return progress(self.member)

    @cached_property
    def full_texts(self) -> Counter[str]:
        """Those that are sought, by their status's word. Does not check blinding."""
        groups = (
            self.project.full_texts.filter(sought(self.project))
            .values_list("status", "state")
            .annotate(Count("pk"))
        )
        counts = Counter[str]()
        for status, state, count in groups:
            counts[full_text_words.status_word(status, state)] += count
        return counts

    @property
    def sought(self) -> int:
        return self.full_texts.total()

    @property
    def to_assess(self) -> int:
        """Progress leaves out the full texts that are set aside."""
        return self.sought - sum(self.full_texts[word] for word in full_text_words.SET_ASIDE)

    @property
    def full_texts_screened(self) -> int:
        return self.to_assess - sum(self.full_texts[status] for status in NEEDING_A_VOTE)

    @cached_property
    def assessed_elsewhere(self) -> bool:
        return assessed_elsewhere(self.project)

    @cached_property
    def is_importing(self) -> bool:
        """Not while an import waits for the lead, or for PubMed to come back."""
        imports = self.project.imports.filter(error="").only("project", "state", "undoing", "next_encoding")
        return any(each.is_under_way for each in imports)

    @cached_property
    def awaits_second_look(self) -> bool:
        project = self.project
        return project.takes_second_look and bool(
            second_looks.due(project) or second_looks.is_being_listed(project)
        )

    @cached_property
    def abstracts_are_done(self) -> bool:
        """A blind member is not told of conflicts and maybes."""
        if not self.abstracts.citations or self.abstracts.remaining or self.awaits_second_look:
            return False
        seen = self.abstracts.by_status or {}
        checks = ABSTRACTS.queued().filter(project=self.project, kind=AssignmentKind.MACHINE_CHECK)
        return not (seen.get(Status.CONFLICT) or seen.get(Status.MAYBE) or checks.exists())

    @property
    def full_texts_are_open(self) -> bool:
        conflicts = self.sees_others and self.full_texts[Status.CONFLICT]
        return bool(conflicts or self.full_texts_screened < self.to_assess) and not self.assessed_elsewhere

    @property
    def is_done(self) -> bool:
        return self.abstracts_are_done and not self.full_texts_are_open

    def waiting(self, kind: Kind) -> int:
        return sum(each.count for each in self.to_do if each.kind == kind)

    @cached_property
    def steps(self) -> list[PipelineStep]:
        """A reviewer has only those in which they take part."""
        if self.member.is_lead:
            first = [self._protocol(), self._searches(), self._duplicates()]
            last = [self._included(), PipelineStep("report", _state(self.is_done, is_done=False))]
        else:
            first, last = [self._protocol()], [self._included()] if self.sees_others else []
        return [*first, self._abstracts(), self._full_texts(), *last]

    def _protocol(self) -> PipelineStep:
        criteria, reasons = len(self.project.criteria), self.project.reasons.filter(retired=False).count()
        page = "protocol" if self.member.is_lead else ""
        figures = [
            Figure(criteria, "criterion" if criteria == 1 else "criteria", page),
            _counted(reasons, "exclusion reason", "exclusion reasons", page),
        ]
        has_begun = bool(reasons or self.project.description)
        return PipelineStep("protocol", _state(has_begun, is_done=bool(criteria)), _some(figures))

    def _searches(self) -> PipelineStep:
        imports = Counter(self.project.imports.values_list("state", flat=True))
        unmapped, citations = imports[ImportState.NEEDS_MAPPING], self.project.citation_count
        figures = [
            _counted(imports[ImportState.DONE], "import", "imports", "imports"),
            Figure(imports[ImportState.FAILED], "failed", "imports"),
            Figure(unmapped, "with columns to name", "imports"),
        ]
        is_open = bool(unmapped or self.is_importing)
        return PipelineStep("searches", _state(is_open, is_done=citations and not is_open), _some(figures))

    def _duplicates(self) -> PipelineStep:
        doubtful, citations = self.waiting(Kind.DUPLICATES), self.project.citation_count
        figures = [
            Figure(
                merged(self.project).filter(project=self.project).count(), "merged", "duplicates?show=merged"
            ),
            Figure(doubtful, "to check", "duplicates"),
        ]
        return PipelineStep(
            "duplicates", _state(doubtful, is_done=citations and not doubtful), _some(figures)
        )

    def _abstracts(self) -> PipelineStep:
        done = self.abstracts
        figures = [_counted(done.citations, "citation", "citations", "citations")]
        if done.by_status:
            figures += [
                Figure(done.by_status[status], wording, f"citations?status={status}", status)
                for status, wording in _STATUSES.items()
            ]
        figures.append(Figure(done.mine, "screened by you", "citations?mine=any"))
        has_begun = done.screened or done.mine or self.project.decisions.standing().exists()
        return PipelineStep("abstracts", _state(has_begun, is_done=self.abstracts_are_done), _some(figures))

    def _full_texts(self) -> PipelineStep:
        figures = [Figure(self.sought, "sought", "full_texts")]
        if self.sought and not self.assessed_elsewhere:
            figures += self._outcomes() if self.sees_others else self._own_votes()
            figures += [
                Figure(self.full_texts[word], word.replace("_", " "), f"full_texts?status={word}")
                for word in full_text_words.SET_ASIDE
            ]
            figures.append(Figure(missing(self.project).count(), "without a PDF", "missing_full_texts"))
        return PipelineStep("full_texts", _state(self.sought, is_done=self.is_done), _some(figures))

    def _outcomes(self) -> list[Figure]:
        """But for the included, which are the next step."""
        wordings = {"excluded": "excluded"} | {s: _STATUSES[s] for s in _STATUSES if s in self.full_texts}
        return [
            Figure(self.full_texts[word], wording, f"full_texts?status={word}", word)
            for word, wording in wordings.items()
        ]

    def _own_votes(self) -> list[Figure]:
        sought_ids = self.project.full_texts.filter(sought(self.project)).values("pk")
        votes = FULL_TEXTS.decisions.objects.votes().filter(member=self.member, citation__in=sought_ids)
        counts = dict(votes.values_list("label").annotate(Count("pk")))
        return [
            Figure(counts.get(label, 0), f"{word}d by you", f"full_texts?mine={word}")
            for label, word in full_text_words.LABEL_WORDS.items()
        ]

    def _included(self) -> PipelineStep:
        count = self.full_texts["included"]
        figure = Figure(
            count, "report" if count == 1 else "reports", "full_texts?status=included", "included"
        )
        return PipelineStep("included", _state(count, is_done=self.is_done), _some([figure]))


def _state(has_begun: object, *, is_done: object) -> State:
    return State.DONE if is_done else State.UNDER_WAY if has_begun else State.NOT_STARTED


def _counted(count: int, one: str, several: str, page: str) -> Figure:
    return Figure(count, one if count == 1 else several, page)


def _some(figures: list[Figure]) -> list[Figure]:
    return [figure for figure in figures if figure.count]
