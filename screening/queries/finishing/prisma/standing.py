"""Where each citation stands now, beside what the previous version had made of it."""

from functools import cached_property

from screening.models.full_texts import FullTextState, sought
from screening.models.projects import Project
from screening.models.updates import Outcome
from screening.queries.columns import plain_rows
from screening.queries.finishing.identification import identification
from screening.rules.consensus import NEEDING_A_VOTE, Status

UNSETTLED = (Status.AWAITING_VOTE, Status.MAYBE, Status.CONFLICT)
OPEN_FULL_TEXTS = (*NEEDING_A_VOTE, Status.CONFLICT)

_FULL_TEXT_THEN: dict[Outcome | None, str] = {
    Outcome.EXCLUDED: Status.IRRELEVANT,
    Outcome.NOT_RETRIEVED: FullTextState.NOT_RETRIEVED,
    Outcome.AWAITING_CLASSIFICATION: FullTextState.AWAITING_CLASSIFICATION,
    Outcome.ONGOING: FullTextState.ONGOING,
}


class Standing:
    def __init__(self, project: Project) -> None:
        self.identification = found = identification(project)
        self.project, self.round, self.searches = project, found.round, found.current
        # The citations of earlier rounds. One that was excluded on its title and abstract has None.
        self.earlier = {
            pk: found.previous_outcomes.get(pk)
            for pk, origin in found.origins.items()
            if origin.round < found.round.number
        }
        self._statuses = dict(plain_rows(project.citations.started(), "pk", "status"))
        rows = project.full_texts.filter(sought()).values_list("pk", "state", "status")
        self._full_texts = {
            pk: status if state == FullTextState.TO_ASSESS else state for pk, state, status in rows
        }

    def status(self, pk: int) -> str:
        return self._statuses.get(pk, Status.UNSCREENED)

    def full_text(self, pk: int) -> str:
        """Its state if it is set aside, and otherwise its status in the second stage."""
        return self._full_texts.get(pk, Status.UNSCREENED)

    def is_sought_here(self, pk: int) -> bool:
        """The previous version may have assessed a relevant one elsewhere."""
        return pk in self._full_texts

    def is_begun(self, pk: int) -> bool:
        """A PDF or an undone vote is no beginning."""
        return self.full_text(pk) != Status.UNSCREENED

    def is_still_included(self, pk: int) -> bool:
        """Of a report that the previous version included."""
        if self.is_sought_here(pk):
            return self.full_text(pk) == Status.RELEVANT
        return self.status(pk) == Status.RELEVANT

    @cached_property
    def sought_again(self) -> list[int]:
        """The previous version's records whose reports this version has taken up."""
        return [pk for pk in self._full_texts if pk in self.earlier and self._is_taken_up(pk)]

    def _is_taken_up(self, pk: int) -> bool:
        then = self.earlier[pk]
        if then in (Outcome.INCLUDED, Outcome.SOUGHT):  # the previous version's totals cover these
            return False
        return self.full_text(pk) != _FULL_TEXT_THEN.get(then)
