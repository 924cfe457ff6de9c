import random
from collections.abc import Callable
from typing import Self, TypeVar
from urllib.parse import quote

from django.db import models

from screening.formats import DETAILS, FIELDS
from screening.formats.details.languages import language_name
from screening.formats.details.publication_types import telling
from screening.models.imports import Import, ImportState
from screening.models.projects import Project
from screening.rules.consensus import Status

# What a `Record` and a citation share, apart from `original`.
RECORD_FIELDS = [*FIELDS, *DETAILS]
# What describes the publication, and so what a merge can fill in.
BIBLIOGRAPHIC = [name for name in RECORD_FIELDS if name != "source_id"]

# Each citation has a random sort key, stored as `lot`.
RANDOM_KEYS = 2**31
# Only keys below this are indexed. With all of them, each batch of an import would rewrite the whole index.
INDEXED_KEYS = RANDOM_KEYS // 64
# Those that no service can be asked about. An index lists them, for queries with this very filter.
WITHOUT_ID = models.Q(pmid="", doi="")

Row = TypeVar("Row")
StatusRow = TypeVar("StatusRow", bound="StageStatus")


def draw_lot() -> int:
    return random.randrange(RANDOM_KEYS)


def first_at_random(count: int, below: Callable[[int], list[Row]]) -> list[Row]:
    """The first rows in random order. `below` finds `count` rows whose keys lie under a bound.

    The whole project is sorted only when the indexed keys run out.
    """
    early = below(INDEXED_KEYS)
    return early if len(early) == count else below(RANDOM_KEYS)


def pooled(path: str = "") -> models.Q:
    """`path` leads from the model that is filtered to its citation, as in "citation__"."""
    # Not a join, from which a planner with stale statistics would walk every citation of an import.
    unfinished = Import.objects.exclude(state=ImportState.DONE).values("pk")
    return models.Q((f"{path}duplicate_of", None)) & ~models.Q((f"{path}batch__in", unfinished))


# What a member may correct, with each one's name in the paper trail.
CORRECTABLE = {
    "title": "title",
    "authors": "authors",
    "journal": "journal",
    "year": "year",
    "doi": "DOI",
    "pmid": "PMID",
    "retracted": "mark of retraction",
}


class StatusQuerySet(models.QuerySet[StatusRow]):
    def started(self) -> Self:
        # Naming the statuses lets the index skip the unscreened, who are most of a project.
        return self.filter(status__in=[status for status in Status if status != Status.UNSCREENED])


class StageStatus(models.Model):
    """Where a citation stands in one stage. Its primary key is the citation's id."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="%(class)ss", db_index=False)
    # Derived from the decisions by actions.deciding.status, and by nothing else.
    status = models.CharField(
        max_length=20,
        choices=[(status.value, status.wording) for status in Status],
        default=Status.UNSCREENED.value,
    )
    votes = models.PositiveSmallIntegerField(default=0)
    training_label = models.SmallIntegerField(default=0)

    objects = StatusQuerySet.as_manager()

    class Meta:
        abstract = True


class CitationQuerySet(StatusQuerySet["Citation"]):
    def in_pool(self) -> "CitationQuerySet":
        """The citations that count: their import stands, and they are no one's duplicate."""
        return self.filter(pooled())

    def out_of_pool(self) -> "CitationQuerySet":
        return self.exclude(pooled())


