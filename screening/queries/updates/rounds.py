"""What a review has come to, which an update records as its previous version."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from operator import countOf
from typing import NamedTuple

from screening.models.decisions import Origin
from screening.models.full_texts import FullTextState, sought
from screening.models.imports import Import, ImportState
from screening.models.projects import Project
from screening.models.report import FullText
from screening.models.searches import Round
from screening.models.updates import Outcome
from screening.queries.columns import ids_by
from screening.queries.duplicates.clusters import merged_into
from screening.queries.finishing.identification import identification
from screening.queries.finishing.report import full_text
from screening.queries.finishing.unstarted_update import late_imports, unstarted_update
from screening.queries.full_text.studies import linked_groups
from screening.rules.consensus import Status

_NOT_EXCLUDED = [status for status in Status if status not in (Status.IRRELEVANT, Status.MACHINE_EXCLUDED)]
_ASSESSED: dict[str, Outcome] = {Status.RELEVANT: Outcome.INCLUDED, Status.IRRELEVANT: Outcome.EXCLUDED}


class Totals(NamedTuple):
    """What is included, over all rounds. None is not known."""

    studies: int | None
    reports: int | None
    is_counted: bool  # from full-text decisions alone


@dataclass(frozen=True)
class Version:
    outcomes: dict[int, Outcome]  # for each citation that is not excluded on its title and abstract
    totals: Totals
    # Where none of this round's reports has been assessed here: those reports, and the totals as typed.
    untouched: list[int]
    typed: Totals
    is_stage_used: bool

    def count(self, outcome: Outcome) -> int:
        return countOf(self.outcomes.values(), outcome)

    def assessed(self, elsewhere: bool | None) -> "Version":
        """Unless told, a team that never assessed a full text here is taken to have done that elsewhere."""
        if elsewhere is None:
            elsewhere = not self.is_stage_used
        if not (self.untouched and elsewhere):
            return replace(self, untouched=[])
        outcomes = self.outcomes | dict.fromkeys(self.untouched, Outcome.SOUGHT)
        return replace(self, outcomes=outcomes, totals=self.typed)


def version(project: Project, without: Collection[int] = ()) -> Version:
    """The review as it stands, less the citations that only the imports with these ids brought."""
    found, typed = identification(project), full_text(project)
    outcomes, begun = _outcomes(project, _only_from(project, without))
    before = found.previous_outcomes
    waiting, included = (
        {pk for pk, outcome in outcomes.items() if outcome == wanted}
        for wanted in (Outcome.UNASSESSED, Outcome.INCLUDED)
    )
    untouched = (
        [] if any(outcomes[pk] != before.get(pk) or pk in waiting for pk in begun) else sorted(waiting)
    )

    studies = linked_groups(project, included)
    if unstarted_update(project):  # what is typed as the previous version is this one
        as_typed = Totals(typed.earlier_studies, typed.earlier_reports, False)
        typed = FullText()
    else:
        as_typed = _plus(totals_before(found.round, typed), typed.studies_included, typed.reports_included)
    if (earlier := totals_before(found.round, typed)).is_counted:
        totals = Totals(len(studies), len(included), True)
    else:
        old = {pk for pk, outcome in before.items() if outcome in (Outcome.INCLUDED, Outcome.SOUGHT)}
        totals = _plus(earlier, sum(not study & old for study in studies), len(included - old))
    return Version(outcomes, totals, untouched, as_typed, is_stage_used=bool(begun))


def likely_of_update(project: Project) -> list[Import]:
    """The imports to propose for an update that starts now: as a rule, those since the last decision."""
    if unstarted := unstarted_update(project):
        return unstarted
    latest = project.decisions.exclude(origin=Origin.IMPORTED).order_by("created_at").last()
    since = [each for each in late_imports(project) if latest and each.created_at > latest.created_at]
    # A review often ends with a citation search that adds nothing.
    return [each for each in since if each.added or not (each.search and each.search.is_other_method)]


def _only_from(project: Project, import_ids: Collection[int]) -> set[int]:
    others = project.imports.filter(state=ImportState.DONE).exclude(pk__in=import_ids)
    shared = merged_into(list(others.values_list("pk", flat=True)))
    theirs = project.citations.filter(batch__in=import_ids).exclude(pk__in=shared)
    return set(theirs.values_list("pk", flat=True))


def _outcomes(project: Project, left_out: set[int]) -> tuple[dict[int, Outcome], set[int]]:
    """Also returns the reports that have a decision or a state."""
    pool = project.citations.in_pool()
    found: dict[int, Outcome] = {}
    for (status,), ids in ids_by(pool.filter(status__in=_NOT_EXCLUDED), "status").items():
        found |= dict.fromkeys(
            ids.tolist(), Outcome.SOUGHT if status == Status.RELEVANT else Outcome.UNDECIDED
        )
    begun: set[int] = set()
    for (state, status), ids in ids_by(project.full_texts.filter(sought(project)), "state", "status").items():
        is_set_aside = state != FullTextState.TO_ASSESS
        outcome = Outcome(state) if is_set_aside else _ASSESSED.get(status, Outcome.UNASSESSED)
        found |= dict.fromkeys(ids.tolist(), outcome)
        if is_set_aside or status != Status.UNSCREENED:
            begun.update(ids.tolist())
    for pk in left_out:
        found.pop(pk, None)
    return found, begun - left_out


def totals_before(round_: Round, typed: FullText) -> Totals:
    """What is typed on the report outranks what was recorded. In round 1, it was done outside Winnow."""
    studies, reports = typed.earlier_studies, typed.earlier_reports
    is_typed = studies is not None or reports is not None
    if not (round_.is_update or is_typed):
        return Totals(0, 0, True)
    return Totals(
        round_.previous_studies if studies is None else studies,
        round_.previous_reports if reports is None else reports,
        round_.previous_counted and not is_typed,
    )


def _plus(earlier: Totals, studies: int | None, reports: int | None) -> Totals:
    return Totals(_sum(earlier.studies, studies), _sum(earlier.reports, reports), False)


def _sum(first: int | None, second: int | None) -> int | None:
    return None if first is None or second is None else first + second
