"""Work that is still open, and that would change the diagram though no box shows it."""

from collections.abc import Iterator

from screening.models.imports import ImportState
from screening.models.projects import Membership, Project
from screening.models.updates import INHERIT, Outcome
from screening.queries.abstracts import second_looks
from screening.queries.duplicates.clusters import doubtful_pairs
from screening.queries.finishing.machine import CheckState, check_report, is_working
from screening.queries.finishing.prisma.boxes import Diagram
from screening.queries.finishing.prisma.standing import OPEN_FULL_TEXTS, UNSETTLED, Standing
from screening.queries.finishing.unstarted_update import unstarted_update
from screening.queries.full_text.outcomes import NO_REASON
from screening.queries.full_text.suggested_links import open_among_included
from screening.rules.consensus import Status
from screening.rules.prisma import OpenPoint, Place
from screening.rules.prisma_boxes import OTHER, part_key
from screening.rules.wording import counted


def unfinished(lead: Membership, diagram: Diagram) -> list[OpenPoint]:
    project, standing = lead.project, diagram.standing
    points = list(_under_way(project))
    if not standing.searches:
        points.append(OpenPoint("This version of the review has no search yet.", Place.IMPORTS))
    if unstarted_update(project):
        text = "The previous version seems to be this project's own, so its studies are counted twice."
        points.append(OpenPoint(f"{text} Start an update with the later imports.", Place.UPDATE))
    unnamed = sum(not count.search.name for count in standing.searches)
    doubtful = doubtful_pairs(project).filter(distinct=False).count()
    counts = [
        ("Searches whose source is not named", unnamed, Place.SEARCHES),
        ("Possible duplicates that await a judgement", doubtful, Place.DUPLICATES),
        ("Exclusions that await a second look", second_looks.due(project), Place.SECOND_LOOK),
        *_of_previous_version(standing),
    ]
    if diagram.from_decisions:
        keys = [prefix + part_key("excluded", NO_REASON) for prefix in ("", OTHER)]
        no_reason = sum(len(diagram.boxes[key].ids) for key in keys if key in diagram.boxes)
        counts.append(("Excluded reports that have no reason", no_reason, Place.FULL_TEXTS))
        if links := open_among_included(lead):
            text = f"Some included studies may be counted twice. Judge {counted(links, 'suggested link')}."
            points.append(OpenPoint(text, Place.STUDIES))
    return points + [OpenPoint(f"{text}: {count:,}.", place) for text, count, place in counts if count]


def _under_way(project: Project) -> Iterator[OpenPoint]:
    imports = list(project.imports.only("project", "state", "undoing", "next_encoding", "reconciling"))
    if (
        any(each.is_under_way or each.reconciling for each in imports)
        or project.jobs.pending().filter(kind=INHERIT.name).exists()
    ):
        yield OpenPoint("An import is under way.", Place.IMPORTS)
    if any(each.state == ImportState.NEEDS_MAPPING for each in imports):
        yield OpenPoint("An import waits for you to match its columns.", Place.IMPORTS)
    if is_working(project):
        yield OpenPoint("An exclusion by machine, or its undo, is under way.", Place.MACHINE)
    if (check := check_report(project)) and check.state == CheckState.UNDER_WAY:
        yield OpenPoint("A double-check of the machine's exclusions is not finished.", Place.MACHINE)


def _of_previous_version(standing: Standing) -> list[tuple[str, int, Place]]:
    unscreened, unsettled = (
        int(standing.earlier.having(*each).sum()) for each in ([Status.UNSCREENED], UNSETTLED)
    )
    reopened = sum(
        then == Outcome.INCLUDED and standing.is_sought_here(pk) and standing.full_text(pk) in OPEN_FULL_TEXTS
        for pk, then in standing.previous_outcomes.items()
    )
    records = "Records of the previous version that"
    return [
        (f"{records} are not screened", unscreened, Place.UNSCREENED),
        (f"{records} await a vote or a ruling", unsettled, Place.UNSETTLED),
        ("Reports of the previous version that await a new decision", reopened, Place.FULL_TEXTS),
    ]
