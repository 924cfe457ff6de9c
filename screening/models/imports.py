from django.db import models
from django.utils import timezone

from screening.models.accounts import User
from screening.models.projects import Project
from screening.models.searches import Search


class ImportState(models.TextChoices):
    WAITING = "waiting"
    FETCHING = "fetching", "Asking PubMed"
    RUNNING = "running"
    NEEDS_MAPPING = "needs_mapping", "Needs you"
    DONE = "done"
    FAILED = "failed"
    UNDONE = "undone"


class Ask(models.TextChoices):
    """When an import stops to have its columns mapped. An unclear table always stops it."""

    IF_UNCLEAR = "if_unclear"
    IF_EARLIER_WORK = "if_earlier_work"
    ALWAYS = "always"


class Import(models.Model):
    """One file or fetch. Its citations are written in batches, and appear together when it is done."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="imports")
    created_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    file_name = models.CharField(max_length=255)
    digest = models.CharField(max_length=64, blank=True, help_text="The file's SHA-256.")
    search = models.ForeignKey(
        Search,
        models.RESTRICT,
        null=True,
        blank=True,
        related_name="imports",
        help_text="Null for what was inherited from an earlier project.",
    )
    # Replaced only while that import, or one that replaces it in turn, is done: see rules.searches.replaced.
    replaced_by = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="replaces")
    query = models.TextField(blank=True, help_text="Set for a search of PubMed.")
    only_new = models.BooleanField(default=False, help_text="Fetch no PMID that the project has.")
    found = models.PositiveIntegerField(default=0, help_text="By its query, whether fetched or not.")
    added_by_hand = models.BooleanField(
        default=False, help_text="A lead pasted its identifiers, or typed it."
    )

    ask = models.CharField(max_length=20, choices=Ask, default=Ask.IF_UNCLEAR)
    preview = models.JSONField(default=dict, blank=True)
    mapping = models.JSONField(default=dict, blank=True, help_text="A column's name for each field.")
    work = models.JSONField(default=list, blank=True, help_text="The columns to take earlier work from.")
    chosen_encoding = models.CharField(max_length=20, blank=True, help_text="Empty to detect it.")
    next_encoding = models.CharField(max_length=20, blank=True, help_text="Set while it is being read again.")

    state = models.CharField(max_length=20, choices=ImportState, default=ImportState.WAITING)
    progress = models.FloatField(default=0)
    finished_at = models.DateTimeField(null=True, blank=True)
    undoing = models.BooleanField(default=False)
    reconciling = models.BooleanField(
        default=False, help_text="Other imports' citations are yet to gain or lose what this one brought."
    )

    format = models.CharField(max_length=200, blank=True)
    encoding = models.CharField(max_length=20, blank=True, help_text="In which the text was read.")
    error = models.TextField(blank=True)
    added = models.PositiveIntegerField(default=0)
    merged = models.PositiveIntegerField(default=0)
    suggested = models.PositiveIntegerField(default=0, help_text="Doubtful pairs of duplicates.")
    earlier_work = models.JSONField(default=dict, blank=True, help_text="How much came along, by kind.")
    skipped = models.JSONField(default=list)
    warnings = models.JSONField(default=list)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.file_name

    def change(self, **values: object) -> None:
        """Save only these fields, since a lead may move the import while a worker holds it."""
        for name, value in values.items():
            setattr(self, name, value)
        self.save(update_fields=values)

    @property
    def source(self) -> str:
        return self.search.name if self.search else self.file_name

    @property
    def is_under_way(self) -> bool:
        unread = self.state in (ImportState.WAITING, ImportState.FETCHING, ImportState.RUNNING)
        return unread or self.undoing or bool(self.next_encoding)

    @property
    def file_blob(self) -> str:
        return f"upload/{self.pk}"

    @property
    def records_blob(self) -> str:
        """Records that came from PubMed or a look-up, and need no parsing."""
        return f"records/{self.pk}"

    @property
    def citations_blob(self) -> str:
        """Which of another project's citations are to be copied."""
        return f"citations/{self.pk}"
