"""Whose a screening page is: one user in one stage of one project.

The browser keeps unsent work under that key, and names it in each request.
"""

from typing import Any

from rest_framework import exceptions, serializers
from rest_framework.request import Request

from screening.api.base import ProjectView
from screening.models.projects import Membership, Role
from screening.stages import ABSTRACTS, FULL_TEXTS, Stage

# The first stage has none, as in the outboxes that release 1.0.0 left in browsers.
SUFFIXES = {ABSTRACTS: "", FULL_TEXTS: "-full-texts"}


def owner_key(member: Membership, stage: Stage = ABSTRACTS) -> str:
    # With the date, because a new install at the same address counts its ids from 1 again.
    created = int(member.project.created_at.timestamp())
    return f"{member.user_id}-{member.project_id}-{created}{SUFFIXES[stage]}"


class OwnerSerializer(serializers.Serializer):
    seat = serializers.CharField()  # the owner's key, under the name that pages already open still send


class OwnedView(ProjectView):
    """Refuses a page that was opened under another sign-in, or for another stage."""

    role_to_write = Role.REVIEWER
    schema = None
    stage = ABSTRACTS

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if self.validated(OwnerSerializer)["seat"] != owner_key(self.member, self.stage):
            raise exceptions.PermissionDenied("This page was opened by someone else.")
