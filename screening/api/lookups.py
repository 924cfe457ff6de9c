"""Asking PubMed and OpenAlex, and adding what the searches missed."""

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from screening import access
from screening.actions.citations import editing
from screening.actions.lookups import adding, records, running
from screening.api.base import LeadView, ProjectView
from screening.api.imports import ImportSerializer
from screening.api.screening import CitationSerializer
from screening.models.lookups import Lookup
from screening.models.projects import Role
from screening.models.searches import MAX_SOURCE_LENGTH, SearchKind
from screening.queries.lookups.seeds import ways_to


def _text(longest: int = editing.MAX_FIELD_LENGTH) -> serializers.CharField:
    return serializers.CharField(required=False, allow_blank=True, max_length=longest)


class LookupSerializer(serializers.ModelSerializer):
    problems = serializers.ListField(child=serializers.CharField())
    left_over = serializers.ListField(child=serializers.CharField())
    awaits_import = serializers.BooleanField()

    class Meta:
        model = Lookup
        fields = [
            *("id", "kind", "asked_at", "total", "done", "found", "held", "problems", "left_over"),
            *("error", "resumes_at", "finished_at", "awaits_import", "import_made"),
        ]


class RetractionCheckSerializer(serializers.Serializer):
    everything = serializers.BooleanField(
        default=False, help_text="All citations, and not only the relevant."
    )


class HowFoundSerializer(serializers.Serializer):
    kind = serializers.ChoiceField(SearchKind.choices, default=SearchKind.OTHER)
    source = _text(MAX_SOURCE_LENGTH)  # type: ignore[assignment]


class IdentifiersSerializer(HowFoundSerializer):
    text = serializers.CharField(help_text="DOIs and PMIDs, one on each line.")


class ReferenceSerializer(serializers.Serializer):
    title = _text()
    authors = serializers.ListField(child=serializers.CharField(max_length=500), required=False)
    journal = _text()
    year = serializers.IntegerField(required=False, allow_null=True)
    doi = _text()
    pmid = _text()


class CorrectionSerializer(ReferenceSerializer):
    retracted = serializers.BooleanField(required=False)


class TypedReferenceSerializer(ReferenceSerializer, HowFoundSerializer):
    type = serializers.ChoiceField(adding.TYPES, required=False)
    volume = _text(100)
    issue = _text(100)
    pages = _text(100)
    url = serializers.URLField(required=False, allow_blank=True, max_length=editing.MAX_FIELD_LENGTH)
    abstract = _text(editing.MAX_ABSTRACT_LENGTH)


class CitationSearchSerializer(serializers.Serializer):
    references = serializers.BooleanField(default=True)
    citing = serializers.BooleanField(default=True)
    again = serializers.BooleanField(
        default=False, help_text="Also from reports that were searched from before."
    )


class WaySerializer(serializers.Serializer):
    id = serializers.IntegerField(source="seed.pk")
    title = serializers.CharField(source="seed.title")
    cites_it = serializers.BooleanField(
        source="is_reference", help_text="That report cites this citation. Otherwise, the reverse."
    )


def started(lookup: Lookup) -> Response:
    return Response(LookupSerializer(lookup).data, status=202)


class Lookups(LeadView):
    @extend_schema(summary="List the latest look-up of each kind", responses=LookupSerializer(many=True))
    def get(self, request: Request) -> Response:
        return self.page(self.member.project.lookups.defer("wanted").order_by("pk"), LookupSerializer)


class _OfLookup(LeadView):
    def lookup(self, lookup_id: int) -> Lookup:
        return get_object_or_404(self.member.project.lookups.defer("wanted"), pk=lookup_id)


class OneLookup(_OfLookup):
    @extend_schema(summary="How far a look-up is, and what it found", responses=LookupSerializer)
    def get(self, request: Request, lookup_id: int) -> Response:
        return Response(LookupSerializer(self.lookup(lookup_id)).data)

    @extend_schema(summary="Discard a look-up that has ended, with its records", responses={204: None})
    def delete(self, request: Request, lookup_id: int) -> Response:
        running.discard(self.member, self.lookup(lookup_id))
        return Response(status=204)


