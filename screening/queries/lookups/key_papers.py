"""Which key papers the searches found."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import QuerySet

from screening import access
from screening.formats.tables.columns import simplified
from screening.models.citations import Citation
from screening.models.imports import ImportState
from screening.models.lookups import KeyPaper
from screening.models.projects import Membership, Project
from screening.queries.duplicates.clusters import clusters
from screening.rules.consensus import NEEDING_A_VOTE
from screening.rules.identifiers import possible_titles

FOUND, OTHER_METHOD, MISSED = "found", "other_method", "missed"


@dataclass(frozen=True)
class Checked:
    paper: KeyPaper
    citation: Citation | None
    outcome: str  # one that was only added by another method was missed by the search, too
    sources: list[str]
    by_title: bool


def checked(lead: Membership) -> list[Checked]:
    access.require_lead(lead)
    project = lead.project
    if not (papers := list(project.key_papers.all())):
        return []
    matches = _matches(project, papers)
    cluster_of = {c.pk: cluster for cluster in clusters(pk for pk, _ in matches.values()) for c in cluster}
    imports = project.imports.filter(state=ImportState.DONE).select_related("search").in_bulk()
    found = []
    for paper in papers:
        pk, by_title = matches.get(paper.pk, (0, False))
        cluster = cluster_of.get(pk, [])
        brought = [imports[each.batch_id] for each in cluster if each.batch_id in imports]
        by_search = any(not each.search or not each.search.is_other_method for each in brought)
        sources = list(dict.fromkeys(each.source or each.file_name for each in brought))
        outcome = FOUND if by_search else OTHER_METHOD if cluster else MISSED
        found.append(Checked(paper, cluster[0] if cluster else None, outcome, sources, by_title))
    return found


def to_look_up(project: Project) -> QuerySet[KeyPaper]:
    return project.key_papers.filter(title="").exclude(doi="", pmid="")


def missed_identifiers(lead: Membership, found: list[Checked] | None = None) -> list[str]:
    missed = (each.paper for each in found or checked(lead) if each.outcome == MISSED)
    return list(filter(None, (paper.pmid or paper.doi for paper in missed)))


def to_vote_on(lead: Membership, found: list[Checked] | None = None) -> list[int]:
    """The citations of key papers that still need a vote, and lack the lead's."""
    citations = (each.citation for each in found or checked(lead) if each.citation)
    ids = {each.pk for each in citations if each.status in NEEDING_A_VOTE}
    return sorted(
        ids - set(lead.decisions.votes().filter(citation__in=ids).values_list("citation", flat=True))
    )


def _matches(project: Project, papers: list[KeyPaper]) -> dict[int, tuple[int, bool]]:
    """For each paper that the project has, a citation's id, and whether only its title showed that."""
    by_identifier, by_title = defaultdict(list), defaultdict(list)
    for paper in papers:
        for key in {paper.doi.lower(), paper.pmid} - {""}:
            by_identifier[key].append(paper)
        for title in {simplified(paper.title)} if paper.title else possible_titles(paper.text):
            by_title[title].append(paper)
    sure: dict[int, tuple[int, bool]] = {}
    likely: dict[int, tuple[int, int]] = {}
    standing = project.citations.filter(batch__state=ImportState.DONE).order_by("pk")
    for pk, doi, pmid, title in standing.values_list("pk", "doi", "pmid", "title").iterator():
        for paper in (*by_identifier.get(doi.lower(), ()), *by_identifier.get(pmid, ())):
            sure.setdefault(paper.pk, (pk, False))
        for paper in by_title.get(simplified(title), ()):
            # A letter or a conference abstract can have the title of the paper that is meant.
            is_other = (doi and paper.doi) or (pmid and paper.pmid)
            if not is_other and len(title) > likely.get(paper.pk, (0, 0))[1]:
                likely[paper.pk] = (pk, len(title))
    return {paper: (pk, True) for paper, (pk, _) in likely.items()} | sure
