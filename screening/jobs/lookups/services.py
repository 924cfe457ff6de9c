"""PubMed and OpenAlex, as this install reaches them."""

from collections.abc import Callable, Sequence

from django.conf import settings

from screening.actions.importing import pubmed
from screening.actions.outside import Fetcher
from screening.formats import Record
from screening.models.citations import Citation
from screening.models.lookups import Lookup
from screening.outside.openalex import OpenAlex
from screening.rules.identifiers import Identifiers

Store = Callable[[], None]


class Services:
    def __init__(self) -> None:
        self.pubmed = pubmed.client()
        get = Fetcher([settings.OPENALEX_URL]).get
        self.openalex = OpenAlex(get, settings.OPENALEX_URL, settings.OPENALEX_API_KEY)

    def in_pubmed(self, wanted: Sequence[Identifiers]) -> dict[Identifiers, Record]:
        """By PMID, or else by DOI."""
        by_pmid = {record.pmid: record for record in self.pubmed.fetch(w.pmid for w in wanted if w.pmid)}
        by_doi = self.pubmed.find_by_doi(w.doi for w in wanted if not w.pmid)
        return {w: record for w in wanted if (record := by_pmid.get(w.pmid) if w.pmid else by_doi.get(w.doi))}

    def in_openalex(
        self, citations: Sequence[Citation], *, brief: bool = False
    ) -> dict[Citation, list[Record]]:
        """By DOI, or else by PMID. OpenAlex has some papers twice."""
        found: dict[Citation, list[Record]] = {}
        for kind in ("doi", "pmid"):
            asked = {c: value for c in citations if c not in found and (value := getattr(c, kind).lower())}
            records = self.openalex.records(kind, list(dict.fromkeys(asked.values())), brief=brief)
            for citation, value in asked.items():
                if own := [record for record in records if getattr(record, kind).lower() == value]:
                    found[citation] = own
        return found

    def next_identifiers(
        self, lookup: Lookup, batch: Sequence[Identifiers]
    ) -> tuple[dict[Identifiers, Record | None], Store]:
        """Ask PubMed for the whole batch, and in later steps OpenAlex for each DOI that PubMed lacks.

        Returns those that this step settles, with None for what neither knows, and what moves the look-up on.
        """
        settled: dict[Identifiers, Record | None]
        if left := lookup.place.get("left"):
            wanted = batch[left[0]]
            work = self.openalex.work(*wanted) if wanted.doi else None
            settled, left = {wanted: work.record if work else None}, left[1:]
        else:
            settled = dict(self.in_pubmed(batch))
            left = [place for place, wanted in enumerate(batch) if wanted not in settled]

        def move_on() -> None:
            lookup.place = {"left": left, "batch": len(batch)} if left else {}
            lookup.done += 0 if left else len(batch)

        return settled, move_on


def next_citations(lookup: Lookup, count: int) -> tuple[list[Citation], int]:
    """Those of the next few that are still in the pool, and how many that covers."""
    ids = lookup.wanted[lookup.done : lookup.done + count]
    return list(Citation.objects.in_pool().filter(pk__in=ids).defer("original").order_by("pk")), len(ids)


def unknown(wanted: Identifiers) -> str:
    if wanted.doi:
        return f"Neither PubMed nor OpenAlex knows the DOI {wanted.doi}."
    return f"PubMed does not know the PMID {wanted.pmid}."