class LookupRun(_OfLookup):
    @extend_schema(summary="Have a look-up go on now", request=None, responses={202: LookupSerializer})
    def post(self, request: Request, lookup_id: int) -> Response:
        running.resume(self.member, lookup := self.lookup(lookup_id))
        return started(lookup)

    @extend_schema(summary="Cancel a look-up, keeping what it has found", responses={202: LookupSerializer})
    def delete(self, request: Request, lookup_id: int) -> Response:
        running.cancel(self.member, lookup := self.lookup(lookup_id))
        return started(lookup)


class LookupImport(_OfLookup):
    @extend_schema(summary="Import what a look-up found", request=None, responses={202: LookupSerializer})
    def post(self, request: Request, lookup_id: int) -> Response:
        running.import_found(self.member, lookup := self.lookup(lookup_id))
        return started(lookup)


class RetractionCheck(LeadView):
    @extend_schema(
        summary="Check for retractions",
        description="Sends each citation's DOI or PMID to OpenAlex.",
        request=RetractionCheckSerializer,
        responses={202: LookupSerializer},
    )
    def post(self, request: Request) -> Response:
        return started(records.check_retractions(self.member, **self.validated(RetractionCheckSerializer)))


class AddIdentifiers(LeadView):
    @extend_schema(
        summary="Add citations by DOI or PMID",
        description="Sends them to PubMed, and the DOIs that PubMed lacks to OpenAlex.",
        request=IdentifiersSerializer,
        responses={202: LookupSerializer},
    )
    def post(self, request: Request) -> Response:
        return started(adding.add_identifiers(self.member, **self.validated(IdentifiersSerializer)))


class AddReference(LeadView):
    @extend_schema(
        summary="Add a typed reference", request=TypedReferenceSerializer, responses={202: ImportSerializer}
    )
    def post(self, request: Request) -> Response:
        import_ = adding.add_reference(self.member, **self.validated(TypedReferenceSerializer))
        return Response(ImportSerializer(import_).data, status=202)


class CitationSearch(LeadView):
    @extend_schema(
        summary="Fetch the included reports' references, and the papers that cite them",
        description="Sends their DOIs or PMIDs to OpenAlex. Nothing is imported until you ask for that.",
        request=CitationSearchSerializer,
        responses={202: LookupSerializer},
    )
    def post(self, request: Request) -> Response:
        return started(adding.search_citations(self.member, **self.validated(CitationSearchSerializer)))


class Correction(ProjectView):
    role_to_write = Role.REVIEWER

    @extend_schema(
        summary="Correct a citation's reference", request=CorrectionSerializer, responses=CitationSerializer
    )
    def patch(self, request: Request, citation_id: int) -> Response:
        citation = access.citation(self.member, citation_id)
        editing.correct(self.member, citation, **self.validated(CorrectionSerializer, partial=True))
        return Response(CitationSerializer(citation).data)


class Ways(ProjectView):
    @extend_schema(
        summary="List the reports from which citation searching led to a citation",
        description="Empty while you screen blind.",
        responses=WaySerializer(many=True),
    )
    def get(self, request: Request, citation_id: int) -> Response:
        return self.page(ways_to(self.member, access.citation(self.member, citation_id)), WaySerializer)


_PROJECT = "projects/<int:project_id>"
_LOOKUP = f"{_PROJECT}/lookups/<int:lookup_id>"
urlpatterns = [
    path(f"{_PROJECT}/lookups/", Lookups.as_view(), name="lookups"),
    path(f"{_LOOKUP}/", OneLookup.as_view(), name="lookup"),
    path(f"{_LOOKUP}/run/", LookupRun.as_view(), name="lookup_run"),
    path(f"{_LOOKUP}/import/", LookupImport.as_view(), name="lookup_import"),
    path(f"{_PROJECT}/retraction-checks/", RetractionCheck.as_view(), name="retraction_checks"),
    path(f"{_PROJECT}/imports/identifiers/", AddIdentifiers.as_view(), name="add_identifiers"),
    path(f"{_PROJECT}/imports/reference/", AddReference.as_view(), name="add_reference"),
    path(f"{_PROJECT}/citation-searches/", CitationSearch.as_view(), name="citation_searches"),
    path(f"{_PROJECT}/citations/<int:citation_id>/reference/", Correction.as_view(), name="correction"),
    path(f"{_PROJECT}/citations/<int:citation_id>/seeds/", Ways.as_view(), name="citation_seeds"),
]
