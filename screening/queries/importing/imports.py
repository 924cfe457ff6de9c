from screening.models.citations import CitationQuerySet
from screening.models.imports import AbstractSearch
from screening.models.projects import Project


def without_abstract(project: Project) -> CitationQuerySet:
    """Those that PubMed could be asked about."""
    return project.citations.in_pool().filter(abstract="").exclude(pmid="", doi="")


def abstract_search(project: Project) -> AbstractSearch | None:
    return AbstractSearch.objects.filter(project=project).first()
