from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening.actions.finishing import machine
from screening.actions.finishing.double_check import start_check
from screening.api.base import LeadView
from screening.api.members import MemberView
from screening.ids import IdField
from screening.models.stopping import MachineRun, Scope
from screening.queries.finishing.machine import CheckState, candidates, check_report


class MachineRunSerializer(serializers.ModelSerializer):
    scope = serializers.CharField(help_text="rest, threshold, committee or earlier.")
    state = serializers.CharField(help_text="excluding, done, undoing or undone.")

    class Meta:
        model = MachineRun
        fields = ["id", "member", "created_at", "scope", "threshold", "state", "chosen", "excluded"]


class MachineOrderSerializer(serializers.Serializer):
    scope = serializers.ChoiceField([scope.value for scope in machine.ON_REQUEST])
    threshold = serializers.FloatField(
        min_value=0, max_value=1, required=False, help_text="For that scope alone."
    )

    def validate(self, sent: dict[str, Any]) -> dict[str, Any]:
        if "threshold" in sent and sent["scope"] != Scope.THRESHOLD:
            raise serializers.ValidationError({"threshold": "It goes only with the scope `threshold`."})
        return sent


class MachinePreviewSerializer(serializers.Serializer):
    count = serializers.IntegerField()


class CheckOrderSerializer(serializers.Serializer):
    member = IdField(help_text="The id of the member who reads them.")
    size = serializers.IntegerField(min_value=1, required=False, help_text="Without it, all of them.")


class CheckReportSerializer(serializers.Serializer):
    member = serializers.IntegerField(source="check.member_id")
    excluded = serializers.IntegerField(source="check.excluded")
    size = serializers.IntegerField(source="check.size")
    state = serializers.ChoiceField([state.value for state in CheckState])
    read = serializers.IntegerField()
    relevant = serializers.IntegerField(help_text="With the maybes and conflicts.")
    most_missed = serializers.IntegerField(allow_null=True, help_text="With 95% confidence.")
    least_recall = serializers.FloatField(allow_null=True, help_text="Null while any are not covered.")
    not_covered = serializers.IntegerField(help_text="Unread citations that the check did not draw from.")


class MachineRuns(LeadView):
    @extend_schema(summary="List exclusions by machine", responses=MachineRunSerializer(many=True))
    def get(self, request: Request) -> Response:
        return self.page(self.member.project.machine_runs.all(), MachineRunSerializer)

    @extend_schema(
        summary="Exclude unscreened citations by machine",
        request=MachineOrderSerializer,
        responses={202: MachineRunSerializer},
    )
    def post(self, request: Request) -> Response:
        run = machine.exclude(self.member, **self.validated(MachineOrderSerializer))
        return Response(MachineRunSerializer(run).data, status=202)


class MachinePreview(LeadView):
    @extend_schema(
        summary="How many citations the machine would exclude",
        parameters=[MachineOrderSerializer],
        responses=MachinePreviewSerializer,
    )
    def get(self, request: Request) -> Response:
        order = self.validated_query(MachineOrderSerializer)
        return Response({"count": len(candidates(self.member.project, **order))})


class OneMachineRun(LeadView):
    @extend_schema(summary="An exclusion's progress", responses=MachineRunSerializer)
    def get(self, request: Request, run_id: int) -> Response:
        run = get_object_or_404(self.member.project.machine_runs, pk=run_id)
        return Response(MachineRunSerializer(run).data)

    @extend_schema(summary="Undo an exclusion by machine", responses={202: MachineRunSerializer})
    def delete(self, request: Request, run_id: int) -> Response:
        run = get_object_or_404(self.member.project.machine_runs, pk=run_id)
        machine.undo(self.member, run)
        return Response(MachineRunSerializer(run).data, status=202)


class DoubleCheck(MemberView):
    @extend_schema(summary="What the double-check has found", responses=CheckReportSerializer)
    def get(self, request: Request) -> Response:
        if (report := check_report(self.member.project)) is None:
            raise Http404("No double-check has been started.")
        return Response(CheckReportSerializer(report).data)

    @extend_schema(
        summary="Have a member double-check the machine's exclusions",
        request=CheckOrderSerializer,
        responses={201: CheckReportSerializer},
    )
    def post(self, request: Request) -> Response:
        sent = self.validated(CheckOrderSerializer)
        start_check(self.member, self.colleague(sent["member"]), sent.get("size"))
        return Response(CheckReportSerializer(check_report(self.member.project)).data, status=201)


urlpatterns = [
    path("projects/<int:project_id>/machine-runs/", MachineRuns.as_view(), name="machine_runs"),
    path("projects/<int:project_id>/machine-runs/preview/", MachinePreview.as_view(), name="machine_preview"),
    path("projects/<int:project_id>/machine-runs/<int:run_id>/", OneMachineRun.as_view(), name="machine_run"),
    path("projects/<int:project_id>/double-check/", DoubleCheck.as_view(), name="double_check"),
]
