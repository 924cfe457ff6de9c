"""The stages of a review. `actions.deciding` and `queries.deciding` work on whichever they are given.

Each stage has tables of its own, so no count of one stage's decisions can include another's.
"""

from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter

from django.db.models import Exists, OuterRef, Q, QuerySet

from screening.models.assignments import QUEUED, Assignment, BaseAssignment
from screening.models.assistant import Confirmation
from screening.models.citations import Citation, StageStatus, pooled
from screening.models.decisions import BaseDecision, Decision
from screening.models.full_texts import FullTextAssignment, FullTextDecision, FullTextStatus, to_assess
from screening.models.projects import Project
from screening.rules.consensus import Label


@dataclass(frozen=True, eq=False)
class Stage:
    noun: str  # one of what it screens, as the paper trail says it
    decision_noun: str
    statuses: type[StageStatus]
    decisions: type[BaseDecision]
    assignments: type[BaseAssignment]
    eligible: Callable[[Project | None], Q]  # a filter on `statuses`
    votes_needed: Callable[[Project], int]
    labels: tuple[Label, ...]
    exclusion_needs_reason: bool  # and then two different reasons are a conflict

    # These name functions by dotted path, since they belong to features that are built on the engine.
    # (member, their current assignments, ids to pass over, count) -> unsaved assignments from the pool
    choose: str
    # (stage, project, each citation's status by its id), each called under the lock once those are stored
    after_change: tuple[str, ...]
    # (project, clusters), each called under the lock once a merge or an unmerge has moved the votes
    after_merge: tuple[str, ...] = ()
    confirmations: type[Confirmation] | None = None  # by which a language model gives the second vote

    def pool(self) -> QuerySet[StageStatus]:
        """The eligible citations of every project."""
        return self.statuses.objects.filter(self.eligible(None))

    def whole_pool(self, project: Project) -> QuerySet[StageStatus]:
        """For a query that reads most of them."""
        return self.statuses.objects.filter(self.eligible(project), project=project)

    def queued(self) -> QuerySet[BaseAssignment]:
        """The assignments that wait for their member, on eligible citations."""
        eligible = self.pool().filter(pk=OuterRef("citation"))
        return self.assignments.objects.filter(Exists(eligible), kind__in=QUEUED)


ABSTRACTS = Stage(
    noun="citation",
    decision_noun="decision",
    statuses=Citation,
    decisions=Decision,
    assignments=Assignment,
    eligible=lambda project: pooled(),
    votes_needed=attrgetter("reviewers_per_citation"),
    labels=tuple(Label),
    exclusion_needs_reason=False,
    choose="screening.actions.abstracts.choosing.choose",
    after_change=(
        "screening.actions.ranking.retraining.after_decisions",
        "screening.actions.duplicates.carried_decisions.after_decisions",
        "screening.actions.full_text.seeking.after_decisions",
        "screening.actions.importing.demo.after_decisions",
        "screening.actions.assistant.voting.after_decisions",  # last, since it may change the statuses
    ),
    confirmations=Confirmation,
)

FULL_TEXTS = Stage(
    noun="full text",
    decision_noun="full-text decision",
    statuses=FullTextStatus,
    decisions=FullTextDecision,
    assignments=FullTextAssignment,
    eligible=to_assess,
    votes_needed=attrgetter("reviewers_per_full_text"),
    labels=(Label.RELEVANT, Label.IRRELEVANT),
    exclusion_needs_reason=True,
    choose="screening.actions.full_text.choosing.choose",
    after_change=(
        "screening.actions.duplicates.carried_decisions.after_decisions",
        "screening.actions.full_text.carried_states.after_decisions",
        "screening.actions.ranking.retraining.after_full_texts",
    ),
    after_merge=(
        "screening.actions.full_text.carried_states.after_merge",
        "screening.actions.full_text.articles.after_merge",
    ),
)

STAGES = (ABSTRACTS, FULL_TEXTS)
