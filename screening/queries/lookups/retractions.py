from screening import access
from screening.models.citations import Citation
from screening.models.full_texts import to_assess
from screening.models.projects import Membership
from screening.queries.columns import ids_of
from screening.queries.lookups.seeds import seeds
from screening.rules.consensus import Status


def retracted(lead: Membership) -> list[tuple[Citation, bool]]:
    """Each with whether it is an included report. Those come first."""
    access.require_lead(lead)
    found = lead.project.citations.in_pool().filter(retracted=True).defer("abstract", "original")
    included = set(ids_of(lead.project.full_texts.filter(to_assess(), status=Status.RELEVANT)).tolist())
    return sorted(((each, each.pk in included) for each in found), key=lambda pair: (not pair[1], pair[0].pk))


def retracted_in_review(lead: Membership) -> list[Citation]:
    """Among the included reports or, where full texts are screened elsewhere, the relevant citations."""
    found = lead.project.citations.filter(status=Status.RELEVANT, retracted=True).defer(
        "abstract", "original"
    )
    by_id = {citation.pk: citation for citation in found}
    return [by_id[pk] for pk in seeds(lead).all if pk in by_id] if by_id else []
