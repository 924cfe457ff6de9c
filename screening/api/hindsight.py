from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening.api.base import LeadView
from screening.queries.hindsight.losses import Verdict, hindsight
from screening.queries.hindsight.places import How
from screening.queries.hindsight.stops import Rule


class LossSerializer(serializers.Serializer):
    rule = serializers.CharField(help_text=f"One of {', '.join(Rule)}.")
    stop_after = serializers.IntegerField(
        allow_null=True, help_text="How many had been screened when it first said stop."
    )
    screened_later = serializers.IntegerField(help_text="The other counts are among these.")
    relevant = serializers.IntegerField()
    studies = serializers.IntegerField(help_text="Included studies that stopping would have lost.")
    reports = serializers.IntegerField(help_text="Included reports that stopping would have lost.")
    key_papers = serializers.IntegerField()
    uncertain = serializers.IntegerField(help_text="With no final decision, or included but hand-picked.")


class PlacedPaperSerializer(serializers.Serializer):
    citation = serializers.IntegerField(source="citation_id")
    title = serializers.CharField()
    study = serializers.CharField(help_text="Its name. Empty unless the report is included.")
    key_paper = serializers.BooleanField(source="is_key_paper")
    how = serializers.CharField(source="place.how", help_text=f"One of {', '.join(How)}.")
    screened_as = serializers.IntegerField(
        source="place.screened_as", allow_null=True, help_text="Its place in the order screened, from 1."
    )
    in_queue = serializers.IntegerField(
        source="place.in_queue", allow_null=True, help_text="Its present rank among the unscreened citations."
    )
    after_stop = serializers.ListField(
        child=serializers.CharField(), help_text="The rules that had said stop before it was read."
    )


class HindsightSerializer(serializers.Serializer):
    verdict = serializers.CharField(help_text=f"One of {', '.join(Verdict)}.")
    sentence = serializers.CharField()
    recall_target = serializers.FloatField()
    citations = serializers.IntegerField(source="sequence.history.citations")
    unread = serializers.IntegerField(help_text="Nothing is known of these.")
    losses = LossSerializer(many=True)
    papers = PlacedPaperSerializer(many=True)
    key_papers_missed = serializers.IntegerField(help_text="They are not in the project.")


class InHindsight(LeadView):
    @extend_schema(
        summary="Where the included studies and key papers came, and what stopping would have lost",
        responses=HindsightSerializer,
    )
    def get(self, request: Request) -> Response:
        return Response(HindsightSerializer(hindsight(self.member)).data)


urlpatterns = [path("projects/<int:project_id>/stopping/hindsight/", InHindsight.as_view(), name="hindsight")]
