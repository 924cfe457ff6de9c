from django.http import Http404, HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening.actions.finishing.stopping import set_recall_target
from screening.actions.ranking.predictions import refresh_now
from screening.api.base import LeadView
from screening.api.files import FileView, figure_file
from screening.api.serializers import WholeSerializer
from screening.models.projects import Membership
from screening.models.stopping import MIN_RECALL_TARGET
from screening.queries.finishing.expectations import MORE_DECISIONS, expectations, prices
from screening.queries.finishing.stopping import Step, Verdict, advice
from screening.queries.finishing.stopping_charts import NAMES, charts
from screening.queries.ranking.predictions import predictions
from screening.rules.figures.chart import draw_chart


class StoppingTestSerializer(serializers.Serializer):
    p_value = serializers.FloatField()
    passed = serializers.BooleanField()
    irrelevant_needed = serializers.IntegerField(help_text="How many more in a row would pass it.")


class RemainingSerializer(serializers.Serializer):
    expected = serializers.FloatField()
    low = serializers.IntegerField()
    high = serializers.IntegerField()


class PriceSerializer(serializers.Serializer):
    citations = serializers.IntegerField()
    finds = serializers.FloatField(help_text="The relevant citations to expect among them.")
    hours = serializers.FloatField(allow_null=True)


class CurveForecastSerializer(serializers.Serializer):
    now = serializers.FloatField()
    later = serializers.FloatField(help_text=f"The AUC after {MORE_DECISIONS} more decisions.")
    error = serializers.FloatField(help_text="The mean error of the back-test.")


class ExpectationsSerializer(serializers.Serializer):
    made_at = serializers.DateTimeField(source="freshness.made_at")
    stale = serializers.BooleanField(source="freshness.is_stale")
    histogram = serializers.ListField(
        child=serializers.IntegerField(), help_text="Unread citations in each tenth of probability."
    )
    called_relevant = serializers.IntegerField()
    hours_to_read_all = serializers.FloatField()
    hours_to_pass_test = serializers.FloatField(allow_null=True)
    curve_decisions = serializers.ListField(source="points.decisions", child=serializers.IntegerField())
    curve_auc = serializers.ListField(source="points.auc", child=serializers.FloatField())
    curve_accuracy = serializers.ListField(source="points.accuracy", child=serializers.FloatField())
    forecast = CurveForecastSerializer(
        allow_null=True, help_text="Null unless its back-test beats assuming no change."
    )


class AdviceSerializer(serializers.Serializer):
    verdict = serializers.ChoiceField([verdict.value for verdict in Verdict], source="advice.verdict")
    sentence = serializers.CharField(source="advice.sentence")
    step = serializers.ChoiceField(
        [step.value for step in Step], source="advice.step", help_text="What to do next."
    )
    caveats = serializers.ListField(source="advice.caveats", child=serializers.CharField())
    recall_target = serializers.FloatField(source="advice.recall_target")
    citations = serializers.IntegerField(source="history.citations")
    screened = serializers.IntegerField(source="history.screened")
    found = serializers.IntegerField(source="history.found")
    found_at = serializers.ListField(
        child=serializers.IntegerField(),
        help_text="The recall curve: each find's place in the order screened.",
    )
    test = StoppingTestSerializer(source="advice.test", allow_null=True)
    remaining = RemainingSerializer(source="advice.remaining", allow_null=True)
    chance = serializers.FloatField(
        source="advice.chance", allow_null=True, help_text="That the target is reached, by the estimate."
    )
    prices = PriceSerializer(many=True, help_text="Of reading on. The last is for all that is left.")
    model = ExpectationsSerializer(allow_null=True, help_text="Worked out in the background.")


class RecallTargetSerializer(WholeSerializer):
    recall_target = serializers.FloatField(min_value=MIN_RECALL_TARGET, max_value=1)


class PredictionSerializer(serializers.Serializer):
    citation = serializers.IntegerField()
    probability = serializers.FloatField()
    low = serializers.FloatField()
    high = serializers.FloatField()

    def to_representation(self, row: int) -> dict:
        columns = (round(column[row].item(), 4) for column in self.context["predicted"])
        return dict(zip(self.fields, columns, strict=True))


def advised(lead: Membership) -> Response:
    given = advice(lead)
    expected = expectations(lead.project, given)
    parts = {
        "advice": given,
        "history": given.sequence.history,
        "found_at": (given.sequence.screened.found.nonzero()[0] + 1).tolist(),
        "prices": prices(given, expected),
        "model": expected,
    }
    return Response(AdviceSerializer(parts).data)


class Stopping(LeadView):
    @extend_schema(summary="Can we stop? The advice and its evidence", responses=AdviceSerializer)
    def get(self, request: Request) -> Response:
        return advised(self.member)

    @extend_schema(
        summary="Set the recall target", request=RecallTargetSerializer, responses=AdviceSerializer
    )
    def patch(self, request: Request) -> Response:
        set_recall_target(self.member, self.validated(RecallTargetSerializer)["recall_target"])
        return advised(self.member)


class StoppingChart(FileView, LeadView):
    @extend_schema(
        summary="A chart of the stopping evidence, as SVG",
        parameters=[OpenApiParameter("name", str, OpenApiParameter.PATH, enum=NAMES)],
        responses={(200, "image/svg+xml"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, name: str) -> HttpResponse:
        given = advice(self.member)
        if not (chart := charts(given, expectations(self.member.project, given)).get(name)):
            raise Http404("There is no such chart, or nothing to draw in it yet.")
        return figure_file(draw_chart(chart), name, "svg")


class Predictions(LeadView):
    @extend_schema(
        summary="Each citation's probability and its interval", responses=PredictionSerializer(many=True)
    )
    def get(self, request: Request) -> Response:
        predicted = predictions(self.member.project)
        rows = range(len(predicted.ids) if predicted else 0)
        return self.page(rows, PredictionSerializer, predicted=predicted)

    @extend_schema(summary="Refresh the predictions now", request=None, responses={202: None})
    def post(self, request: Request) -> Response:
        refresh_now(self.member)
        return Response(status=202)


urlpatterns = [
    path("projects/<int:project_id>/stopping/", Stopping.as_view(), name="stopping"),
    path(
        "projects/<int:project_id>/stopping/charts/<slug:name>/",
        StoppingChart.as_view(),
        name="stopping_chart",
    ),
    path("projects/<int:project_id>/predictions/", Predictions.as_view(), name="predictions"),
]
