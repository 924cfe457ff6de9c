"""Asking about the citations that a project has."""

from screening import access
from screening.actions.lookups import running
from screening.errors import Refused
from screening.models.lookups import Lookup, LookupKind
from screening.models.projects import Membership
from screening.queries.lookups.wanted import latest, to_check_for_retraction, without_abstract


def fill_abstracts(lead: Membership, *, openalex: bool = False) -> Lookup:
    """From PubMed, then from OpenAlex if the lead allows it. One that is waiting goes on at once."""
    access.require_lead(lead)
    if (last := latest(lead.project, LookupKind.ABSTRACTS)) and last.is_under_way:
        running.resume(lead, last)
        return last
    if not (ids := sorted(without_abstract(lead.project).values_list("pk", flat=True))):
        raise Refused("No citation both lacks an abstract and has a PMID or DOI to look it up by.")
    return running.start(lead, LookupKind.ABSTRACTS, ids, options={"openalex": openalex})


def check_retractions(lead: Membership, *, everything: bool = False) -> Lookup:
    """Of the relevant citations, or else of all."""
    access.require_lead(lead)
    ids = sorted(to_check_for_retraction(lead.project, everything=everything).values_list("pk", flat=True))
    if not ids:
        raise Refused(f"No {'' if everything else 'relevant '}citation has a DOI or PMID to look it up by.")
    return running.start(lead, LookupKind.RETRACTIONS, ids, options={"everything": everything})
