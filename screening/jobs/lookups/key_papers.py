"""The titles, abstracts and other identifiers of key papers."""

from screening.actions import jobs
from screening.models.lookups import KeyPaper, Lookup
from screening.rules.identifiers import Identifiers

from .services import Services, Store, unknown

PAPERS_A_TURN = 50


def step(lookup: Lookup, services: Services) -> Store:
    ids = lookup.wanted[lookup.done : lookup.done + PAPERS_A_TURN]
    given = {pk: Identifiers(doi, pmid) for pk, doi, pmid in ids}
    settled, move_on = services.next_identifiers(lookup, list(given.values()))

    def store() -> None:
        for paper in KeyPaper.objects.filter(pk__in=given):
            if record := settled.get(given[paper.pk]):
                paper.title, paper.abstract = record.title, record.abstract
                paper.doi, paper.pmid = paper.doi or record.doi, paper.pmid or record.pmid
                paper.save()
                lookup.found += 1
            elif given[paper.pk] in settled:
                lookup.problems.append(unknown(given[paper.pk]))
        jobs.request(jobs.RANK, lookup.project_id)
        move_on()

    return store