class Citation(StageStatus):
    """A record from a search, with its status in the first stage."""

    batch = models.ForeignKey(Import, models.CASCADE, related_name="citations")  # its import
    # May be a duplicate itself. queries.duplicates.clusters follows the chain.
    duplicate_of = models.ForeignKey(
        "self", models.DO_NOTHING, null=True, blank=True, related_name="copies", db_index=False
    )
    merged_at = models.DateTimeField(null=True, blank=True)
    merge_reason = models.TextField(blank=True)
    packed_file = models.TextField(blank=True, help_text="The file that held it, inside a zip.")
    line = models.PositiveIntegerField(default=0)

    lot = models.PositiveIntegerField(default=draw_lot, help_text="Orders citations that are not ranked yet.")
    edited_in = models.PositiveIntegerField(
        default=0, help_text="The pool version that last changed its text."
    )

    year = models.PositiveSmallIntegerField(null=True, blank=True)
    pmid = models.CharField(max_length=20, blank=True)
    doi = models.CharField(max_length=255, blank=True)
    source_id = models.TextField(blank=True)
    title = models.TextField(blank=True)
    journal = models.TextField(blank=True)
    volume = models.TextField(blank=True)
    issue = models.TextField(blank=True)
    pages = models.TextField(blank=True)
    authors = models.JSONField(default=list, blank=True)
    keywords = models.JSONField(default=list, blank=True)
    publication_types = models.JSONField(default=list, blank=True)
    language = models.CharField(max_length=2, blank=True, help_text="Its ISO 639-1 code.")
    issn = models.CharField(max_length=9, blank=True)
    url = models.TextField(blank=True)
    registrations = models.JSONField(default=list, blank=True, help_text="The trial numbers that it names.")
    retracted = models.BooleanField(default=False)
    abstract = models.TextField(blank=True)
    # May hold anyone's work. Show a blind reviewer only `formats.work.blinding.for_blind_reviewer` of it.
    original = models.JSONField(default=dict, blank=True, help_text="The record's other tags or columns.")
    as_imported = models.JSONField(default=dict, blank=True, help_text="The first value of changed fields.")
    edited = models.JSONField(default=list, blank=True, help_text="The fields that no merge may change.")

    objects = CitationQuerySet.as_manager()  # type: ignore[misc]

    class Meta:
        indexes = [
            # The last two columns let counts and lists of ids be answered without reading an abstract.
            models.Index(fields=["project", "status", "batch", "duplicate_of"], name="citations_by_status"),
            models.Index(
                fields=["project", "status", "lot"],
                condition=models.Q(lot__lt=INDEXED_KEYS),
                name="early_lots",
            ),
            # Partial, or SQLite would take "is no one's duplicate" for a way to find a few rows.
            models.Index(
                fields=["duplicate_of"], condition=models.Q(duplicate_of__isnull=False), name="copies"
            ),
            # Pages count these, and would otherwise read every abstract.
            *(
                models.Index(
                    fields=["project", "status", "batch", "duplicate_of"], condition=condition, name=name
                )
                for name, condition in {
                    "citations_without_abstract": models.Q(abstract=""),
                    "citations_without_id": WITHOUT_ID,
                    "citations_retracted": models.Q(retracted=True),
                }.items()
            ),
        ]

    def __str__(self) -> str:
        return self.title or "Untitled"

    def set_field(self, name: str, value: object) -> None:
        """Change a bibliographic field, keeping the value that it was imported with."""
        imported = self.as_imported.pop(name, getattr(self, name))
        if value != imported:
            self.as_imported[name] = imported
        setattr(self, name, value)

    @property
    def place_in_file(self) -> str:
        return ", ".join(filter(None, [self.packed_file, f"line {self.line}" if self.line else ""]))

    @property
    def badges(self) -> list[str]:
        """What sets it apart from a journal article in English. A retraction is shown by itself."""
        language = [language_name(self.language)] if self.language not in ("", "en") else []
        return [*telling(self.publication_types), *language, *self.registrations]

    @property
    def web_url(self) -> str:
        """An archive or an edit can put anything in `url`, and a page may link only to the web."""
        return self.url if self.url.startswith(("http://", "https://")) else ""

    @property
    def pubmed_url(self) -> str:
        return self.pmid and f"https://pubmed.ncbi.nlm.nih.gov/{quote(self.pmid)}/"

    @property
    def doi_url(self) -> str:
        return self.doi and f"https://doi.org/{quote(self.doi)}"
