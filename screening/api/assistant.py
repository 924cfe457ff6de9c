"""The language model: its trial, what it may do, and its answers."""

from django.http import Http404
from django.urls import path
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening import access
from screening.actions.assistant import control, voting
from screening.actions.locking import locked
from screening.api.base import LeadView, ProjectView
from screening.models.assistant import Answer, Assistant, Trial
from screening.queries.assistant.overview import Overview, TrialState
from screening.queries.citations.model_answers import answers_on


class CriterionAnswerSerializer(serializers.Serializer):
    kind = serializers.CharField(help_text="include or exclude.")
    criterion = serializers.CharField()
    answer = serializers.CharField(help_text="yes, no or unclear.")
    quote = serializers.CharField()


class ModelAnswerSerializer(serializers.ModelSerializer):
    model_label = serializers.CharField(source="label", help_text="relevant, irrelevant, unclear or empty.")
    model = serializers.CharField(source="setup")
    prompt_version = serializers.IntegerField(source="setup.prompt_version")
    criteria = serializers.SerializerMethodField()

    class Meta:
        model = Answer
        fields = ["citation", "model_label", "no_answer", "criteria", "model", "prompt_version", "created_at"]

    @extend_schema_field(CriterionAnswerSerializer(many=True))
    def get_criteria(self, answer: Answer) -> list[dict[str, str]]:
        return [
            {"kind": kind, "criterion": text, **given._asdict()} for (kind, text), given in answer.criteria
        ]


class TrialResultSerializer(serializers.ModelSerializer):
    sensitivity = serializers.FloatField(allow_null=True)
    specificity = serializers.FloatField(allow_null=True)

    class Meta:
        model = Trial
        exclude = ["id", "setup", "threshold", "created_at"]


class TrialSerializer(serializers.Serializer):
    state = serializers.CharField(source="trial_state", help_text=f"One of {', '.join(TrialState)}.")
    drawn = serializers.IntegerField(source="trial_progress.drawn")
    read = serializers.IntegerField(source="trial_progress.read")
    result = TrialResultSerializer(allow_null=True)
    misses = ModelAnswerSerializer(many=True)
    conclusion = serializers.CharField()


class AssistantSettingsSerializer(serializers.ModelSerializer):
    class Meta:
        model = Assistant
        fields = control.SETTINGS


class AssistantChangeSerializer(serializers.ModelSerializer):
    class Meta:
        model = Assistant
        fields = [*control.SETTINGS, "paused"]


class TokenEstimateSerializer(serializers.Serializer):
    a_citation = serializers.IntegerField()
    trial = serializers.IntegerField()
    all_citations = serializers.IntegerField()


class AssistantSerializer(serializers.Serializer):
    on = serializers.BooleanField(source="is_current")
    server = serializers.CharField(source="host", help_text="Where the text goes. Empty if none is named.")
    model = serializers.CharField(source="setup.model")
    prompt = serializers.CharField(source="setup.prompt")
    obstacle = serializers.CharField(help_text="Why it cannot be turned on.")
    change = serializers.CharField(help_text="Why it must be turned on again.")
    problem = serializers.CharField(source="assistant.problem", help_text="Why it has stopped.")
    settings = AssistantChangeSerializer(source="assistant")
    tokens = serializers.IntegerField(help_text="Used so far.")
    estimate = TokenEstimateSerializer(help_text="Of the tokens still to come.")
    read = serializers.IntegerField()
    trial = TrialSerializer(source="*")
    may_vote = serializers.BooleanField()
    settled = serializers.IntegerField(help_text="Citations on which it is the second reviewer.")


class AssistantView(LeadView):
    def overview(self, status: int = 200) -> Response:
        return Response(AssistantSerializer(Overview(self.member)).data, status)


class State(AssistantView):
    @extend_schema(summary="The language model's state and trial", responses=AssistantSerializer)
    def get(self, request: Request) -> Response:
        return self.overview()

    @extend_schema(
        summary="Turn the language model on, without a trial",
        request=AssistantSettingsSerializer,
        responses=AssistantSerializer,
    )
    def post(self, request: Request) -> Response:
        control.turn_on(self.member, **self.validated(AssistantSettingsSerializer, partial=True))
        return self.overview()

    @extend_schema(
        summary="Change what the language model may do, or pause it",
        request=AssistantChangeSerializer,
        responses=AssistantSerializer,
    )
    def patch(self, request: Request) -> Response:
        fields = self.validated(AssistantChangeSerializer, partial=True)
        with locked(self.member.project):
            if "paused" in fields:
                control.pause(self.member, paused=fields.pop("paused"))
            control.configure(self.member, **fields)
        return self.overview()

    @extend_schema(summary="Turn the language model off", responses={204: None})
    def delete(self, request: Request) -> Response:
        control.turn_off(self.member)
        return Response(status=204)


class StartTrial(AssistantView):
    @extend_schema(
        summary="Turn the language model on, and start or enlarge its trial",
        request=AssistantSettingsSerializer,
        responses={202: AssistantSerializer},
    )
    def post(self, request: Request) -> Response:
        control.start_trial(self.member, **self.validated(AssistantSettingsSerializer, partial=True))
        return self.overview(202)


class Votes(LeadView):
    @extend_schema(summary="Withdraw all of the language model's votes", responses={204: None})
    def delete(self, request: Request) -> Response:
        voting.withdraw_votes(self.member)
        return Response(status=204)


class OnCitation(ProjectView):
    @extend_schema(
        summary="The language model's answer, once you have voted", responses=ModelAnswerSerializer
    )
    def get(self, request: Request, citation_id: int) -> Response:
        citation = access.citation(self.member, citation_id)
        if not (answer := answers_on(self.member, [citation.pk]).get(citation.pk)):
            raise Http404("There is no answer that you may see.")
        return Response(ModelAnswerSerializer(answer).data)


_PROJECT = "projects/<int:project_id>/"
urlpatterns = [
    path(f"{_PROJECT}assistant/", State.as_view(), name="assistant"),
    path(f"{_PROJECT}assistant/trial/", StartTrial.as_view(), name="assistant_trial"),
    path(f"{_PROJECT}assistant/votes/", Votes.as_view(), name="assistant_votes"),
    path(f"{_PROJECT}citations/<int:citation_id>/model-answer/", OnCitation.as_view(), name="model_answer"),
]
