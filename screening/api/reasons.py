from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening.actions.deciding import reasons
from screening.api.base import ProjectView
from screening.models.projects import ExclusionReason


class ReasonSerializer(serializers.ModelSerializer):
    position = serializers.IntegerField(min_value=0, max_value=reasons.MAX_REASONS, help_text="From 0.")

    class Meta:
        model = ExclusionReason
        fields = ["id", "text", "position"]


class NewReasonSerializer(serializers.ModelSerializer):
    class Meta:
        model = ExclusionReason
        fields = ["text"]


class Reasons(ProjectView):
    @extend_schema(summary="List the exclusion reasons", responses=ReasonSerializer(many=True))
    def get(self, request: Request) -> Response:
        return self.page(self.member.project.reasons.filter(retired=False), ReasonSerializer)

    @extend_schema(
        summary="Add an exclusion reason", request=NewReasonSerializer, responses={201: ReasonSerializer}
    )
    def post(self, request: Request) -> Response:
        reason = reasons.add_reason(self.member, **self.validated(NewReasonSerializer))
        return Response(ReasonSerializer(reason).data, status=201)


class StarterReasons(ProjectView):
    @extend_schema(summary="Add the starter reasons that the list lacks", request=None, responses={204: None})
    def post(self, request: Request) -> Response:
        reasons.add_starter_reasons(self.member)
        return Response(status=204)


class OneReason(ProjectView):
    def reason(self, reason_id: int) -> ExclusionReason:
        return get_object_or_404(self.member.project.reasons, pk=reason_id, retired=False)

    @extend_schema(summary="Reword or move a reason", request=ReasonSerializer, responses=ReasonSerializer)
    def patch(self, request: Request, reason_id: int) -> Response:
        reason = self.reason(reason_id)
        reasons.change_reason(self.member, reason, **self.validated(ReasonSerializer, partial=True))
        return Response(ReasonSerializer(reason).data)

    @extend_schema(summary="Remove a reason; votes keep it", responses={204: None})
    def delete(self, request: Request, reason_id: int) -> Response:
        reasons.remove_reason(self.member, self.reason(reason_id))
        return Response(status=204)


urlpatterns = [
    path("projects/<int:project_id>/reasons/", Reasons.as_view(), name="reasons"),
    path("projects/<int:project_id>/reasons/starter/", StarterReasons.as_view(), name="starter_reasons"),
    path("projects/<int:project_id>/reasons/<int:reason_id>/", OneReason.as_view(), name="reason"),
]
