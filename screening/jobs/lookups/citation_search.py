"""The references of the included reports, and the papers that cite them, from OpenAlex.

`place` holds what is left of the present report, and under "seeds" the reports that have been searched from.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.utils import timezone

from screening.actions.importing import placing, searches
from screening.actions.locking import locked
from screening.actions.lookups import adding
from screening.errors import Refused
from screening.formats import Record
from screening.models.citations import Citation
from screening.models.imports import Import
from screening.models.lookups import FoundRecord, Lookup, Seed
from screening.models.searches import MAX_STRATEGY_LENGTH, Search, SearchKind
from screening.outside.openalex import NAME, PAGE
from screening.queries.duplicates.clusters import clusters
from screening.rules.chunks import chunks
from screening.rules.identifiers import titles_differ
from screening.rules.wording import counted
from screening.workers.leases import Lease

from . import found_records
from .services import Services, Store, next_citations

MAX_RECORDS = 50_000


def step(lookup: Lookup, services: Services) -> Store:
    if lookup.found >= MAX_RECORDS:
        raise Refused(
            f"It reached the limit of {MAX_RECORDS:,} papers. Import these, and search on from the rest."
        )
    seed = next(iter(next_citations(lookup, 1)[0]), None)
    place, problem = dict(lookup.place), ""
    records: list[Record] = []
    way = {}
    if not seed:
        place.pop("work", None)
    elif "work" not in place:
        problem = _begin(seed, lookup.options, services, place)
    elif ids := place["references"][:PAGE]:
        records, way = services.openalex.records("openalex", ids), {"cited_by": seed.pk}
        place["references"] = place["references"][PAGE:]
        place["lost"] += max(0, len(ids) - len(records))
    else:
        records, place["cursor"] = services.openalex.citing(place["work"], place["cursor"])
        way = {"cites": seed.pk}

    def store() -> None:
        # A work with neither could not be screened, or even found.
        found_records.keep(lookup, (each for each in records if each.title or each.doi), **way)
        lookup.problems += filter(None, [problem])
        if "work" in place and (place["references"] or place["cursor"]):
            lookup.place = place
            return
        is_searched = seed and "work" in place
        if is_searched and place["lost"]:
            lookup.problems.append(
                f"OpenAlex has no record of {counted(place['lost'], 'reference')} of {_named(seed)}."
            )
        lookup.place = {"seeds": place.get("seeds", []) + ([seed.pk] if seed and is_searched else [])}
        lookup.done += 1

    return store


def _begin(seed: Citation, options: dict[str, Any], services: Services, place: dict[str, Any]) -> str:
    """Returns what the lead must know."""
    if not seed.doi and not seed.pmid:
        return f"{_named(seed)} has no DOI or PMID, so it was not searched from."
    if not (work := services.openalex.work(seed.doi, seed.pmid)):
        return f"OpenAlex does not know {_named(seed)}, so it was not searched from."
    if titles_differ(seed.title, work.record.title):
        other = work.record.title[:120]
        return f"{_named(seed)} has the DOI or PMID of another paper, “{other}”, so it was not searched from."
    place["work"], place["lost"] = work.record.source_id, 0
    place["references"] = work.references if options["references"] else []
    place["cursor"] = "*" if options["citing"] else ""
    if options["references"] and not work.references:
        return f"OpenAlex lists no references of {_named(seed)}. Read its reference list yourself."
    return ""


def _named(seed: Citation | None) -> str:
    return f"“{str(seed)[:120]}”"


def conclude(lookup: Lookup, lease: Lease) -> None:
    rows = list(lookup.records.order_by("pk"))
    held = found_records.held_among(lookup, rows) if rows else set()
    seeds = Citation.objects.defer("abstract", "original").in_bulk(lookup.place.get("seeds", []))
    if lookup.accepted or not (len(rows) > len(held) or lookup.stopped):
        _record(lookup, lease, rows, len(held), list(seeds.values()))
        return
    with locked(lookup.project):
        lease.confirm()
        lookup.held = len(held)
        lookup.save(update_fields=["held"])
        lookup.records.update(is_held=False)
        for chunk in chunks(held):
            lookup.records.filter(pk__in=chunk).update(is_held=True)


def _record(lookup: Lookup, lease: Lease, rows: list[FoundRecord], held: int, seeds: list[Citation]) -> None:
    """Import all that it found, so that the report can list the duplicates. Log even an empty search."""
    project, import_, search = lookup.project, None, None
    logged: dict[str, Any] = {
        "kind": SearchKind.CITATION_SEARCHING,
        "source": "",
        "platform": NAME,
        "strategy": _strategy(lookup, seeds),
    }
    if rows:
        records = [Record(**row.values) for row in rows]
        import_ = adding.import_as(project, lookup.asked_by, records, "Citation search", None, **logged)
    with locked(project):
        lease.confirm()
        if not lookup.place:
            return  # an earlier run recorded it
        day = timezone.localdate(lookup.asked_at)
        if import_:
            Search.objects.filter(imports=import_).update(searched_on=day)
            for earlier in _covered(lookup, import_, seeds):
                placing.replace(earlier, import_)
        elif seeds:
            search = project.searches.create(
                round=searches.open_round(project), by_hand=True, searched_on=day, **logged
            )
        how = {
            "import_made": import_,
            "search": search,
            "backward": lookup.options["references"],
            "forward": lookup.options["citing"],
            "was_included": lookup.options["included"],
        }
        stored = {seed.pk: Seed(citation=seed, **how) for seed in seeds}
        for line, row in enumerate(rows, 1):
            for ids, name in [(row.cited_by, "references"), (row.cites, "citing")]:
                for pk in ids:
                    seed = stored.setdefault(pk, Seed(citation_id=pk, is_whole=False, **how))
                    getattr(seed, name).append(line)
        Seed.objects.bulk_create(stored.values())
        lookup.records.all().delete()
        lookup.import_made, lookup.held, lookup.place = import_, held, {}
        lookup.save(update_fields=["import_made", "held", "place"])


def _covered(lookup: Lookup, import_: Import, seeds: list[Citation]) -> Iterator[Import]:
    """The earlier citation searches of its round that asked for nothing more than this one."""
    asked = {each.pk for cluster in clusters([seed.pk for seed in seeds]) for each in cluster}
    by_import = defaultdict(list)
    of_round = Seed.objects.filter(import_made__search__round__searches__imports=import_)
    for seed in of_round.select_related("import_made"):
        by_import[seed.import_made].append(seed)
    left_out = [way for way in ("references", "citing") if not lookup.options[way]]
    for earlier, theirs in by_import.items():
        has_more = any(getattr(seed, way) for seed in theirs for way in left_out)
        if earlier and not has_more and {seed.citation_id for seed in theirs} <= asked:
            yield earlier


def _strategy(lookup: Lookup, seeds: list[Citation]) -> str:
    ways = [("references", "the references of"), ("citing", "the papers that cite")]
    asked = ", and ".join(words for name, words in ways if lookup.options[name])
    reports = counted(len(seeds), "included report" if lookup.options["included"] else "relevant record")
    lines = [f"OpenAlex was searched for {asked}{',' * (', and' in asked)} {reports}:"]
    lines += [f"{seed} ({seed.doi or f'PMID {seed.pmid}'})" for seed in seeds]
    if "work" in lookup.place:
        lines.append("The search from one more was stopped part of the way through.")
    return "\n".join(lines)[:MAX_STRATEGY_LENGTH]
