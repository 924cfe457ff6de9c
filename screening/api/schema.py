"""The OpenAPI schema, and where it would otherwise mislead."""

from typing import Any

from django.urls import path
from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.views import SpectacularJSONAPIView
from rest_framework import serializers

REFUSALS = {
    "400": "The request is wrong. The answer names each bad field, or gives the cause in “detail”.",
    "401": "There is no valid token.",
    "403": "Your role does not allow it.",
    "404": "There is no such thing, or it is in a project that you are not in.",
    "503": "The database is unreachable or its disk is full. Try again.",
}


def add_refusals(result: dict[str, Any], **_: object) -> dict[str, Any]:
    """A hook that the settings name. Every route refuses in the same ways."""
    responses = result["components"].setdefault("responses", {})
    for status, meaning in REFUSALS.items():
        body: dict[str, Any] = {"type": "object"}
        if status != "400":  # which has a key for each bad field
            body |= {"properties": {"detail": {"type": "string"}}, "required": ["detail"]}
        name = f"Refused{status}"
        responses[name] = {"description": meaning, "content": {"application/json": {"schema": body}}}
        for methods in result["paths"].values():
            for operation in methods.values():
                operation["responses"].setdefault(status, {"$ref": f"#/components/responses/{name}"})
    return result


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
