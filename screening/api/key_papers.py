from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening.actions.lookups import key_papers
from screening.api.base import LeadView
from screening.api.bulk_changes import BulkChangeSerializer
from screening.api.lookups import LookupSerializer, started
from screening.queries.lookups.key_papers import FOUND, MISSED, OTHER_METHOD, checked


class KeyPaperSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="paper.pk")
    text = serializers.CharField(source="paper.text")
    doi = serializers.CharField(source="paper.doi")
    pmid = serializers.CharField(source="paper.pmid")
    title = serializers.CharField(source="paper.title", help_text="Empty until it is looked up.")
    outcome = serializers.CharField(
        help_text=f"{FOUND} in a database or register, brought only by an {OTHER_METHOD}, or {MISSED}."
    )
    citation = serializers.IntegerField(source="citation.pk", allow_null=True)
    by_title = serializers.BooleanField(help_text="Only its title shows that the citation is this paper.")
    sources = serializers.ListField(child=serializers.CharField())


class NewKeyPapersSerializer(serializers.Serializer):
    text = serializers.CharField(help_text="A DOI, a PMID, a title or a reference on each line.")


class KeyPaperProblemsSerializer(serializers.Serializer):
    problems = serializers.ListField(child=serializers.CharField(), help_text="One for each line left out.")


class KeyPapers(LeadView):
    @extend_schema(
        summary="List the key papers, and which were found", responses=KeyPaperSerializer(many=True)
    )
    def get(self, request: Request) -> Response:
        return self.page(checked(self.member), KeyPaperSerializer)

    @extend_schema(
        summary="List more key papers",
        request=NewKeyPapersSerializer,
        responses={201: KeyPaperProblemsSerializer},
    )
    def post(self, request: Request) -> Response:
        return Response(
            {"problems": key_papers.add(self.member, **self.validated(NewKeyPapersSerializer))}, status=201
        )


class OneKeyPaper(LeadView):
    @extend_schema(summary="Remove a key paper", responses={204: None})
    def delete(self, request: Request, key_paper_id: int) -> Response:
        key_papers.remove(self.member, get_object_or_404(self.member.project.key_papers, pk=key_paper_id))
        return Response(status=204)


class KeyPaperLookup(LeadView):
    @extend_schema(
        summary="Look the key papers up",
        description="Sends their DOIs and PMIDs to PubMed, and the DOIs that PubMed lacks to OpenAlex.",
        request=None,
        responses={202: LookupSerializer},
    )
    def post(self, request: Request) -> Response:
        return started(key_papers.look_up(self.member))


class KeyPaperVotes(LeadView):
    @extend_schema(
        summary="Start the ranking from the key papers that were found",
        description="Casts your hand-picked vote of relevant on each, as a bulk change that can be undone.",
        request=None,
        responses={201: BulkChangeSerializer},
    )
    def post(self, request: Request) -> Response:
        return Response(BulkChangeSerializer(key_papers.start_ranking(self.member)).data, status=201)


_PAPERS = "projects/<int:project_id>/key-papers"
urlpatterns = [
    path(f"{_PAPERS}/", KeyPapers.as_view(), name="key_papers"),
    path(f"{_PAPERS}/<int:key_paper_id>/", OneKeyPaper.as_view(), name="key_paper"),
    path(f"{_PAPERS}/lookup/", KeyPaperLookup.as_view(), name="key_paper_lookup"),
    path(f"{_PAPERS}/votes/", KeyPaperVotes.as_view(), name="key_paper_votes"),
]
