"""The version of the review that a methods text is about. In an update, its records are the update's own."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from screening.models.projects import Membership, Project
from screening.models.searches import Round
from screening.models.updates import Outcome
from screening.queries.finishing.identification import Identification, identification
from screening.queries.finishing.methods.work import Work
from screening.queries.finishing.report import flow
from screening.rules.consensus import Status
from screening.rules.prisma import Flow
from screening.stages import ABSTRACTS, FULL_TEXTS


@dataclass(frozen=True)
class Review:
    lead: Membership

    @property
    def project(self) -> Project:
        return self.lead.project

    @cached_property
    def flow(self) -> Flow:
        return flow(self.lead)

    @cached_property
    def identification(self) -> Identification:
        return identification(self.project)

    @property
    def round(self) -> Round:
        return self.identification.round

    def includes(self, time: datetime) -> bool:
        return not self.round.is_update or time >= self.round.started_at

    @cached_property
    def statuses(self) -> dict[int, str]:
        """Of the whole pool."""
        return dict(self.project.citations.in_pool().values_list("pk", "status"))

    @cached_property
    def left_undecided(self) -> set[int]:
        """By the previous version, so that this one has to screen them."""
        outcomes = self.identification.previous_outcomes
        return {pk for pk, outcome in outcomes.items() if outcome == Outcome.UNDECIDED}

    @cached_property
    def records(self) -> set[int]:
        """The citations that are this version's to screen."""
        origins = self.identification.origins
        new = {pk for pk, origin in origins.items() if origin.round == self.round.number}
        return (new | self.left_undecided) & self.statuses.keys()

    @cached_property
    def earlier_records(self) -> set[int]:
        return self.statuses.keys() - self.records

    def having(self, status: Status) -> set[int]:
        return {pk for pk in self.records if self.statuses[pk] == status}

    @cached_property
    def abstracts(self) -> Work:
        return Work(ABSTRACTS, self.lead, self.records)

    @cached_property
    def full_texts(self) -> Work:
        """Work on a report that is no longer sought, or has been set aside with a state, counts nowhere."""
        eligible = set(FULL_TEXTS.pool().filter(project=self.project).values_list("pk", flat=True))
        outcomes = self.identification.previous_outcomes
        assessed_before = {pk for pk, outcome in outcomes.items() if outcome in _ASSESSED}
        return Work(FULL_TEXTS, self.lead, eligible - assessed_before)


_ASSESSED = (Outcome.INCLUDED, Outcome.EXCLUDED, Outcome.SOUGHT)
