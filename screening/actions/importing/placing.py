"""Which search an import belongs to, and which import it replaces. All but `move_import` need the lock."""

from collections.abc import Sequence

from django.utils import timezone

from screening import access
from screening.actions import events
from screening.actions.importing import searches
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.imports import Import, ImportState
from screening.models.projects import Membership
from screening.models.searches import Round, Search
from screening.rules.sources import PUBMED


def place(import_: Import, source: str = "", search: Search | None = None, old: Import | None = None) -> None:
    """Put a new import in a search, in the place of `old`, or else in a new search of the current round.

    The same file or query again joins the search that it had, and replaces what it brought.
    """
    project = import_.project
    search = _search_of(old) if old else search
    round_ = search.round if search else searches.open_round(project)
    same = {"query": import_.query} if import_.query else {"digest": import_.digest}
    twins = list(project.imports.filter(search__round=round_, **same)) if any(same.values()) else []
    standing = [twin for twin in twins if twin.state not in (ImportState.FAILED, ImportState.UNDONE)]
    if search and (elsewhere := next((twin for twin in standing if twin.search != search), None)):
        raise Refused(f"This file is in another search already, as “{elsewhere}”. Move that import instead.")
    search = search or next((twin.search for twin in standing + twins), None)
    search = search or Search(project=project, round=round_)
    # A file that was undone may come back under another name.
    if source and (not search.source or (twins and not standing)):
        searches.set_source(search, source)
    if import_.query and not search.pk:
        search.platform, search.strategy = PUBMED, import_.query
    search.save()
    import_.change(search=search)
    # A saved search fetches only what is new, so each of its runs is one more part.
    for earlier in [*twins, old] if not import_.only_new else []:
        if earlier and earlier.search_id == search.pk:
            replace(earlier, import_)


def replace(old: Import, new: Import) -> None:
    """`new` goes to the end of the line, so that it also replaces whatever has replaced `old`."""
    successors = dict(old.project.imports.values_list("pk", "replaced_by"))
    line = [old.pk]
    while (later := successors[line[-1]]) and later not in line:
        line.append(later)
    if new.pk not in line:
        Import.objects.filter(pk=line[-1]).update(replaced_by=new)


def move_import(
    lead: Membership, import_: Import, search: Search | None = None, replaces: Import | None = None
) -> None:
    """Make it a part of a search, or the replacement of an import, or with neither a search of its own."""
    access.require_lead(lead)
    with locked(lead.project) as project:
        import_.refresh_from_db()
        before = _search_of(import_)
        if replaces == import_:
            raise Refused("An import cannot replace itself.")
        if replaces:
            replaces.refresh_from_db()
            search = _search_of(replaces)
        elif not search:
            search = before if before.imports.count() == 1 else _like(before, before.round)
        if not project.searches.filter(pk=search.pk).exists():
            raise Refused("That search has just been removed.")
        searches.check_move([import_], before.round, search.round)
        join(import_, search, replaces)
        details = {"file": import_.file_name, "source": str(search), "replaces": str(replaces or "")}
        events.record(project, lead.user, "import moved", **details)  # type: ignore[arg-type]


def join(import_: Import, search: Search, replaces: Import | None = None) -> None:
    """The import leaves its line of replacements, which closes behind it."""
    before = _search_of(import_)
    import_.replaces.update(replaced_by=import_.replaced_by_id)
    import_.change(search=search, replaced_by=None)
    if replaces:
        replace(replaces, import_)
    if not before.imports.exists() and not before.by_hand:
        _keep_description(before, search, is_part=not replaces)
    searches.drop_empty(import_.project)
    if import_.query:
        date_by_fetches(before.pk, search.pk)


def move_to_round(imports: Sequence[Import], round_: Round) -> None:
    """A search goes whole if all its imports do. Otherwise they go as a search like it."""
    for search in dict.fromkeys(map(_search_of, imports)):
        moved = search.imports.filter(pk__in=[each.pk for each in imports])
        staying = search.imports.exclude(pk__in=moved)
        if not staying.filter(state=ImportState.DONE).exists():
            search.round = round_
            search.save(update_fields=["round"])
            continue
        later = _like(search, round_, strategy=search.strategy, translation=search.translation)
        moved.update(search=later)
        date_by_fetches(search.pk, later.pk)
    searches.keep_rounds_apart(round_.project)


def date_by_fetches(*search_ids: int | None) -> None:
    """A search of PubMed was last run on the day of its latest fetch that stands."""
    for pk in filter(None, search_ids):
        fetches = Import.objects.filter(search=pk, state=ImportState.DONE).exclude(query="")
        if latest := fetches.order_by("pk").last():
            Search.objects.filter(pk=pk).update(searched_on=timezone.localdate(latest.created_at))


def _search_of(import_: Import) -> Search:
    if not import_.search:
        raise Refused(f"“{import_}” was inherited from another project, and is not a search.")
    return import_.search


def _like(search: Search, round_: Round, **more: str) -> Search:
    names = {"kind": search.kind, "source": search.source, "platform": search.platform}
    return Search.objects.create(project=search.project, round=round_, **names, **more)


def _keep_description(emptied: Search, search: Search, *, is_part: bool) -> None:
    """What was typed for a search that is about to go fills the gaps of the one that takes its place."""
    search.refresh_from_db()
    if not search.source and emptied.source:
        searches.set_source(search, emptied.source)
    for name in ("platform", "searched_on", "strategy", "translation"):
        setattr(search, name, getattr(search, name) or getattr(emptied, name))
    for name in ("duplicates_removed", "removed_for_other_reasons"):
        own, theirs = getattr(search, name), getattr(emptied, name)
        setattr(search, name, own + theirs if is_part else theirs or own)
    search.save()
