"""Which state a primary's full text has, given those that were set on it and on its copies.

A state must not hide a report that was assessed or found under another citation. `own_state` keeps what a
merge replaced, for the unmerge.
"""

from django.db.models import Q

from screening.actions import events
from screening.actions.deciding import changes
from screening.models.citations import Citation
from screening.models.full_texts import FullTextDecision, FullTextFile, FullTextState, FullTextStatus
from screening.models.projects import Project
from screening.queries.duplicates.clusters import Cluster, among, clusters, in_a_cluster
from screening.queries.duplicates.work import still_counts
from screening.rules.chunks import chunks
from screening.stages import FULL_TEXTS, Stage

# Each leaves a report a better chance of being included than the next.
PRECEDENCE = [FullTextState.AWAITING_CLASSIFICATION, FullTextState.ONGOING, FullTextState.NOT_RETRIEVED]


def after_decisions(stage: Stage, project: Project, statuses: dict[int, str]) -> None:
    """A vote or its undo can change which citation of a cluster was assessed."""
    if merged := Citation.objects.filter(in_a_cluster(), pk__in=statuses).values_list("pk", flat=True):
        after_merge(project, clusters(list(merged)))


def after_merge(project: Project, merged: list[Cluster]) -> None:
    """Needs the project's lock."""
    unusual = project.full_texts.filter(~Q(state=FullTextState.TO_ASSESS) | ~Q(own_state=""))
    marked: set[int] = set()
    for chunk in chunks(citation.pk for cluster in merged for citation in cluster):
        marked.update(unusual.filter(pk__in=among(chunk)).values_list("pk", flat=True))
    for cluster in merged:
        if any(citation.pk in marked for citation in cluster):
            _carry(project, cluster)


def _carry(project: Project, cluster: Cluster) -> None:
    primary, *copies = cluster
    row, is_new = project.full_texts.get_or_create(citation=primary)
    if is_new:
        changes.follow_up(FULL_TEXTS, project, [primary.pk])
        row.refresh_from_db()
    heard = [row]
    rows = project.full_texts.in_bulk([copy.pk for copy in copies])
    for copy in copies:
        if theirs := rows.get(copy.pk):
            _show(theirs, _own(theirs))
            since = max(filter(None, [copy.merged_at, theirs.marked_at]), default=None)
            is_overruled = row.marked_at and since and row.marked_at > since
            if still_counts(copy, theirs.marked_at) and not is_overruled:
                heard.append(theirs)
    if _show(row, state := _most_inclusive(heard)):
        wording = FullTextState(state).label.lower()
        events.record(project, None, "full text marked", citation=primary, state=wording, by="a merge")


def _most_inclusive(rows: list[FullTextStatus]) -> str:
    states = set(map(_own, rows))
    unmarked = [row.pk for row in rows if _own(row) == FullTextState.TO_ASSESS]
    if FullTextDecision.objects.standing().uncarried().filter(citation__in=unmarked).exists():
        return FullTextState.TO_ASSESS
    found = FullTextFile.objects.filter(citation__in=unmarked, is_supplement=False)
    if any(file.is_readable for file in found):
        states.discard(FullTextState.NOT_RETRIEVED)
    return next((state for state in PRECEDENCE if state in states), FullTextState.TO_ASSESS)


def _own(row: FullTextStatus) -> str:
    return row.own_state or row.state


def _show(row: FullTextStatus, state: str) -> bool:
    """Returns whether anything changed."""
    if row.state == state:
        return False
    row.state, row.own_state = state, "" if state == _own(row) else _own(row)
    row.save(update_fields=["state", "own_state"])
    return True
