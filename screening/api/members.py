from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening.actions.members import add_member
from screening.api.base import ProjectView
from screening.models.projects import Membership, Role


class MemberSerializer(serializers.ModelSerializer):
    email = serializers.EmailField(source="user.email")
    name = serializers.CharField(source="user.name")

    class Meta:
        model = Membership
        fields = ["id", "email", "name", "role", "expertise"]


class NewMemberSerializer(serializers.Serializer):
    email = serializers.EmailField()
    role = serializers.ChoiceField(Role.choices, default=Role.REVIEWER)


class Members(ProjectView):
    @extend_schema(summary="List the team", responses=MemberSerializer(many=True))
    def get(self, request: Request) -> Response:
        return self.page(
            self.member.project.members.active().select_related("user").order_by("pk"), MemberSerializer
        )

    @extend_schema(
        summary="Add an existing account", request=NewMemberSerializer, responses={201: MemberSerializer}
    )
    def post(self, request: Request) -> Response:
        member = add_member(self.member, **self.validated(NewMemberSerializer))
        return Response(MemberSerializer(member).data, status=201)


urlpatterns = [path("projects/<int:project_id>/members/", Members.as_view(), name="members")]
