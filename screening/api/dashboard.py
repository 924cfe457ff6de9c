from dataclasses import replace

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening.api.base import LeadView, StageView
from screening.api.projects import ProgressSerializer
from screening.queries.team.dashboard import Bottleneck, dashboard
from screening.queries.team.progress import awaiting, retrieval
from screening.rules.full_text_words import STATUS_WORDS
from screening.stages import FULL_TEXTS


class AgreementSerializer(serializers.Serializer):
    compared = serializers.IntegerField(help_text="Pairs of first votes.")
    percent = serializers.FloatField(allow_null=True)
    kappa = serializers.FloatField(allow_null=True, help_text="Cohen's, with maybe as a third label.")


class ReviewerPairSerializer(serializers.Serializer):
    first = serializers.IntegerField(source="first.pk")
    second = serializers.IntegerField(source="second.pk")
    agreement = AgreementSerializer()


class TeamAgreementSerializer(serializers.Serializer):
    overall = AgreementSerializer()
    pairs = ReviewerPairSerializer(many=True)
    changed = serializers.IntegerField(help_text="First votes that have been changed since.")


class WorkSerializer(serializers.Serializer):
    member = serializers.IntegerField(source="member.pk")
    votes = serializers.IntegerField()
    limit = serializers.IntegerField(allow_null=True, help_text="Their share, in votes.")
    queue = serializers.IntegerField()
    inclusion_percent = serializers.FloatField(source="inclusion_rate", allow_null=True)
    seconds = serializers.FloatField(allow_null=True, help_text="For a citation, lately.")
    per_day = serializers.FloatField()
    finish = serializers.DateField(allow_null=True)
    late = serializers.BooleanField()


class DaySerializer(serializers.Serializer):
    date = serializers.DateField()
    votes = serializers.IntegerField()


class BottleneckSerializer(serializers.Serializer):
    members = serializers.SerializerMethodField()
    citations = serializers.IntegerField(source="wait.citations")
    assigned = serializers.BooleanField(source="wait.assigned", help_text="Or else all others have voted.")
    idle = serializers.BooleanField(help_text="None of them has screened in the last two weeks.")

    def get_members(self, bottleneck: Bottleneck) -> list[int]:
        return [member.pk for member in bottleneck.wait.members]


class DashboardSerializer(serializers.Serializer):
    progress = ProgressSerializer()
    votes_left = serializers.IntegerField()
    finish = serializers.DateField(allow_null=True)
    uncovered = serializers.IntegerField(help_text="Votes that fall in no one's share.")
    short = serializers.IntegerField(help_text="Citations that need a vote which no one is left to cast.")
    bottlenecks = BottleneckSerializer(many=True, help_text="Citations that wait for particular members.")
    maybes = serializers.IntegerField()
    maybes_for_leads = serializers.IntegerField(help_text="On their list, or routed to one of them.")
    days = DaySerializer(many=True)
    team = WorkSerializer(many=True)
    agreement = TeamAgreementSerializer()


class RetrievalSerializer(serializers.Serializer):
    sought = serializers.IntegerField()
    without_pdf = serializers.IntegerField(help_text="Of those that are to be assessed.")
    set_aside = serializers.DictField(child=serializers.IntegerField(), help_text="By state.")


class FullTextDashboardSerializer(DashboardSerializer):
    uncovered = maybes = maybes_for_leads = None  # type: ignore[assignment]
    retrieval = RetrievalSerializer()


class AwaitingSerializer(serializers.Serializer):
    queue = serializers.IntegerField()
    pilot = serializers.IntegerField(help_text="The part of the queue that is a pilot round's.")
    second_votes = serializers.IntegerField()
    share_left = serializers.IntegerField(allow_null=True)
    due = serializers.DateField(allow_null=True)
    conflicts = serializers.IntegerField(allow_null=True, help_text="Null if you resolve none.")
    maybes = serializers.IntegerField(allow_null=True, help_text="For leads, like short.")
    short = serializers.IntegerField(allow_null=True)


class Dashboard(LeadView):
    @extend_schema(summary="Progress, each member's work, and agreement", responses=DashboardSerializer)
    def get(self, request: Request) -> Response:
        return Response(DashboardSerializer(dashboard(self.member)).data)


class FullTextDashboard(LeadView):
    @extend_schema(summary="The dashboard's figures for full texts", responses=FullTextDashboardSerializer)
    def get(self, request: Request) -> Response:
        board = dashboard(self.member, FULL_TEXTS)
        counts = board.progress.by_status or {}
        in_words = replace(
            board.progress, by_status={word: counts[key] for key, word in STATUS_WORDS.items()}
        )
        figures = vars(board) | {"progress": in_words, "retrieval": retrieval(self.member.project)}
        return Response(FullTextDashboardSerializer(figures).data)


class Awaiting(StageView):
    @extend_schema(summary="What waits for you", responses=AwaitingSerializer)
    def get(self, request: Request) -> Response:
        return Response(AwaitingSerializer(awaiting(self.member, self.stage)).data)


urlpatterns = [
    path("projects/<int:project_id>/dashboard/", Dashboard.as_view(), name="dashboard"),
    path(
        "projects/<int:project_id>/full-texts/dashboard/",
        FullTextDashboard.as_view(),
        name="full_text_dashboard",
    ),
    path("projects/<int:project_id>/awaiting/", Awaiting.as_view(), name="awaiting"),
]
