"""The API's reference page, drawn from its OpenAPI schema."""

import re
from functools import cache
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import path
from drf_spectacular.generators import SchemaGenerator

from screening.api.schema import REFUSALS


@login_required
def api_docs(request: HttpRequest) -> HttpResponse:
    return TemplateResponse(request, "api/reference.html", _reference())


@cache
def _reference() -> dict[str, Any]:
    schema = SchemaGenerator().get_schema(public=True)
    components = schema["components"]["schemas"]

    def resolved(node: dict) -> dict:
        first, *_ = node.get("allOf") or node.get("oneOf") or [node]
        target = first.get("$ref")
        return (components[target.rpartition("/")[2]] if target else first) | node

    def fields(node: dict, prefix: str = "") -> list[dict]:
        node, found = resolved(node), []
        if "items" in node:
            return fields(node["items"], prefix.removesuffix(".") + "[].")
        for name, child in node.get("properties", {}).items():
            found.append(field(prefix + name, child, name in node.get("required", [])))
            found += fields(child, f"{prefix}{name}.")
        return found

    def field(name: str, node: dict, required: bool) -> dict:
        node = resolved(node)
        kind = (
            ", ".join(map(str, node["enum"]))
            if "enum" in node
            else node.get("format") or node.get("type", "")
        )
        kind += " or null" if node.get("nullable") else ""
        about = re.sub(r"(?m)^\* `.*$", "", node.get("description", "")).strip()  # choices are in `kind`
        return {"name": name, "kind": kind, "required": required, "about": about}

    def body(message: dict) -> list[dict]:
        contents = list(message.get("content", {}).values())
        return fields(contents[0]["schema"]) if contents else []

    operations = [
        {
            "method": method.upper(),
            "route": route.removeprefix("/api/v1/"),
            "summary": operation.get("summary", ""),
            "query": [
                field(given["name"], given | given["schema"], given.get("required", False))
                for given in operation.get("parameters", [])
                if given["in"] == "query"
            ],
            "body": body(operation.get("requestBody", {})),
            "answers": {
                status: body(answer)
                for status, answer in operation["responses"].items()
                if status not in REFUSALS
            },
        }
        for route, methods in schema["paths"].items()
        for method, operation in methods.items()
    ]
    return {"operations": operations, "refusals": REFUSALS}


urlpatterns = [path("api/docs/", api_docs, name="api_docs")]
