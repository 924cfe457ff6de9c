"""Finding full texts, reading where one stands, and setting it aside."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening import access
from screening.actions.citations import search
from screening.actions.full_text.seeking import set_state
from screening.api.base import ProjectView
from screening.api.full_text_decisions import FullTextDecisionSerializer
from screening.api.screening import CitationSerializer
from screening.api.serializers import StrictSerializer
from screening.api.tags import TagSerializer
from screening.models.full_texts import FullTextState
from screening.models.projects import Role
from screening.queries.citations.full_text_listing import FullTextFilterSerializer, FullTextListing, Row, rows
from screening.rules.full_text_words import STATUSES

STATES = f"{', '.join(FullTextState.values)}. Only a full text that is to be assessed is served."


class FullTextRowSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="citation.pk", help_text="The citation's.")
    citation = CitationSerializer()
    status = serializers.CharField(
        allow_null=True, help_text=f"{', '.join(STATUSES)}; null in place of the first five when blind."
    )
    reason = serializers.IntegerField(
        source="reason.pk", allow_null=True, help_text="For which it stands excluded; null when blind."
    )
    state = serializers.CharField(source="full_text.state", help_text=STATES)
    not_retrieved = serializers.SerializerMethodField()
    has_pdf = serializers.SerializerMethodField()
    vote = FullTextDecisionSerializer(allow_null=True, help_text="Your own.")
    tags = TagSerializer(many=True)

    def get_not_retrieved(self, row: Row) -> bool:
        return row.full_text.state == FullTextState.NOT_RETRIEVED

    def get_has_pdf(self, row: Row) -> bool:
        return bool(row.full_text.article_id)


class FullTextChangeSerializer(StrictSerializer):
    not_retrieved = serializers.BooleanField(required=False)
    state = serializers.CharField(required=False, help_text=STATES)

    def validate_state(self, state: str) -> str:
        return serializers.ChoiceField(FullTextState.choices).to_internal_value(state)

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        if len(given) > 1 and given["not_retrieved"] != (given["state"] == FullTextState.NOT_RETRIEVED):
            raise serializers.ValidationError({"state": "This contradicts not_retrieved."})
        return given


class FullTexts(ProjectView):
    @extend_schema(
        summary="List the full texts that are sought",
        parameters=[FullTextFilterSerializer],
        responses=FullTextRowSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        if request.query_params.get("q"):
            search.catch_up(self.member.project)
        return self.page(FullTextListing(self.member, request.query_params), FullTextRowSerializer)


class OneFullText(ProjectView):
    role_to_write = Role.REVIEWER

    @extend_schema(summary="A full text, and where it stands", responses=FullTextRowSerializer)
    def get(self, request: Request, full_text_id: int) -> Response:
        [row] = rows(self.member, [access.full_text(self.member, full_text_id)])
        return Response(FullTextRowSerializer(row).data)

    @extend_schema(
        summary="Mark a full text not retrieved, awaiting classification or ongoing, or take that back",
        request=FullTextChangeSerializer,
        responses=FullTextRowSerializer,
    )
    def patch(self, request: Request, full_text_id: int) -> Response:
        full_text = access.full_text(self.member, full_text_id)
        given = self.validated(FullTextChangeSerializer, partial=True)
        was_missing = full_text.state == FullTextState.NOT_RETRIEVED
        if "state" in given:
            set_state(self.member, full_text.citation, given["state"])
        elif given.get("not_retrieved", was_missing) != was_missing:
            state = FullTextState.TO_ASSESS if was_missing else FullTextState.NOT_RETRIEVED
            set_state(self.member, full_text.citation, state)
        return self.get(request, full_text_id)


urlpatterns = [
    path("projects/<int:project_id>/full-texts/", FullTexts.as_view(), name="full_texts"),
    path("projects/<int:project_id>/full-texts/<int:full_text_id>/", OneFullText.as_view(), name="full_text"),
]
