from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening.actions.team import invitations, members
from screening.api.base import LeadView, ProjectView
from screening.models.projects import Membership, Role


class MemberSerializer(serializers.ModelSerializer):
    FOR_LEADS = ("email", "expertise", "share", "quota", "due")

    email = serializers.EmailField(source="user.email", allow_null=True)
    name = serializers.CharField(source="user.name")
    expertise = serializers.IntegerField(allow_null=True)

    class Meta:
        model = Membership
        fields = ["id", "email", "name", "role", "expertise", "share", "quota", "due", "left_at"]

    def to_representation(self, member: Membership) -> dict[str, Any]:
        shown, reader = super().to_representation(member), self.context["reader"]
        return shown if reader.is_lead or reader == member else shown | dict.fromkeys(self.FOR_LEADS)


class MemberChangeSerializer(serializers.ModelSerializer):
    class Meta:
        model = Membership
        fields = ["role", "expertise", "share", "quota", "due"]


class NewMemberSerializer(serializers.Serializer):
    email = serializers.EmailField(max_length=254)
    role = serializers.ChoiceField(Role.choices, default=Role.REVIEWER)


class MemberListSerializer(serializers.Serializer):
    former = serializers.BooleanField(default=False, help_text="List those who have left instead.")


class RemovalSerializer(serializers.Serializer):
    withdraw = serializers.BooleanField(default=False, help_text="Withdraw their votes too.")


class MemberView(LeadView):
    def colleague(self, member_id: int) -> Membership:
        return get_object_or_404(self.member.project.members, pk=member_id)


class Members(ProjectView):
    @extend_schema(
        summary="List the team; a reviewer gets only the others' names and roles",
        parameters=[MemberListSerializer],
        responses=MemberSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        former = self.validated_query(MemberListSerializer)["former"]
        team = self.member.project.members.filter(left_at__isnull=not former)
        return self.page(team.select_related("user").order_by("pk"), MemberSerializer, reader=self.member)

    @extend_schema(
        summary="Add an existing account", request=NewMemberSerializer, responses={201: MemberSerializer}
    )
    def post(self, request: Request) -> Response:
        member = invitations.add_known(self.member, **self.validated(NewMemberSerializer))
        return Response(MemberSerializer(member, context={"reader": self.member}).data, status=201)


class OneMember(MemberView):
    @extend_schema(
        summary="Change a member's role, expertise or share",
        request=MemberChangeSerializer,
        responses=MemberSerializer,
    )
    def patch(self, request: Request, member_id: int) -> Response:
        colleague = self.colleague(member_id)
        members.change_member(self.member, colleague, **self.validated(MemberChangeSerializer, partial=True))
        return Response(MemberSerializer(colleague, context={"reader": self.member}).data)

    @extend_schema(summary="Remove a member", parameters=[RemovalSerializer], responses={204: None})
    def delete(self, request: Request, member_id: int) -> Response:
        colleague = self.colleague(member_id)
        members.remove_member(self.member, colleague, **self.validated_query(RemovalSerializer))
        return Response(status=204)


class MemberVotes(MemberView):
    @extend_schema(summary="Withdraw the votes of someone who has left", responses={204: None})
    def delete(self, request: Request, member_id: int) -> Response:
        members.withdraw_votes(self.member, self.colleague(member_id))
        return Response(status=204)


class Leave(ProjectView):
    role_to_write = Role.REVIEWER

    @extend_schema(summary="Leave the project; your votes stay", request=None, responses={204: None})
    def post(self, request: Request) -> Response:
        members.leave(self.member)
        return Response(status=204)


urlpatterns = [
    path("projects/<int:project_id>/members/", Members.as_view(), name="members"),
    path("projects/<int:project_id>/members/<int:member_id>/", OneMember.as_view(), name="member"),
    path(
        "projects/<int:project_id>/members/<int:member_id>/votes/", MemberVotes.as_view(), name="member_votes"
    ),
    path("projects/<int:project_id>/leave/", Leave.as_view(), name="leave"),
]
