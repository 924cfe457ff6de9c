"""What a lead should know about how the stopping rules counted their project."""

from collections.abc import Iterator

from screening.models.projects import Project
from screening.queries.columns import microseconds
from screening.queries.finishing.sequence import SOUND_ORDERINGS, Sequence
from screening.queries.finishing.timeline import import_times, is_importing, orderings


def warnings(project: Project) -> Iterator[str]:
    """What a lead must see beside the advice."""
    if is_importing(project):
        yield "An import is under way. This advice does not cover its citations."
    if orderings(project)[-1].value not in SOUND_ORDERINGS:
        yield (
            "The present ordering can break the test's assumption, so its irrelevant citations are no "
            "evidence for stopping. Choose “Most likely relevant first” on the Ranking page."
        )


def notes(project: Project, screened: Sequence) -> list[str]:
    counts = [f"{case}: {count:,}. {meaning}" for count, case, meaning in _cases(screened) if count]
    return [*_scope(project, screened), *counts]


def _scope(project: Project, screened: Sequence) -> Iterator[str]:
    if screened.inherited:
        yield (
            f"Citations decided in the previous version: {screened.inherited:,}. These figures are about "
            "this update alone, so they leave those citations out."
        )
    times = screened.screened.at
    if update := screened.update:
        yield (
            f"Citations in the latest search: {update.citations:,}, with {update.found:,} found relevant. "
            "The figures include earlier searches, but the latest one must also meet the target by itself."
        )
    elif len(times) and any(microseconds(at) > times[0] for at in import_times(project).values()):
        yield "Recall is about all of this project's searches together, not the latest one alone."


def _cases(screened: Sequence) -> list[tuple[int, str, str]]:
    history, served = screened.history, screened.screened.served
    assert history.arrived is not None
    return [
        (
            screened.excluded_in_bulk,
            "Citations excluded in bulk",
            "Nothing shows that anyone read them, so they count as not screened.",
        ),
        (
            screened.kept_in_bulk,
            "Citations marked relevant or maybe in bulk",
            "Nothing shows that anyone read them, so these figures leave them out.",
        ),
        (
            history.unsettled,
            "Open citations that may be relevant (a maybe, a conflict or a missing vote)",
            "They count as screened, and as evidence against stopping. "
            "They do not count as found until the team agrees.",
        ),
        (
            screened.withheld,
            "Citations with a colleague's vote that is hidden until you have voted",
            "They count as not screened yet, whatever the vote says.",
        ),
        (
            len(screened.half_read) - screened.withheld,
            "Citations with one irrelevant vote that need another vote",
            "They count as not screened yet.",
        ),
        (
            int((~served).sum()),
            "Decisions that were imported, hand-picked, or made after an exclusion by machine",
            "They count as screened, but they say nothing about the unread citations.",
        ),
        (
            int((served & ~screened.screened.in_windows).sum()),
            "Irrelevant citations that were shown in an order other than most likely relevant or random",
            "The test cannot use them.",
        ),
        (
            int((history.arrived[history.screened :] > 0).sum()),
            "Unread citations that came late, or that Winnow could not show for a time (assigned, skipped, "
            "merged, excluded, or with a vote that was taken back)",
            "Decisions made without them say nothing about them.",
        ),
        (
            screened.own_by_machine,
            "Citations excluded by machine",
            "Nobody has read them, so they count as not screened here. The overview and the report count "
            "them as screened.",
        ),
    ]
