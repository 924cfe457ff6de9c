from typing import cast

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening.actions.team import invitations
from screening.api.base import LeadView, ProjectView, View
from screening.api.projects import ProjectDetailSerializer, described
from screening.models.accounts import User
from screening.models.invitations import Invitation
from screening.models.projects import Role
from screening.queries.team.invitations import open_invitations


class InvitationSerializer(serializers.ModelSerializer):
    class Meta:
        model = Invitation
        fields = ["id", "email", "role", "created_at", "expires_at"]


class NewInvitationSerializer(serializers.Serializer):
    email = serializers.EmailField(
        required=False, max_length=254, help_text="Without one, the link works for anyone who has it."
    )
    role = serializers.ChoiceField(Role.choices, default=Role.REVIEWER)
    days = serializers.IntegerField(
        min_value=1, max_value=invitations.MAX_DAYS, default=invitations.DEFAULT_DAYS
    )


class IssuedInvitationSerializer(serializers.Serializer):
    invitation = InvitationSerializer()
    link = serializers.URLField(help_text="Cannot be shown again.")
    mailed = serializers.BooleanField(help_text="When false, pass the link on yourself.")


class AcceptanceSerializer(serializers.Serializer):
    secret = serializers.CharField(max_length=100, help_text="The last part of the link.")


class Invitations(LeadView):
    @extend_schema(summary="List the open invitations", responses=InvitationSerializer(many=True))
    def get(self, request: Request) -> Response:
        return self.page(open_invitations(self.member), InvitationSerializer)

    @extend_schema(
        summary="Invite by e-mail or by link",
        request=NewInvitationSerializer,
        responses={201: IssuedInvitationSerializer},
    )
    def post(self, request: Request) -> Response:
        site = request.build_absolute_uri("/")
        issued = invitations.invite(self.member, site, **self.validated(NewInvitationSerializer))
        return Response(IssuedInvitationSerializer(issued).data, status=201)


class OneInvitation(ProjectView):
    @extend_schema(summary="Revoke an invitation", responses={204: None})
    def delete(self, request: Request, invitation_id: int) -> Response:
        invitations.revoke(self.member, get_object_or_404(self.member.project.invitations, pk=invitation_id))
        return Response(status=204)


class Join(View):
    @extend_schema(
        summary="Accept an invitation", request=AcceptanceSerializer, responses=ProjectDetailSerializer
    )
    def post(self, request: Request) -> Response:
        invitation = invitations.find(**self.validated(AcceptanceSerializer))
        return Response(described(invitations.accept(cast(User, request.user), invitation)))


urlpatterns = [
    path("projects/<int:project_id>/invitations/", Invitations.as_view(), name="invitations"),
    path(
        "projects/<int:project_id>/invitations/<int:invitation_id>/",
        OneInvitation.as_view(),
        name="invitation",
    ),
    path("join/", Join.as_view(), name="join"),
]
