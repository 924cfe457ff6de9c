from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening.actions.abstracts import pilots
from screening.api.base import ProjectView
from screening.api.conflicts import CaseSerializer
from screening.api.dashboard import TeamAgreementSerializer
from screening.models.assignments import Pilot
from screening.queries.abstracts.pilots import pilot_report


class PilotSerializer(serializers.ModelSerializer):
    class Meta:
        model = Pilot
        fields = ["id", "started_at", "ended_at"]


class NewPilotSerializer(serializers.Serializer):
    size = serializers.IntegerField(min_value=1, max_value=pilots.MAX_SIZE, default=pilots.DEFAULT_SIZE)


class TurnoutSerializer(serializers.Serializer):
    member = serializers.IntegerField(source="member.pk")
    screened = serializers.IntegerField()


class PilotReportSerializer(serializers.Serializer):
    pilot = PilotSerializer()
    size = serializers.IntegerField()
    left = serializers.IntegerField(help_text="For you to screen.")
    turnout = TurnoutSerializer(many=True)
    differences = CaseSerializer(many=True, allow_null=True, help_text="Null until a reviewer has finished.")
    agreement = TeamAgreementSerializer(allow_null=True)


class Pilots(ProjectView):
    @extend_schema(summary="List the pilot rounds", responses=PilotSerializer(many=True))
    def get(self, request: Request) -> Response:
        return self.page(self.member.project.pilots.order_by("pk"), PilotSerializer)

    @extend_schema(
        summary="Start a pilot round", request=NewPilotSerializer, responses={201: PilotSerializer}
    )
    def post(self, request: Request) -> Response:
        pilot = pilots.start_pilot(self.member, **self.validated(NewPilotSerializer))
        return Response(PilotSerializer(pilot).data, status=201)


class OnePilot(ProjectView):
    @extend_schema(summary="Where reviewers differed in a pilot round", responses=PilotReportSerializer)
    def get(self, request: Request, pilot_id: int) -> Response:
        pilot = get_object_or_404(self.member.project.pilots, pk=pilot_id)
        return Response(PilotReportSerializer(pilot_report(self.member, pilot)).data)


class EndPilot(ProjectView):
    @extend_schema(summary="End the pilot round that is under way", request=None, responses={204: None})
    def post(self, request: Request) -> Response:
        pilots.end_pilot(self.member)
        return Response(status=204)


urlpatterns = [
    path("projects/<int:project_id>/pilots/", Pilots.as_view(), name="pilots"),
    path("projects/<int:project_id>/pilots/end/", EndPilot.as_view(), name="end_pilot"),
    path("projects/<int:project_id>/pilots/<int:pilot_id>/", OnePilot.as_view(), name="pilot"),
]
