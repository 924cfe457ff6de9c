"""The studies and reports of the previous version, the new ones, and their totals. None counts twice."""

from screening.models.report import FullText
from screening.models.updates import Outcome
from screening.queries.duplicates.clusters import clusters
from screening.queries.finishing.prisma.records import Box, together, typed_box
from screening.queries.finishing.prisma.standing import Standing
from screening.queries.full_text.studies import linked_groups
from screening.rules.consensus import Status

_RECORDED = "recorded when this update began"


class _Studies:
    """By today's links."""

    def __init__(self, standing: Standing, reports: list[int]) -> None:
        groups = linked_groups(standing.project, set(reports))
        self._first = {pk: min(group) for group in groups for pk in group}

    def key(self, pk: int) -> int:
        return self._first.get(pk, pk)

    def keys(self, reports: list[int]) -> set[int]:
        return set(map(self.key, reports))

    def box(self, reports: list[int]) -> Box:
        """Each study of these reports, once."""
        first = {self.key(pk): pk for pk in reversed(reports)}
        return Box(sorted(first.values()), of_studies=True)


def included_boxes(standing: Standing, sought: list[int] | None, typed: FullText) -> dict[str, Box]:
    """`sought` is None if the new reports were assessed elsewhere."""
    before, gone = _included_before(standing)
    kept = [pk for pk in before if standing.is_still_included(pk)]
    new = [pk for pk in sought or [] if standing.full_text(pk) == Status.RELEVANT]
    # A report that was assessed elsewhere is taken as included, so a link to it makes no new study.
    elsewhere = [
        pk
        for pk, then in standing.previous_outcomes.items()
        if then == Outcome.SOUGHT and standing.full_text(pk) != Status.IRRELEVANT
    ]
    studies = _Studies(standing, before + new + elsewhere)
    known = studies.keys(before + elsewhere)
    if sought is None:
        new_reports, new_studies = typed_box(typed.reports_included), typed_box(typed.studies_included)
    else:
        new_reports, new_studies = Box(new), studies.box([pk for pk in new if studies.key(pk) not in known])

    round_, alive = standing.round, studies.keys(kept + new)
    earlier_reports = _previous(Box(before + gone), typed.earlier_reports, round_.previous_reports)
    earlier_studies = _previous(studies.box(before), typed.earlier_studies, round_.previous_studies)
    kept_studies = studies.box([pk for pk in before if studies.key(pk) in alive])
    studies_dropped = studies.box([pk for pk in before if studies.key(pk) not in alive])
    if typed.earlier_studies is None and round_.previous_counted and earlier_reports.unlisted == 0:
        # Every report is known, so any difference comes from studies that were joined or parted since.
        studies_dropped = _with_unlisted(studies_dropped, earlier_studies)
    else:
        kept_studies = _with_unlisted(kept_studies, earlier_studies)
    return {
        "reports_included": new_reports,
        "studies_included": new_studies,
        "earlier_reports": earlier_reports,
        "earlier_studies": earlier_studies,
        "reports_dropped": Box(sorted({*before, *gone} - {*kept})),
        "studies_dropped": studies_dropped,
        "total_reports": together([_with_unlisted(Box(kept), earlier_reports), new_reports]),
        "total_studies": together([kept_studies, new_studies]),
    }


def _included_before(standing: Standing) -> tuple[list[int], list[int]]:
    """The previous version's included reports: those in the pool, and those merged away or undone since."""
    if not standing.round.is_update:
        return [], []
    rows = standing.round.previous_outcomes.filter(outcome=Outcome.INCLUDED)
    then = set(rows.values_list("citation", flat=True))
    before = sorted(pk for pk, outcome in standing.previous_outcomes.items() if outcome == Outcome.INCLUDED)
    gone = then - set(before)
    for primary, *copies in clusters(set(before) - then):  # the primary stands for one of its copies
        gone.discard(next((copy.pk for copy in copies if copy.pk in gone), primary.pk))
    return before, sorted(gone)


def _previous(listed: Box, typed: int | None, recorded: int | None) -> Box:
    """A typed number outranks the one that was recorded."""
    number = recorded if typed is None else typed
    why = _RECORDED if typed is None else typed_box(typed).why_unlisted
    return Box(listed.ids, None if number is None else number - len(listed.ids), why, listed.of_studies)


def _with_unlisted(box: Box, other: Box) -> Box:
    return Box(box.ids, other.unlisted, other.why_unlisted, box.of_studies)
