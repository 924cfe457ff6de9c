from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening import access
from screening.actions.ranking import options
from screening.api.base import LeadView, ProjectView
from screening.api.projects import RankingSerializer
from screening.models.projects import Membership
from screening.queries.ranking.explanations import why_ranked
from screening.queries.ranking.options import OFFERED, choices
from screening.queries.ranking.semantic import Phase, semantic_state
from screening.queries.ranking.state import ranking_state


def _offered(name: str) -> serializers.ChoiceField:
    return serializers.ChoiceField([(str(value), wording.name) for value, wording in OFFERED[name].items()])


class RankingChoicesSerializer(serializers.Serializer):
    ordering = _offered("ordering")
    form = _offered("form")
    solver = _offered("solver")
    combination = _offered("combination")
    semantic = serializers.BooleanField(help_text="Turning it on downloads an embedding model, once.")


class SemanticViewSerializer(serializers.Serializer):
    phase = serializers.CharField(help_text=", ".join(Phase))
    embedded = serializers.IntegerField()
    citations = serializers.IntegerField()
    error = serializers.CharField(source="problem", help_text="Why it failed, if it did.")


class RankingDetailSerializer(RankingChoicesSerializer):
    state = RankingSerializer()
    semantic_view = SemanticViewSerializer()


class WordEffectSerializer(serializers.Serializer):
    text = serializers.CharField()
    effect = serializers.FloatField(help_text="On the score; above zero is towards relevant.")


class ExplanationSerializer(serializers.Serializer):
    place = serializers.IntegerField(
        allow_null=True, help_text="By score, from 1. Null until there is a model."
    )
    ranked = serializers.IntegerField(help_text="How many citations are ranked.")
    towards = WordEffectSerializer(many=True)
    against = WordEffectSerializer(many=True)
    semantic = serializers.BooleanField(help_text="The semantic view took part too, which no word explains.")


def described(lead: Membership) -> Response:
    states = {"state": ranking_state(lead), "semantic_view": semantic_state(lead.project)}
    return Response(RankingDetailSerializer(choices(lead.project) | states).data)


class ProjectRanking(LeadView):
    @extend_schema(summary="How citations are ranked", responses=RankingDetailSerializer)
    def get(self, request: Request) -> Response:
        return described(self.member)

    @extend_schema(
        summary="Change how citations are ranked",
        request=RankingChoicesSerializer,
        responses=RankingDetailSerializer,
    )
    def patch(self, request: Request) -> Response:
        options.choose(self.member, **self.validated(RankingChoicesSerializer, partial=True))
        return described(self.member)


class RetrySemantic(ProjectView):
    @extend_schema(
        summary="Try a failed semantic view again", request=None, responses=RankingDetailSerializer
    )
    def post(self, request: Request) -> Response:
        options.retry_semantic(self.member)
        return described(self.member)


class WhyRanked(LeadView):
    @extend_schema(
        summary="The words that moved a citation's score most; 204 until it is ranked",
        responses={200: ExplanationSerializer, 204: None},
    )
    def get(self, request: Request, citation_id: int) -> Response:
        why = why_ranked(self.member, access.citation(self.member, citation_id))
        return Response(ExplanationSerializer(why).data) if why else Response(status=204)


urlpatterns = [
    path("projects/<int:project_id>/ranking/", ProjectRanking.as_view(), name="ranking"),
    path("projects/<int:project_id>/ranking/semantic/retry/", RetrySemantic.as_view(), name="retry_semantic"),
    path(
        "projects/<int:project_id>/citations/<int:citation_id>/explanation/",
        WhyRanked.as_view(),
        name="explanation",
    ),
]
