"""The version of the review that a methods text is about. In an update, its records are the update's own."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

import numpy as np
from django.db.models import QuerySet

from screening.models.assistant import Confirmation, Setup
from screening.models.events import Event
from screening.models.lookups import Seed
from screening.models.projects import Membership, Project
from screening.models.searches import Round
from screening.models.updates import Outcome
from screening.queries.citations.model_answers import settling
from screening.queries.columns import ids_of
from screening.queries.deciding.history import by_people
from screening.queries.finishing.first_decisions import FirstDecisions, first_decisions
from screening.queries.finishing.identification import Identification
from screening.queries.finishing.methods.work import Work
from screening.queries.finishing.report import Report
from screening.queries.lookups.seeds import by_search
from screening.queries.pool import Citations
from screening.rules.consensus import Status
from screening.rules.full_text_words import SET_ASIDE
from screening.rules.prisma import Flow
from screening.stages import ABSTRACTS, FULL_TEXTS


@dataclass(frozen=True)
class Review:
    lead: Membership
    report: Report

    @property
    def project(self) -> Project:
        return self.lead.project

    @property
    def flow(self) -> Flow:
        return self.report.flow

    @property
    def identification(self) -> Identification:
        return self.report.identification

    @property
    def round(self) -> Round:
        return self.identification.round

    @cached_property
    def seeds(self) -> dict[int, list[Seed]]:
        """Of this version's citation searches, by the search's id."""
        current = {count.search.pk for count in self.identification.current}
        return {pk: seeds for pk, seeds in by_search(self.project).items() if pk in current}

    @cached_property
    def events(self) -> QuerySet[Event]:
        """This version's part of the paper trail."""
        events = self.project.events.order_by("pk")
        return events.filter(created_at__gte=self.round.started_at) if self.round.is_update else events

    def includes(self, time: datetime) -> bool:
        return not self.round.is_update or time >= self.round.started_at

    @cached_property
    def left_undecided(self) -> list[int]:
        """By the previous version, so that this one has to screen them."""
        outcomes = self.identification.previous_outcomes
        return [pk for pk, outcome in outcomes.items() if outcome == Outcome.UNDECIDED]

    @cached_property
    def _is_own(self) -> np.ndarray:
        found = self.identification
        return (found.rounds == self.round.number) | np.isin(found.pool.ids, self.left_undecided)

    @cached_property
    def own(self) -> Citations:
        """The citations that are this version's to screen."""
        return self.identification.pool.where(self._is_own)

    @cached_property
    def earlier(self) -> Citations:
        return self.identification.pool.where(~self._is_own)

    @cached_property
    def records(self) -> set[int]:
        """The ids of `own`."""
        return set(self.own.ids.tolist())

    @cached_property
    def setups(self) -> list[Setup]:
        """Of a language model, which answered on any of this version's records. Oldest first."""
        setups = self.project.setups.order_by("pk")
        return [
            each for each in setups if np.isin(ids_of(each.answers.all(), "citation"), self.own.ids).any()
        ]

    @cached_property
    def settled_by_model(self) -> list[Confirmation]:
        return [vote for vote in settling(self.project) if vote.citation_id in self.records]

    def count(self, *statuses: Status) -> int:
        return int(self.own.having(*statuses).sum())

    @cached_property
    def abstracts(self) -> Work:
        return Work(ABSTRACTS, self.lead, self.own.ids, by_people(ABSTRACTS, self.project))

    @cached_property
    def first_decisions(self) -> FirstDecisions:
        return first_decisions(self.project, self.identification.pool, self.abstracts.acts)

    @cached_property
    def full_texts(self) -> Work:
        """Work on a report that is no longer sought, or has been set aside with a state, counts nowhere."""
        set_aside = [pk for box in SET_ASIDE for pk in self.report.ids(box)]
        sought = np.array(self.report.ids("sought"), np.int64)
        eligible = sought[~np.isin(sought, set_aside)]
        return Work(FULL_TEXTS, self.lead, eligible, by_people(FULL_TEXTS, self.project))
