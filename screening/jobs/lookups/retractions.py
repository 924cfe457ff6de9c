"""Retractions, from OpenAlex, which takes them from the Retraction Watch database."""

from screening.actions import events, pool
from screening.actions.citations import editing
from screening.formats.details.publication_types import RETRACTION_NOTICE
from screening.models.citations import Citation
from screening.models.lookups import Lookup
from screening.rules.identifiers import titles_differ

from .services import Services, Store, next_citations

CITATIONS_A_TURN = 100
MAX_NAMED = 500


def step(lookup: Lookup, services: Services) -> Store:
    citations, count = next_citations(lookup, CITATIONS_A_TURN)
    found = services.in_openalex(citations, brief=True)
    retracted, problems = [], []
    for citation in citations:
        records = found.get(citation, [])
        same = [record for record in records if not titles_differ(citation.title, record.title)]
        name = f"“{str(citation)[:120]}” ({citation.doi or citation.pmid})"
        if not records:
            problems.append(f"OpenAlex does not know {name}.")
        elif not same:
            mark = "retracted paper" if records[0].retracted else "paper"
            problems.append(f"{name} has the DOI or PMID of another {mark}: “{records[0].title[:120]}”.")
        # OpenAlex marks a notice as it does the paper.
        elif any(each.retracted for each in same) and RETRACTION_NOTICE not in citation.publication_types:
            retracted.append(citation.pk)

    def store() -> None:
        project = lookup.project
        for citation in (unmarked := Citation.objects.filter(pk__in=retracted, retracted=False)):
            editing.supply(project, citation, {"retracted": True})
            events.record(project, lookup.asked_by, "marked as retracted, from OpenAlex", citation=citation)
        if unmarked:
            pool.changed(project)
        lookup.found += len(retracted)
        lookup.done += count
        lookup.problems = [*lookup.problems, *problems][:MAX_NAMED]
        lookup.place = {
            "checked": lookup.place.get("checked", 0) + len(citations) - len(problems),
            "unchecked": lookup.unchecked + len(problems),
        }

    return store


def findings(lookup: Lookup) -> dict[str, object]:
    checked, only_relevant = lookup.place.get("checked", 0), not lookup.options["everything"]
    return {"checked": checked, "unchecked": lookup.unchecked, "only_relevant": only_relevant}
