"""The search log, and the rounds that it is kept in."""

from typing import Any

from django.forms import model_to_dict
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening.actions.importing import searches
from screening.actions.updates import rounds
from screening.api.base import LeadView
from screening.ids import IdField
from screening.models.searches import MAX_COUNT, Round, Search
from screening.queries.updates.search_log import Entry, entries

ASSESSED_ELSEWHERE = (
    "Whether the previous version's full texts were assessed outside Winnow, so are not sought again. "
    "By default they were, if none has been assessed in the project."
)


class SearchSerializer(serializers.ModelSerializer):
    round = serializers.IntegerField(
        required=False, min_value=1, max_value=10_000, help_text="Its number. By default the current one."
    )

    class Meta:
        model = Search
        fields = searches.EDITABLE


class SearchCountsSerializer(serializers.Serializer):
    identified = serializers.IntegerField(help_text="The sum of the next three.")
    duplicates = serializers.IntegerField(help_text="Before and after import.")
    removed = serializers.IntegerField(help_text="Before import, for other reasons.")
    citations = serializers.IntegerField(help_text="Those that count under this search.")


class LoggedSearchSerializer(SearchSerializer):
    round = serializers.IntegerField()
    counts = SearchCountsSerializer()
    reported = serializers.BooleanField(help_text="It has an import that is done, or was logged by hand.")
    imports = serializers.ListField(child=IdField(), help_text="Those that count.")
    replaced_imports = serializers.ListField(child=IdField())

    class Meta:
        model = Search
        fields = ["id", *searches.EDITABLE, "by_hand", "reported", "imports", "replaced_imports", "counts"]

    def to_representation(self, entry: Entry) -> Any:
        logged = {
            "round": entry.search.round.number,
            "counts": entry,
            "reported": entry.is_reported,
            "imports": [each.pk for each in entry.counting],
            "replaced_imports": [each.pk for each in entry.replaced],
        }
        return super().to_representation(model_to_dict(entry.search) | logged)


class RoundSerializer(serializers.ModelSerializer):
    class Meta:
        model = Round
        fields = ["number", "started_at", "previous_studies", "previous_reports", "previous_counted"]


class NewRoundSerializer(serializers.Serializer):
    imports = serializers.ListField(
        child=IdField(), default=list, max_length=1000, help_text="Imports that belong to the update already."
    )
    assessed_elsewhere = serializers.BooleanField(allow_null=True, default=None, help_text=ASSESSED_ELSEWHERE)
    previous_studies = serializers.IntegerField(
        min_value=0, max_value=MAX_COUNT, required=False, help_text="Only where it cannot be counted."
    )
    previous_reports = serializers.IntegerField(min_value=0, max_value=MAX_COUNT, required=False)


class SearchView(LeadView):
    def find(self, search_id: int) -> Search:
        return get_object_or_404(self.member.project.searches, pk=search_id)

    def sent(self) -> dict[str, Any]:
        values = self.validated(SearchSerializer, partial=True)
        if "round" in values:
            values["round"] = self.member.project.rounds.filter(number=values["round"]).first()
            if not values["round"]:
                raise serializers.ValidationError({"round": ["The project has no round of this number."]})
        return values

    def shown(self, search_id: int, status: int = 200) -> Response:
        for entry in entries(self.member):
            if entry.search.pk == search_id:
                return Response(LoggedSearchSerializer(entry).data, status=status)
        raise Http404


class Searches(SearchView):
    @extend_schema(summary="The search log", responses=LoggedSearchSerializer(many=True))
    def get(self, request: Request) -> Response:
        return self.page(entries(self.member), LoggedSearchSerializer)

    @extend_schema(
        summary="Log a search that has no import",
        request=SearchSerializer,
        responses={201: LoggedSearchSerializer},
    )
    def post(self, request: Request) -> Response:
        return self.shown(searches.log_search(self.member, **self.sent()).pk, 201)


class OneSearch(SearchView):
    @extend_schema(summary="A search and its counts", responses=LoggedSearchSerializer)
    def get(self, request: Request, search_id: int) -> Response:
        return self.shown(search_id)

    @extend_schema(summary="Change a search", request=SearchSerializer, responses=LoggedSearchSerializer)
    def patch(self, request: Request, search_id: int) -> Response:
        searches.edit_search(self.member, self.find(search_id), **self.sent())
        return self.shown(search_id)

    @extend_schema(summary="Remove a search that has no import", responses={204: None})
    def delete(self, request: Request, search_id: int) -> Response:
        searches.remove_search(self.member, self.find(search_id))
        return Response(status=204)


class Rounds(LeadView):
    @extend_schema(summary="The versions of the review", responses=RoundSerializer(many=True))
    def get(self, request: Request) -> Response:
        return self.page(self.member.project.rounds.all(), RoundSerializer)

    @extend_schema(summary="Start an update", request=NewRoundSerializer, responses={201: RoundSerializer})
    def post(self, request: Request) -> Response:
        sent = self.validated(NewRoundSerializer)
        sent["imports"] = [get_object_or_404(self.member.project.imports, pk=pk) for pk in sent["imports"]]
        return Response(RoundSerializer(rounds.start_update(self.member, **sent)).data, status=201)


class OneRound(LeadView):
    @extend_schema(summary="Take back an update that has no search", responses={204: None})
    def delete(self, request: Request, number: int) -> Response:
        rounds.take_back(self.member, get_object_or_404(self.member.project.rounds, number=number))
        return Response(status=204)


_PROJECT = "projects/<int:project_id>/"

urlpatterns = [
    path(f"{_PROJECT}searches/", Searches.as_view(), name="searches"),
    path(f"{_PROJECT}searches/<int:search_id>/", OneSearch.as_view(), name="logged_search"),
    path(f"{_PROJECT}rounds/", Rounds.as_view(), name="rounds"),
    path(f"{_PROJECT}rounds/<int:number>/", OneRound.as_view(), name="round"),
]
