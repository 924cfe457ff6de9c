"""The API, held to its own OpenAPI schema."""

import json
import re
from collections import Counter
from urllib.parse import urlencode

import pytest
import schemathesis
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from drf_spectacular.generators import SchemaGenerator
from hypothesis import HealthCheck, Phase, given, settings

from screening.actions.team.accounts import issue_token
from tests.site.visitor import Visitor

EXAMPLES = 6
# What no schema suggests, and some database or parser chokes on.
AWKWARD = [None, "", "\x00", "\ud800", "NaN", "x" * 300, -1, 2**31, 10**30, 1e308, True, [], [[]], {"": {}}]
IN_QUERIES = ["\x00", "NaN", -1, 10**30]


@pytest.fixture(scope="module")
def schema():
    return SchemaGenerator().get_schema(public=True)


def operations(schema):
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            yield method.upper(), path, operation


def resolved(schema, node):
    return schema["components"]["schemas"][node["$ref"].rpartition("/")[2]] if "$ref" in node else node


def test_the_schema_is_valid_and_generates_with_no_warning(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")


def test_every_list_comes_in_pages(schema):
    for method, path, operation in operations(schema):
        for answer in operation["responses"].values():
            body = resolved(schema, answer.get("content", {}).get("application/json", {}).get("schema", {}))
            assert body.get("type") != "array", f"{method} {path}"


def test_names_follow_one_style(schema):
    for method, path, operation in operations(schema):
        assert re.fullmatch(r"/api/v1/(([a-z]+(-[a-z]+)*|\{\w+\})/)+", path)
        assert operation.get("summary"), f"{method} {path}"
    for name, component in schema["components"]["schemas"].items():
        for field in component.get("properties", {}):
            assert re.fullmatch(r"(?!is_)[a-z]+(_[a-z]+)*", field), f"{name}.{field}"


def test_no_request_made_from_the_schema_causes_a_server_error(furnished, schema):
    lead, statuses, errors = Visitor(None), Counter(), {}
    lead.client.credentials(HTTP_AUTHORIZATION=f"Token {issue_token(furnished.lead.user, 'Fuzzing')}")
    ids = furnished.arguments
    in_bodies = {
        "citation": ids["citation_id"],
        "citations": [furnished.unscreened[0].pk],
        "duplicate_of": furnished.unscreened[0].pk,
        "member": ids["member_id"],
        "assignee": ids["member_id"],
        "reason": ids["reason_id"],
        "into": ids["tag_id"],
    }

    def send(method, url, query, body, media_type):
        options = {"QUERY_STRING": urlencode(query, doseq=True, errors="surrogatepass")}
        if media_type == "multipart/form-data":
            fields = {name: ascii(value) for name, value in body.items()}
            body = fields | {"file": SimpleUploadedFile("search.txt", fields.get("file", "").encode())}
        elif method != "GET":
            body, options["content_type"] = json.dumps(body), "application/json"
        response = lead.send(method, url, body, **options)
        statuses[response.status_code // 100] += 1
        if response.status_code >= 500:
            errors[f"{method} {url}"] = ascii((query, body, response.exc_info and response.exc_info[1]))[:600]

    def try_out(operation):
        method, made = operation.method.upper(), []
        described = schema["paths"][operation.path][operation.method.lower()]
        content = described.get("requestBody", {}).get("content", {})
        media_type = next(iter(content), None)
        fields = resolved(schema, content[media_type]["schema"]).get("properties", {}) if content else {}
        parameters = [each["name"] for each in described.get("parameters", []) if each["in"] == "query"]
        url = operation.path.format(**ids)

        @settings(
            max_examples=EXAMPLES,
            derandomize=True,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(
            operation.as_strategy(
                path_parameters={name: ids[name] for name in re.findall(r"\{(\w+)", operation.path)}
            )
        )
        def generated(case):
            body = case.body if isinstance(case.body, dict) else {}
            body = {name: in_bodies.get(name, value) for name, value in body.items()}
            made.append((dict(case.query or {}), body))
            send(method, url, *made[-1], media_type)

        if fields or set(parameters) - {"page", "page_size"}:
            generated()
        query, body = made[0] if made else ({}, {})
        send(method, url, query, body, media_type)
        for value in AWKWARD:
            for name in fields:
                send(method, url, query, body | {name: value}, media_type)
        for value in IN_QUERIES:
            for name in parameters:
                send(method, url, query | {name: value}, body, media_type)
        for name in re.findall(r"\{(\w+)", operation.path):
            send(method, operation.path.format(**ids | {name: 10**30}), query, body, media_type)

    for operation in schemathesis.openapi.from_dict(schema).get_all_operations():
        try_out(operation.ok())
    assert not errors, "\n".join(f"{request}: {error}" for request, error in errors.items())
    assert statuses[2] > statuses.total() / 10, "too few requests got past validation to prove anything"
