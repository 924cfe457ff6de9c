from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening.api.base import ProjectView
from screening.queries.team.next_action import next_action
from screening.queries.team.pipeline import Pipeline, State
from screening.queries.team.to_do import Kind, ToDo
from screening.stages import FULL_TEXTS


class ToDoSerializer(serializers.Serializer):
    kind = serializers.CharField(help_text=f"One of {', '.join(Kind)}.")
    stage = serializers.SerializerMethodField(help_text="abstracts or full_texts.")
    count = serializers.IntegerField()
    wording = serializers.CharField()

    def get_stage(self, to_do: ToDo) -> str:
        return "full_texts" if to_do.stage is FULL_TEXTS else "abstracts"


class NextActionSerializer(serializers.Serializer):
    name = serializers.CharField()
    title = serializers.CharField()
    why = serializers.CharField()


class StepFigureSerializer(serializers.Serializer):
    count = serializers.IntegerField()
    wording = serializers.CharField()


class PipelineStepSerializer(serializers.Serializer):
    name = serializers.CharField()
    state = serializers.CharField(help_text=f"One of {', '.join(State)}.")
    figures = StepFigureSerializer(many=True)


class OverviewSerializer(serializers.Serializer):
    next_action = NextActionSerializer()
    to_do = ToDoSerializer(many=True)
    steps = PipelineStepSerializer(many=True)


class Overview(ProjectView):
    @extend_schema(summary="The review's steps, and what you should do next", responses=OverviewSerializer)
    def get(self, request: Request) -> Response:
        pipeline = Pipeline(self.member)
        found = {"next_action": next_action(pipeline), "to_do": pipeline.to_do, "steps": pipeline.steps}
        return Response(OverviewSerializer(found).data)


urlpatterns = [path("projects/<int:project_id>/overview/", Overview.as_view(), name="overview")]
