"""Missing abstracts, from PubMed and then from OpenAlex. Other empty fields are filled on the way."""

from screening.actions import events, pool
from screening.actions.citations import editing
from screening.formats import Record
from screening.models.citations import BIBLIOGRAPHIC, Citation
from screening.models.lookups import Lookup
from screening.rules.duplicates import find_duplicates
from screening.rules.identifiers import Identifiers

from .services import Services, Store, next_citations

CITATIONS_A_TURN = 200


def step(lookup: Lookup, services: Services) -> Store:
    citations, count = next_citations(lookup, CITATIONS_A_TURN)
    lacking = {each: Identifiers(each.doi, each.pmid) for each in citations if not each.abstract}
    if asks_openalex := bool(lookup.place):
        found = services.in_openalex(list(lacking))
    else:
        records = services.in_pubmed(list(lacking.values()))
        found = {each: [records[wanted]] for each, wanted in lacking.items() if wanted in records}
    # A mistyped PMID, or one DOI for a whole meeting, would put another study's abstract before a reviewer.
    same = {
        citation.pk: record
        for citation, candidates in found.items()
        for record in sorted(candidates, key=lambda record: len(record.abstract))
        if any(group.certain for group in find_duplicates([citation, record]))
    }

    def store() -> None:
        lookup.found += _fill(lookup, same, "OpenAlex" if asks_openalex else "PubMed")
        lookup.place = {"next": "OpenAlex"} if lookup.options.get("openalex") and not asks_openalex else {}
        lookup.done += 0 if lookup.place else count

    return store


def _fill(lookup: Lookup, records: dict[int, Record], service: str) -> int:
    filled, changed = 0, False
    for citation in Citation.objects.filter(pk__in=records):
        values = {name: getattr(records[citation.pk], name) for name in BIBLIOGRAPHIC}
        # A field that someone has emptied stays empty.
        empty = [name for name in values if not getattr(citation, name) and name not in citation.edited]
        if values := {name: values[name] for name in empty if values[name]}:
            editing.supply(lookup.project, citation, values)
            changed = True
        if "abstract" in values:
            events.record(
                lookup.project, lookup.asked_by, f"abstract fetched from {service}", citation=citation
            )
            filled += 1
    if changed:
        pool.changed(lookup.project)
    return filled
