from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from screening.actions.importing import imports, placing, searches
from screening.api.base import LeadView
from screening.api.serializers import WholeSerializer
from screening.formats import ENCODINGS, FIELDS, WorkColumn
from screening.formats.work.earlier_work import KINDS, LABELS
from screening.ids import IdField
from screening.models.imports import Ask, Import
from screening.models.searches import MAX_SOURCE_LENGTH


def _texts(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)


class WorkColumnSerializer(serializers.Serializer):
    name = serializers.CharField(trim_whitespace=False)
    kind = serializers.ChoiceField(KINDS, allow_blank=True)
    person = serializers.CharField(
        allow_blank=True,
        default="",
        help_text="A member's e-mail address, anyone's name, or empty for you. "
        "Reasons with no person go to whoever excluded.",
    )
    values = serializers.DictField(
        child=serializers.ChoiceField(LABELS, allow_blank=True),
        default=dict,
        help_text="The decision that each value of the column stands for.",
    )

    def validate_values(self, values: dict[str, str]) -> dict[str, str]:
        return {serializers.CharField().run_validation(value): label for value, label in values.items()}


class OfferedColumnSerializer(WorkColumnSerializer):
    seen = serializers.DictField(child=serializers.IntegerField(), help_text="Some values, and their counts.")


class PreviewRecordSerializer(serializers.Serializer):
    title = serializers.CharField()
    authors = serializers.CharField()
    journal = serializers.CharField()
    year = serializers.IntegerField(allow_null=True)
    abstract = serializers.CharField()


class ImportPreviewSerializer(serializers.Serializer):
    records = PreviewRecordSerializer(many=True, default=list, help_text="The first few, cut short.")
    count = serializers.IntegerField(allow_null=True, help_text="Of the records, when it stops to ask.")
    columns = _texts(default=list)
    rows = serializers.ListField(child=_texts(), default=list, help_text="The start of an unclear table.")
    work = OfferedColumnSerializer(
        many=True, allow_null=True, help_text="Columns that may hold earlier work."
    )


class ImportSerializer(serializers.ModelSerializer):
    source = serializers.CharField(required=False, allow_blank=True, max_length=MAX_SOURCE_LENGTH)  # type: ignore[assignment]
    preview = ImportPreviewSerializer()
    mapping = serializers.DictField(child=serializers.CharField(), help_text="The column for each field.")
    earlier_work = serializers.DictField(
        child=serializers.IntegerField(), help_text="How much came, by kind."
    )
    skipped = _texts()
    warnings = _texts()

    class Meta:
        model = Import
        fields = [
            "id",
            "file_name",
            "query",
            "source",
            "search",
            "created_at",
            "format",
            "state",
            "undoing",
            "progress",
            "error",
            "preview",
            "mapping",
            "added",
            "merged",
            "suggested",
            "earlier_work",
            "skipped",
            "warnings",
            "encoding",
            "next_encoding",
        ]


class ImportSourceSerializer(WholeSerializer):
    source = serializers.CharField(  # type: ignore[assignment]
        max_length=MAX_SOURCE_LENGTH,
        allow_blank=True,
        help_text="The database that was searched, for PRISMA.",
    )


class ImportPlaceSerializer(serializers.Serializer):
    search = IdField(required=False, help_text="The search that it is a part of.")
    replaces = IdField(required=False, help_text="The import in whose place it counts.")


class UploadSerializer(ImportPlaceSerializer):
    file = serializers.FileField()
    source = serializers.CharField(max_length=MAX_SOURCE_LENGTH, allow_blank=True, default="")  # type: ignore[assignment]
    ask = serializers.ChoiceField(
        Ask.choices, default=Ask.IF_UNCLEAR, help_text="When to stop in the state `needs_mapping`."
    )
    encoding = serializers.ChoiceField(
        list(ENCODINGS), allow_blank=True, default="", help_text="Empty to detect it."
    )


class ImportEncodingSerializer(serializers.Serializer):
    encoding = serializers.ChoiceField(list(ENCODINGS))


class PubMedImportSerializer(serializers.Serializer):
    query = serializers.CharField(required=False, max_length=imports.MAX_QUERY_LENGTH)
    pmids = serializers.ListField(child=serializers.CharField(), required=False)

    def validate(self, sent: dict[str, Any]) -> dict[str, Any]:
        if len(sent) != 1:
            raise serializers.ValidationError("Send either a query or a list of PMIDs.")
        return sent


class ColumnMappingSerializer(serializers.Serializer):
    mapping = inline_serializer(
        "FieldColumns",
        {field: serializers.CharField(allow_blank=True, required=False) for field in FIELDS},
        default=dict,
        help_text="The column for each field that needs correcting; empty for none.",
    )
    work = WorkColumnSerializer(many=True, default=list)


