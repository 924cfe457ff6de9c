from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening import access
from screening.actions.importing.imports import MAX_QUERY_LENGTH
from screening.actions.updates import new_searches, saved_search
from screening.actions.updates.earlier_reviews import start_from
from screening.api.base import LeadView
from screening.api.projects import ProjectSerializer
from screening.api.searches import ASSESSED_ELSEWHERE
from screening.ids import IdField
from screening.models.projects import Role
from screening.models.updates import CommitteeMark, SavedSearch
from screening.queries.updates.new_searches import marks, update_summary


class UpdateSummarySerializer(serializers.Serializer):
    records = serializers.IntegerField(
        help_text="In the update's searches, or else those since screening began."
    )
    recognised = serializers.IntegerField()
    new = serializers.IntegerField()
    to_read = serializers.IntegerField(help_text="Unscreened, and marked as needing reading.")
    to_skip = serializers.IntegerField()
    unmarked = serializers.IntegerField()
    working = serializers.BooleanField()
    error = serializers.CharField(source="problem", help_text="Why the committee could not vote.")


class CommitteeMarkSerializer(serializers.ModelSerializer):
    class Meta:
        model = CommitteeMark
        fields = ["citation", "votes", "voters", "needs_reading"]


class SavedSearchSerializer(serializers.ModelSerializer):
    query = serializers.CharField(max_length=MAX_QUERY_LENGTH)
    every_days = serializers.IntegerField(min_value=1, max_value=saved_search.MAX_INTERVAL_DAYS)
    latest_import = serializers.IntegerField(source="latest_id", read_only=True, allow_null=True)

    class Meta:
        model = SavedSearch
        fields = ["query", "every_days", "next_run_at", "latest_import"]
        read_only_fields = ["next_run_at"]


class NewReviewSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=200)
    others = serializers.ListField(
        child=IdField(),
        max_length=50,
        default=list,
        help_text="The ids of more projects that you lead, to start from as well.",
    )
    assessed_elsewhere = serializers.BooleanField(allow_null=True, default=None, help_text=ASSESSED_ELSEWHERE)


class Update(LeadView):
    @extend_schema(summary="What the later searches brought", responses=UpdateSummarySerializer)
    def get(self, request: Request) -> Response:
        return Response(UpdateSummarySerializer(update_summary(self.member.project)).data)


class Committee(LeadView):
    @extend_schema(summary="The committee's marks", responses=CommitteeMarkSerializer(many=True))
    def get(self, request: Request) -> Response:
        return self.page(marks(self.member.project), CommitteeMarkSerializer)

    @extend_schema(summary="Have the committee mark the new citations", request=None, responses={202: None})
    def post(self, request: Request) -> Response:
        new_searches.ask_committee(self.member)
        return Response(status=202)


class Search(LeadView):
    @extend_schema(summary="The saved PubMed search", responses=SavedSearchSerializer)
    def get(self, request: Request) -> Response:
        return Response(SavedSearchSerializer(get_object_or_404(SavedSearch, pk=self.member.project_id)).data)

    @extend_schema(
        summary="Search PubMed on a schedule", request=SavedSearchSerializer, responses=SavedSearchSerializer
    )
    def put(self, request: Request) -> Response:
        search = saved_search.save_search(self.member, **self.validated(SavedSearchSerializer))
        return Response(SavedSearchSerializer(search).data)

    @extend_schema(summary="Run the saved search now", request=None, responses={202: None})
    def post(self, request: Request) -> Response:
        saved_search.run_now(self.member)
        return Response(status=202)

    @extend_schema(summary="Stop the saved search", responses={204: None})
    def delete(self, request: Request) -> Response:
        saved_search.forget_search(self.member)
        return Response(status=204)


class NewReview(LeadView):
    @extend_schema(
        summary="Start a project from this one and others",
        request=NewReviewSerializer,
        responses={201: ProjectSerializer},
    )
    def post(self, request: Request) -> Response:
        sent = self.validated(NewReviewSerializer)
        others = [access.membership(request.user, pk, Role.LEAD) for pk in sent["others"]]
        lead = start_from([self.member, *others], sent["name"], sent["assessed_elsewhere"])
        return Response(ProjectSerializer(lead.project).data, status=201)


urlpatterns = [
    path("projects/<int:project_id>/update/", Update.as_view(), name="update"),
    path("projects/<int:project_id>/update/committee/", Committee.as_view(), name="committee"),
    path("projects/<int:project_id>/update/search/", Search.as_view(), name="saved_search"),
    path("projects/<int:project_id>/update/new-project/", NewReview.as_view(), name="start_from_earlier"),
]
