"""The reports that citation searching starts from, and which of them led to a citation."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Q

from screening import access
from screening.models.citations import Citation
from screening.models.imports import ImportState
from screening.models.lookups import Seed
from screening.models.projects import Membership, Project
from screening.queries.columns import ids_of
from screening.queries.duplicates.clusters import clusters
from screening.queries.full_text.studies import included_studies
from screening.rules.consensus import Status


@dataclass(frozen=True)
class Seeds:
    all: list[int]  # of citations
    new: list[int]  # not searched from yet
    are_included: bool  # or else relevant, in a project that decides its full texts elsewhere


@dataclass(frozen=True)
class Way:
    seed: Citation
    is_reference: bool  # of the seed, or else it cites the seed


def are_included(project: Project) -> bool:
    return project.full_texts.exclude(status=Status.UNSCREENED).exists()


def seeds(lead: Membership) -> Seeds:
    access.require_lead(lead)
    project = lead.project
    if included := are_included(project):
        found = [pk for study in included_studies(lead) for pk in study.included_ids]
    else:
        found = ids_of(project.citations.in_pool().filter(status=Status.RELEVANT)).tolist()
    void = (ImportState.FAILED, ImportState.UNDONE)
    searched = Seed.objects.filter(citation__project=project, is_whole=True).exclude(
        import_made__state__in=void
    )
    primaries = {cluster[0].pk for cluster in clusters(searched.values_list("citation", flat=True))}
    return Seeds(found, [pk for pk in found if pk not in primaries], included)


def by_search(project: Project) -> dict[int, list[Seed]]:
    """The seeds of each search, by its id. Not those whose import was undone."""
    stands = Q(import_made__project=project, import_made__state=ImportState.DONE) | Q(search__project=project)
    stored = Seed.objects.filter(stands).select_related("citation", "import_made")
    found = defaultdict(list)
    for seed in stored.defer("citation__abstract", "citation__original").order_by("pk"):
        found[(seed.import_made or seed).search_id or 0].append(seed)
    return dict(found)


def ways_to(member: Membership, citation: Citation) -> list[Way]:
    """None for a blind member, since they tell which studies the team has included."""
    if not access.sees_others(member):
        return []
    ways: dict[tuple[int, bool], Way] = {}
    stored = Seed.objects.filter(import_made__project=member.project, import_made__state=ImportState.DONE)
    if not (import_ids := set(stored.values_list("import_made", flat=True))):
        return []
    for copy in (each for cluster in clusters([citation.pk]) for each in cluster):
        for seed in stored.filter(import_made=copy.batch_id) if copy.batch_id in import_ids else ():
            for is_reference, lines in [(True, seed.references), (False, seed.citing)]:
                if copy.line in lines:
                    primary = clusters([seed.citation_id])[0][0]
                    ways[primary.pk, is_reference] = Way(primary, is_reference)
    return list(ways.values())
