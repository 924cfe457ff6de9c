"""Dropped PDFs, and the citations that they may belong to."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from screening.models.citations import Citation
from screening.models.full_texts import FullTextFile, FullTextStatus, sought
from screening.models.pdf_drops import DroppedFile, DroppedKind, DroppedState, PdfDrop
from screening.models.projects import Project
from screening.queries.duplicates.clusters import clusters

MAX_FOUND = 20


class Choice(NamedTuple):
    citation: Citation
    is_sought: bool
    has_article: bool


def listed(project: Project) -> QuerySet[DroppedFile]:
    """Without those that were attached and have since been removed on their full text's page."""
    pdfs = project.dropped_files.filter(kind=DroppedKind.PDF, file__removed_at=None)
    return pdfs.select_related("file__citation").order_by("-drop", "path", "pk")


def counts(project: Project, drop: PdfDrop | None = None) -> dict[str, int]:
    """By state, with `refused`. A zip that has yet to be unpacked is one waiting file."""
    of_drop = Q(drop=drop) if drop else Q()
    files = project.dropped_files.filter(of_drop, file__removed_at=None)
    by_state = dict(files.values_list("state").annotate(Count("pk")))
    refused = project.refused_files.filter(of_drop).count()
    return {state: by_state.get(state, 0) for state in DroppedState.values} | {"refused": refused}


def with_article(project: Project, citation_ids: Collection[int]) -> set[int]:
    """A citation that is not sought yet may have been given its PDF early."""
    read = project.full_texts.filter(pk__in=citation_ids, article__isnull=False).values_list("pk", flat=True)
    own = FullTextFile.objects.filter(citation__in=citation_ids, is_supplement=False)
    return {*read, *(file.citation_id for file in own if file.is_readable)}


def choices(project: Project, citation_ids: Collection[int]) -> dict[int, Choice]:
    wanted = set(project.full_texts.filter(sought(), pk__in=citation_ids).values_list("pk", flat=True))
    supplied = with_article(project, citation_ids)
    citations = project.citations.in_pool().filter(pk__in=citation_ids).defer("abstract", "original")
    return {each.pk: Choice(each, each.pk in wanted, each.pk in supplied) for each in citations}


def suggestions(project: Project, files: Iterable[DroppedFile]) -> dict[int, list[Choice]]:
    """By the file's id. A citation that has been merged since gives way to its primary."""
    suggested = {file.pk: file.suggestions for file in files}
    merged = clusters(pk for ids in suggested.values() for pk in ids)
    known = choices(project, [cluster[0].pk for cluster in merged])
    choice_of = {each.pk: known.get(cluster[0].pk) for cluster in merged for each in cluster}
    return {
        file_id: list(dict.fromkeys(filter(None, map(choice_of.get, ids))))
        for file_id, ids in suggested.items()
    }


def search(project: Project, text: str) -> list[Choice]:
    """Citations that have each word in their title, authors, year, DOI or PMID. Sought ones come first."""
    found = project.citations.in_pool()
    for word in text.replace("\0", " ").split()[:12]:
        word = word.strip(".,;:").rpartition("doi.org/")[2]
        fields = Q(title__icontains=word) | Q(authors__icontains=word) | Q(doi__icontains=word) | Q(pmid=word)
        is_year = word.isascii() and word.isdigit() and len(word) == 4
        found = found.filter(fields | Q(year=word) if is_year else fields)
    is_sought = Exists(FullTextStatus.objects.filter(sought(), pk=OuterRef("pk")))
    ids = list(found.order_by(is_sought.desc(), "pk").values_list("pk", flat=True)[:MAX_FOUND])
    known = choices(project, ids)
    return [known[pk] for pk in ids if pk in known]
