"""Whose a screening page is: one user in one project.

The browser keeps unsent work under that key, and names it in each request.
"""

from typing import Any

from rest_framework import exceptions, serializers
from rest_framework.request import Request

from screening.api.base import ProjectView
from screening.models.projects import Membership, Role


def owner_key(member: Membership) -> str:
    # With the date, because a new install at the same address counts its ids from 1 again.
    return f"{member.user_id}-{member.project_id}-{int(member.project.created_at.timestamp())}"


class OwnerSerializer(serializers.Serializer):
    seat = serializers.CharField()  # the owner's key, under the name that pages already open still send


class OwnedView(ProjectView):
    """Refuses a page that was opened under another sign-in."""

    role_to_write = Role.REVIEWER
    schema = None

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if self.validated(OwnerSerializer)["seat"] != owner_key(self.member):
            raise exceptions.PermissionDenied("This page was opened by someone else.")
