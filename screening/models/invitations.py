from django.db import models
from django.utils import timezone

from screening.models.projects import Membership, Project, Role


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def open(self) -> "InvitationQuerySet":
        return self.filter(closed_at=None, expires_at__gt=timezone.now())


class Invitation(models.Model):
    """A link that lets people join. One for an address works once; any other until it is closed.

    Only a hash of the link's secret is kept.
    """

    local = True

    project = models.ForeignKey(Project, models.CASCADE, related_name="invitations")
    created_by = models.ForeignKey(Membership, models.CASCADE, related_name="invitations")
    email = models.EmailField(blank=True)
    role = models.CharField(max_length=10, choices=Role, default=Role.REVIEWER)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    closed_at = models.DateTimeField(null=True, blank=True, help_text="When it was used up or revoked.")

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return self.email or "Anyone with the link"
