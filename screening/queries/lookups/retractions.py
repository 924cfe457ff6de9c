from screening import access
from screening.models.citations import Citation
from screening.models.projects import Membership
from screening.queries.citations.citation_filter import in_table_order
from screening.queries.full_text.studies import included_studies
from screening.queries.lookups.seeds import seeds
from screening.rules.consensus import Status


def retracted(lead: Membership) -> list[tuple[Citation, bool]]:
    """Each with whether it is an included report. Those come first."""
    access.require_lead(lead)
    found = (
        in_table_order(lead.project.citations.in_pool()).filter(retracted=True).defer("abstract", "original")
    )
    included = {report.pk for study in included_studies(lead) for report in study.included}
    return sorted(((each, each.pk in included) for each in found), key=lambda pair: (not pair[1], pair[0].pk))


def retracted_in_review(lead: Membership) -> list[Citation]:
    """Among the included reports or, where full texts are screened elsewhere, the relevant citations."""
    if not lead.project.citations.filter(status=Status.RELEVANT, retracted=True).exists():
        return []
    return [citation for citation in seeds(lead).all if citation.retracted]
