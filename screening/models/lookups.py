"""What a lead has asked PubMed and OpenAlex, and what came of it."""

from django.db import models
from django.utils import timezone

from screening.models.accounts import User
from screening.models.citations import Citation
from screening.models.imports import Import
from screening.models.projects import Project
from screening.models.searches import Search

# The sources under which Winnow logs what is added by hand, unless a lead names one.
ADDED_BY_HAND = "Added by hand"
KEY_PAPERS = "Key papers"


class LookupKind(models.TextChoices):
    """Each names its module in `jobs.lookups`."""

    ABSTRACTS = "abstracts", "search for missing abstracts"
    RETRACTIONS = "retractions", "check for retractions"
    IDENTIFIERS = "identifiers", "look-up of DOIs and PMIDs"
    KEY_PAPERS = "key_papers", "look-up of key papers"
    CITATION_SEARCH = "citation_search", "citation search"


class Lookup(models.Model):
    """A project's latest of each kind. It works through a list, and can go on from any step."""

    local = True

    project = models.ForeignKey(Project, models.CASCADE, related_name="lookups", db_index=False)
    kind = models.CharField(max_length=20, choices=LookupKind)
    asked_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    asked_at = models.DateTimeField(default=timezone.now)
    options = models.JSONField(default=dict, blank=True)

    wanted = models.JSONField(default=list, help_text="Rows' ids, or identifiers.")
    total = models.PositiveIntegerField(default=0)
    done = models.PositiveIntegerField(default=0)
    place = models.JSONField(default=dict, blank=True, help_text="How far it is within the next of those.")

    found = models.PositiveIntegerField(default=0)
    held = models.PositiveIntegerField(
        default=0, help_text="Of the records found, those that the project has."
    )
    problems = models.JSONField(default=list, blank=True, help_text="A sentence for each that gave nothing.")
    error = models.TextField(blank=True, help_text="Why it waits, or why it stopped early.")
    resumes_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)
    stopped = models.BooleanField(default=False, help_text="Early, so it takes no further step.")
    accepted = models.BooleanField(default=False, help_text="Its records are to be imported, or have been.")
    import_made = models.ForeignKey(Import, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "kind"], name="one_lookup_a_kind")]

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def is_under_way(self) -> bool:
        return not self.finished_at

    @property
    def can_go_on(self) -> bool:
        return self.done < self.total and not self.accepted

    @property
    def progress(self) -> float:
        return self.done / self.total if self.total else float(not self.error and not self.is_under_way)

    @property
    def new(self) -> int:
        return self.found - self.held

    @property
    def unchecked(self) -> int:
        """Of a check for retractions: those that OpenAlex does not know, or knows as another paper."""
        return self.place.get("unchecked", 0)

    @property
    def left_over(self) -> list[str]:
        """The pasted identifiers that it did not come to."""
        if self.kind != LookupKind.IDENTIFIERS or self.done == self.total:
            return []
        later = self.wanted[self.done :]
        if left := self.place.get("left"):
            later = [later[place] for place in left] + later[self.place["batch"] :]
        return [doi or pmid for doi, pmid in later]

    @property
    def awaits_import(self) -> bool:
        return not self.is_under_way and self.records.exists()


class FoundRecord(models.Model):
    """One that a look-up has fetched, until it is imported or discarded."""

    local = True

    lookup = models.ForeignKey(Lookup, models.CASCADE, related_name="records", db_index=False)
    key = models.TextField(help_text="Its id at the service.")
    values = models.JSONField(help_text="The fields of a `Record`.")
    cited_by = models.JSONField(default=list, help_text="The ids of the citations that cite it.")
    cites = models.JSONField(default=list)
    is_held = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["lookup", "key"], name="one_record_a_key")]

    def __str__(self) -> str:
        return self.values["title"] or self.key


class Seed(models.Model):
    """A report that a citation search started from. It has no import if that search found nothing."""

    citation = models.ForeignKey(Citation, models.CASCADE, related_name="+")
    import_made = models.ForeignKey(Import, models.CASCADE, null=True, blank=True, related_name="seeds")
    search = models.ForeignKey(
        Search, models.CASCADE, null=True, blank=True, related_name="+", help_text="Only if it has no import."
    )
    backward = models.BooleanField(default=True, help_text="Its references were asked for.")
    forward = models.BooleanField(default=True, help_text="The papers that cite it were asked for.")
    was_included = models.BooleanField(default=True, help_text="Or else it was only relevant.")
    is_whole = models.BooleanField(default=True, help_text="False if the search stopped within it.")
    references = models.JSONField(
        default=list, help_text="The lines, in that import, of those that it cites."
    )
    citing = models.JSONField(default=list, help_text="The lines of those that cite it.")

    def __str__(self) -> str:
        return f"citation {self.citation_id} as a seed"


class KeyPaper(models.Model):
    """A study that the search must find."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="key_papers")
    text = models.TextField(help_text="As the lead gave it: a DOI, a PMID, a title or a reference.")
    doi = models.CharField(max_length=255, blank=True)
    pmid = models.CharField(max_length=20, blank=True)
    # From a look-up.
    title = models.TextField(blank=True)
    abstract = models.TextField(blank=True)
    added_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.title or self.text