class ImportView(LeadView):
    def find(self, import_id: int) -> Import:
        return get_object_or_404(self.member.project.imports, pk=import_id)

    def placed(self, sent: dict[str, Any]) -> dict[str, Any]:
        project = self.member.project
        tables: dict[str, Any] = {"search": project.searches, "replaces": project.imports}
        return sent | {
            name: get_object_or_404(tables[name], pk=sent[name]) for name in tables if name in sent
        }


class Imports(ImportView):
    parser_classes = [MultiPartParser]

    @extend_schema(summary="List imports", responses=ImportSerializer(many=True))
    def get(self, request: Request) -> Response:
        return self.page(self.member.project.imports.select_related("search"), ImportSerializer)

    @extend_schema(summary="Import a file", request=UploadSerializer, responses={201: ImportSerializer})
    def post(self, request: Request) -> Response:
        sent = self.placed(self.validated(UploadSerializer))
        import_ = imports.start_import(self.member, name=sent["file"].name, **sent)
        return Response(ImportSerializer(import_).data, status=201)


class PubMedImports(ImportView):
    @extend_schema(
        summary="Import from PubMed", request=PubMedImportSerializer, responses={201: ImportSerializer}
    )
    def post(self, request: Request) -> Response:
        sent = self.validated(PubMedImportSerializer)
        if "query" in sent:
            import_ = imports.search_pubmed(self.member.project, self.member.user, sent["query"])
        else:
            import_ = imports.fetch_pmids(self.member, sent["pmids"])
        return Response(ImportSerializer(import_).data, status=201)


class OneImport(ImportView):
    @extend_schema(summary="An import's progress and report", responses=ImportSerializer)
    def get(self, request: Request, import_id: int) -> Response:
        return Response(ImportSerializer(self.find(import_id)).data)

    @extend_schema(
        summary="Name an import's source", request=ImportSourceSerializer, responses=ImportSerializer
    )
    def patch(self, request: Request, import_id: int) -> Response:
        import_ = self.find(import_id)
        searches.name_source(self.member, import_, **self.validated(ImportSourceSerializer))
        return Response(ImportSerializer(import_).data)

    @extend_schema(summary="Undo or cancel an import", responses={202: ImportSerializer})
    def delete(self, request: Request, import_id: int) -> Response:
        import_ = self.find(import_id)
        imports.undo_import(self.member, import_)
        return Response(ImportSerializer(import_).data, status=202)


class ImportSearch(ImportView):
    @extend_schema(
        summary="Move an import to another search, or with neither field to one of its own",
        request=ImportPlaceSerializer,
        responses=ImportSerializer,
    )
    def put(self, request: Request, import_id: int) -> Response:
        import_ = self.find(import_id)
        placing.move_import(self.member, import_, **self.placed(self.validated(ImportPlaceSerializer)))
        return Response(ImportSerializer(import_).data)


class ImportMapping(ImportView):
    @extend_schema(
        summary="Map an import's columns, and go on",
        request=ColumnMappingSerializer,
        responses=ImportSerializer,
    )
    def put(self, request: Request, import_id: int) -> Response:
        import_, sent = self.find(import_id), self.validated(ColumnMappingSerializer)
        imports.map_columns(self.member, import_, sent["mapping"], [WorkColumn(**c) for c in sent["work"]])
        return Response(ImportSerializer(import_).data)


class ImportEncoding(ImportView):
    @extend_schema(
        summary="Read an import's file again in another encoding",
        request=ImportEncodingSerializer,
        responses={202: ImportSerializer},
    )
    def put(self, request: Request, import_id: int) -> Response:
        import_ = self.find(import_id)
        imports.read_again(self.member, import_, **self.validated(ImportEncodingSerializer))
        return Response(ImportSerializer(import_).data, status=202)


class ImportRetry(ImportView):
    @extend_schema(summary="Ask PubMed again now", request=None, responses={202: ImportSerializer})
    def post(self, request: Request, import_id: int) -> Response:
        import_ = self.find(import_id)
        imports.retry_fetch(self.member, import_)
        return Response(ImportSerializer(import_).data, status=202)


_IMPORTS = "projects/<int:project_id>/imports/"

urlpatterns = [
    path(_IMPORTS, Imports.as_view(), name="imports"),
    path(f"{_IMPORTS}pubmed/", PubMedImports.as_view(), name="pubmed_imports"),
    path(f"{_IMPORTS}<int:import_id>/", OneImport.as_view(), name="import"),
    path(f"{_IMPORTS}<int:import_id>/search/", ImportSearch.as_view(), name="import_search"),
    path(f"{_IMPORTS}<int:import_id>/mapping/", ImportMapping.as_view(), name="import_mapping"),
    path(f"{_IMPORTS}<int:import_id>/encoding/", ImportEncoding.as_view(), name="import_encoding"),
    path(f"{_IMPORTS}<int:import_id>/retry/", ImportRetry.as_view(), name="import_retry"),
]
