"""The OpenAPI schema, and where it would otherwise mislead."""

from typing import Any

from django.urls import path
from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.views import SpectacularJSONAPIView
from rest_framework import serializers


class CompleteAnswers(OpenApiSerializerExtension):
    """An answer has every field, even one that a request could leave out. Defining this registers it."""

    target_class = serializers.Serializer
    match_subclasses = True

    def map_serializer(self, auto_schema: Any, direction: str) -> dict[str, Any]:
        schema = auto_schema._map_serializer(self.target, direction, bypass_extensions=True)
        if direction == "response":
            schema["required"] = sorted(schema["properties"])
        return schema


urlpatterns = [path("schema/", SpectacularJSONAPIView.as_view(), name="schema")]
