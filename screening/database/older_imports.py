"""Makes a search log for a project that was stored before there was one, in a database or an archive."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

from django.apps.registry import Apps
from django.db import DEFAULT_DB_ALIAS

from screening.rules.sources import kind_of

_EARLIER_STATUS = "Status in the earlier review"
_LEFT_UNDECIDED = "Left undecided in "


def log_searches(
    apps: Apps, project_id: int, sources: Mapping[int, str], alias: str = DEFAULT_DB_ALIAS
) -> None:
    """`sources` has the source of each import. A migration calls this, so the models come from `apps`.

    Nothing stored tells an update within a project from a late import, so those stay in one round.
    """

    def table(name: str) -> Any:
        return apps.get_model("screening", name).objects.using(alias)

    imports = table("Import").filter(project=project_id).order_by("pk")
    first = imports.first()
    undecided = imports.filter(file_name__startswith=_LEFT_UNDECIDED, digest="")
    inherited = list(imports.filter(earlier_review__isnull=False) | undecided)
    round_ = table("Round").create(project_id=project_id, number=1, started_at=first.created_at)
    if inherited:
        round_ = _update_of(table, round_, inherited)
    for import_ in inherited:
        if not import_.file_name.startswith(source := sources.get(import_.pk, "")):
            imports.filter(pk=import_.pk).update(file_name=source)  # a lead renamed it

    searches: dict[object, Any] = {}
    for import_ in imports.exclude(pk__in=[each.pk for each in inherited]):
        same = import_.query or import_.digest or import_.pk
        if not (search := searches.get(same)):
            search = searches[same] = table("Search").create(project_id=project_id, round=round_)
        _describe(search, import_, sources.get(import_.pk, ""))
        if not import_.only_new:
            imports.filter(search=search, replaced_by=None).update(replaced_by=import_)
        imports.filter(pk=import_.pk).update(search=search)


def _describe(search: Any, import_: Any, source: str) -> None:
    is_done = import_.state == "done"
    search.source = (source or search.source) if is_done else (search.source or source)
    search.kind = kind_of(search.source)
    if import_.query:
        search.platform, search.strategy = "PubMed", import_.query
        search.searched_on = import_.created_at.date() if is_done else search.searched_on
    search.save()


def _update_of(table: Callable[[str], Any], first: Any, inherited: list[Any]) -> Any:
    typed = table("FullText").filter(project=first.project_id).values_list("earlier_studies", flat=True)
    round_ = table("Round").create(
        project_id=first.project_id, number=2, started_at=first.started_at, previous_studies=typed.first()
    )
    rows = list(table("Citation").filter(batch__in=inherited).values_list("pk", "duplicate_of", "original"))
    merged_into = {pk: primary for pk, primary, _ in rows if primary}
    statuses = defaultdict(set)
    for pk, _, original in rows:
        passed = set()
        while pk in merged_into and pk not in passed:  # an archive may hold anything
            passed.add(pk)
            pk = merged_into[pk]
        statuses[pk].add(original.get(_EARLIER_STATUS))
    stored = table("PreviousOutcome")
    stored.bulk_create(
        [
            stored.model(
                round_id=round_.pk, citation_id=pk, outcome="sought" if "relevant" in said else "undecided"
            )
            for pk, said in statuses.items()
            if "relevant" in said or not said & {"irrelevant", "machine_excluded"}
        ],
        batch_size=1000,
    )
    return round_
