"""Where each citation stands now, beside what the previous version had made of it."""

from functools import cached_property

from screening.models.full_texts import FullTextState, sought
from screening.models.projects import Project
from screening.models.updates import Outcome
from screening.queries.columns import ids_by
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
        self.pool = found.pool
        self.earlier = found.pool.where(found.rounds < found.round.number)  # the citations of earlier rounds
        self.previous_outcomes = found.previous_outcomes
        groups = ids_by(project.full_texts.filter(sought(project)), "state", "status")
        self._full_texts: dict[int, str] = {}
        for (state, status), ids in groups.items():
            self._full_texts |= dict.fromkeys(
                ids.tolist(), status if state == FullTextState.TO_ASSESS else state
            )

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
        return pk in self._relevant_earlier

    @cached_property
    def _relevant_earlier(self) -> set[int]:
        return set(self.earlier.ids[self.earlier.having(Status.RELEVANT)].tolist())

    @cached_property
    def sought_again(self) -> list[int]:
        """The previous version's records whose reports this version has taken up."""
        return list(filter(self._is_taken_up, self.earlier.among([*self._full_texts]).ids.tolist()))

    def _is_taken_up(self, pk: int) -> bool:
        then = self.previous_outcomes.get(pk)  # None if it was excluded on its title and abstract
        if then in (Outcome.INCLUDED, Outcome.SOUGHT):  # the previous version's totals cover these
            return False
        return self.full_text(pk) != _FULL_TEXT_THEN.get(then)
