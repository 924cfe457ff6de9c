"""Looking for open-access copies of full texts, and where those that were found came from."""

from django.core.validators import URLValidator
from django.db import models
from django.utils import timezone

from screening.models.accounts import User
from screening.models.citations import Citation
from screening.models.full_texts import FullTextFile
from screening.models.projects import Project
from screening.outside import open_access

MAX_NAME_LENGTH = 200

web_address = URLValidator(["http", "https"])


class Outcome(models.TextChoices):
    WAITING = "waiting"
    ATTACHED = "attached"
    DOUBTFUL = "doubtful"  # a PDF came, but may be another article
    NO_COPY = "no_copy"
    FAILED = "failed"
    CANCELLED = "cancelled"


class CopyLookup(models.Model):
    """The latest look for one full text's copy. Those of one request share `asked_at`."""

    local = True

    project = models.ForeignKey(Project, models.CASCADE, related_name="copy_lookups")
    citation = models.OneToOneField(Citation, models.CASCADE, primary_key=True, related_name="copy_lookup")
    asked_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    asked_at = models.DateTimeField()
    outcome = models.CharField(max_length=20, choices=Outcome, default=Outcome.WAITING)
    cause = models.TextField(blank=True, help_text="Why no copy has come.")
    link = models.TextField(blank=True, help_text="Where a person may have more luck.")
    attempts = models.PositiveSmallIntegerField(default=0)
    not_before = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"look for a copy of citation {self.pk}"


class Version(models.TextChoices):
    PUBLISHED = open_access.PUBLISHED, "Published version"
    ACCEPTED = open_access.ACCEPTED, "Accepted manuscript"
    UNKNOWN = open_access.UNKNOWN, "Unknown version"
    PREPRINT = open_access.PREPRINT, "Preprint"


class OpenCopy(models.Model):
    """What the service said of a PDF that Winnow fetched."""

    file = models.OneToOneField(FullTextFile, models.CASCADE, related_name="open_copy")
    url = models.TextField(blank=True, validators=[web_address])
    source = models.CharField(max_length=MAX_NAME_LENGTH, help_text="The journal or repository that held it.")
    found_by = models.CharField(max_length=MAX_NAME_LENGTH, help_text="The service that listed it.")
    version = models.CharField(max_length=20, choices=Version)
    licence = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)

    def __str__(self) -> str:
        return f"{self.get_version_display()} from {self.source}"
