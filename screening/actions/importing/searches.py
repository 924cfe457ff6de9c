"""Keeping the search log: what is known of each search. `placing` says which imports belong to it."""

from datetime import timedelta
from typing import Any

from django.db.models import F
from django.utils import timezone

from screening import access
from screening.actions import events
from screening.actions.locking import locked
from screening.errors import Refused
from screening.formats.fields import one_line
from screening.models.imports import Import, ImportState
from screening.models.projects import Membership, Project
from screening.models.searches import MAX_SOURCE_LENGTH, Round, Search, SearchKind
from screening.models.updates import Outcome, PreviousOutcome
from screening.queries.importing.search_log import open_rounds
from screening.rules.sources import kind_of

EDITABLE = [
    "kind",
    "source",
    "platform",
    "searched_on",
    "strategy",
    "translation",
    "duplicates_removed",
    "removed_for_other_reasons",
    "round",
]


def open_round(project: Project) -> Round:
    """The current round, which the first search makes. Needs the project's lock."""
    return project.rounds.last() or project.rounds.create(number=1)


def log_search(lead: Membership, **values: Any) -> Search:
    """A search with no import, such as one that found nothing. `values` are among `EDITABLE`."""
    access.require_lead(lead)
    with locked(lead.project) as project:
        search = Search(project=project, round=open_round(project), by_hand=True)
        _set(search, values)
        if not search.name:
            raise Refused("Name the source that was searched.")
        search.save()
        events.record(project, lead.user, "search logged", source=str(search))
    return search


def edit_search(lead: Membership, search: Search, **values: Any) -> None:
    access.require_lead(lead)
    with locked(lead.project) as project:
        search.refresh_from_db()
        old = _wording(search)
        _set(search, values)
        search.save()
        keep_rounds_apart(project)
        for name, new in _wording(search).items():
            if new != old[name]:
                details = {"source": str(search), "field": name, "old": old[name], "new": new}
                events.record(project, lead.user, "search changed", **details)  # type: ignore[arg-type]


def remove_search(lead: Membership, search: Search) -> None:
    """One that was logged by hand. Any other leaves the report when its imports are undone."""
    access.require_lead(lead)
    with locked(lead.project) as project:
        if search.imports.exclude(state__in=[ImportState.FAILED, ImportState.UNDONE]).exists():
            raise Refused("This search has imports. Undo them, or move them to another search.")
        if project.searches.filter(pk=search.pk, by_hand=True).update(by_hand=False):
            events.record(project, lead.user, "search removed", source=str(search))
        drop_empty(project)


def name_source(lead: Membership, import_: Import, source: str) -> None:
    """Name the source of the import's search. What was inherited has only a name of its own."""
    access.require_lead(lead)
    with locked(lead.project) as project:
        import_.refresh_from_db()
        old, new = import_.source, label(source, MAX_SOURCE_LENGTH)
        if import_.search:
            set_source(import_.search, new)
            import_.search.save()
        elif new:
            import_.change(file_name=new)
        if import_.source != old:
            events.record(project, lead.user, "source named", file=import_.file_name, old=old, new=new)


def set_source(search: Search, source: str) -> None:
    """The kind follows the name, unless a lead has chosen another."""
    if search.kind == kind_of(search.source):
        search.kind = SearchKind(kind_of(source))
    search.source = label(source, MAX_SOURCE_LENGTH)


def check_move(imports: list[Import], old: Round, new: Round) -> None:
    """Refuses a move between rounds that would count a report in both."""
    if new not in open_rounds(old.project):
        raise Refused(
            "That version of the review was inherited from another project, so you cannot add a search to it."
        )
    crossed = PreviousOutcome.objects.filter(round__number__gt=old.number, round__number__lte=new.number)
    if crossed.filter(citation__batch__in=imports).exclude(outcome=Outcome.UNDECIDED).exists():
        raise Refused(
            "The previous version sought reports that came from here, so this cannot move to the update. "
            "Undo the update, and tick these imports when you start it again."
        )


def keep_rounds_apart(project: Project) -> None:
    """No import replaces one of another round, as it might after a move."""
    within = project.imports.filter(replaced_by__search__round=F("search__round"))
    project.imports.filter(replaced_by__isnull=False).exclude(pk__in=within).update(replaced_by=None)


def drop_empty(project: Project) -> None:
    project.searches.filter(by_hand=False, imports=None).delete()


def label(text: str, longest: int) -> str:
    return "".join(filter(str.isprintable, one_line(text)))[:longest]


def _set(search: Search, values: dict[str, Any]) -> None:
    if (round_ := values.get("round", search.round)) != search.round:
        check_move(list(search.imports.all()) if search.pk else [], search.round, round_)
    # It may be tomorrow already where the lead is.
    if (day := values.get("searched_on")) and day > timezone.localdate() + timedelta(days=1):
        raise Refused("The date of a search cannot be in the future.")
    chosen_kind = values.get("kind", search.kind) != search.kind
    set_source(search, values.get("source", search.source))
    for name in values.keys() - {"source"} - (set() if chosen_kind else {"kind"}):
        setattr(search, name, values[name])
    search.platform = label(search.platform, MAX_SOURCE_LENGTH)


def _wording(search: Search) -> dict[str, str]:
    values = {name: getattr(search, name) for name in EDITABLE}
    return {name.replace("_", " "): "" if value is None else str(value) for name, value in values.items()}
