"""The full texts that have no PDF, and how the search for open-access copies stands."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.db.models import Max, QuerySet
from django.utils import timezone

from screening.formats import Record, Screened
from screening.models.citations import RECORD_FIELDS, WITHOUT_ID, Citation
from screening.models.full_texts import FullTextState, FullTextStatus, sought
from screening.models.open_access import CopyLookup, Outcome, Version
from screening.models.projects import Project
from screening.rules.chunks import chunks
from screening.rules.consensus import Status


@dataclass(frozen=True)
class Search:
    """The latest request for open-access copies."""

    asked_at: datetime | None
    total: int
    waiting: int
    attached: int
    cancelled: int
    # When all that wait have been put off: until when the first of them is, and why.
    resumes_at: datetime | None
    error: str

    @property
    def done(self) -> int:
        return self.total - self.waiting - self.cancelled


def missing(project: Project, *, not_retrieved: bool = False) -> QuerySet[FullTextStatus]:
    """Those that are still wanted, or else those that the team has given up on."""
    rows = project.full_texts.filter(sought(project), article=None).order_by("pk")
    rows = (rows.filter if not_retrieved else rows.exclude)(state=FullTextState.NOT_RETRIEVED)
    return rows.select_related("citation__copy_lookup").defer("citation__original", "citation__abstract")


def to_look_up(project: Project) -> QuerySet[FullTextStatus]:
    return missing(project).exclude(
        pk__in=project.citations.filter(WITHOUT_ID, status=Status.RELEVANT).values("pk")
    )


def not_as_published(project: Project) -> QuerySet[FullTextStatus]:
    """Those whose PDF was fetched, and is not known to be the published version."""
    others = [version for version in Version if version != Version.PUBLISHED]
    fetched = project.full_texts.filter(article__open_copy__version__in=others)
    rows = FullTextStatus.objects.filter(sought(), pk__in=fetched.values("pk"))
    return rows.select_related("citation", "article__open_copy").order_by("pk")


def waiting_lookups(project: Project) -> QuerySet[CopyLookup]:
    return project.copy_lookups.filter(outcome=Outcome.WAITING).order_by("not_before", "pk")


def search(project: Project) -> Search:
    asked_at = project.copy_lookups.aggregate(latest=Max("asked_at"))["latest"]
    counts = Counter(project.copy_lookups.filter(asked_at=asked_at).values_list("outcome", flat=True))
    put_off = waiting_lookups(project).first()
    if put_off and put_off.not_before <= timezone.now():
        put_off = None
    return Search(
        asked_at,
        counts.total(),
        waiting=counts[Outcome.WAITING],
        attached=counts[Outcome.ATTACHED],
        cancelled=counts[Outcome.CANCELLED],
        resumes_at=put_off.not_before if put_off else None,
        error=put_off.cause if put_off else "",
    )


def library_url(project: Project, citation: Citation) -> str:
    prefix, target = project.library_proxy or settings.LIBRARY_PROXY, citation.doi_url or citation.pubmed_url
    return prefix + target if prefix and target else ""


def missing_records(project: Project) -> Iterator[Screened]:
    """With nothing of anyone's work, since they go to a library."""
    ids = list(missing(project).values_list("pk", flat=True))
    return (
        Screened(Record(**row))
        for chunk in chunks(ids)
        for row in Citation.objects.filter(pk__in=chunk).order_by("pk").values(*RECORD_FIELDS)
    )
