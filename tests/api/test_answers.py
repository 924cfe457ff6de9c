"""What the schema says of the API, against what the API does."""

import pytest
from drf_spectacular.generators import SchemaGenerator
from jsonschema import Draft4Validator
from rest_framework.test import APIClient

from tests.searches import TAI_CHI, import_bytes, table
from tests.support import api, client_of, make_user


@pytest.fixture(scope="module")
def schema():
    return SchemaGenerator().get_schema(public=True)


def exact(node):
    """As JSON Schema, and with no room for a field that is not described."""
    if isinstance(node, list):
        return [exact(each) for each in node]
    if not isinstance(node, dict):
        return node
    made = {key: exact(value) for key, value in node.items()}
    if "properties" in node:
        made["additionalProperties"] = False
    return {"anyOf": [{"type": "null"}, made]} if node.get("nullable") else made


def test_every_read_answers_as_the_schema_says(furnished, schema):
    review, components = furnished, exact(schema["components"])
    import_bytes(review.lead, table(TAI_CHI | {"Verdict": "include"}).encode(), ask="always")
    reads = {path: methods["get"] for path, methods in schema["paths"].items() if "get" in methods}
    for member in (review.lead, review.reviewer):
        client = client_of(member)
        for path, operation in reads.items():
            media_type, content = next(iter(operation["responses"]["200"]["content"].items()))
            query = {"scope": "rest"} if path.endswith("/preview/") else {}
            answer = client.get(path.format(**review.arguments), query, HTTP_ACCEPT=media_type)
            if member == review.reviewer and answer.status_code in (403, 404):
                continue
            assert (answer.status_code, answer["Content-Type"].partition(";")[0]) == (200, media_type), path
            if media_type == "application/json":
                validator = Draft4Validator(exact(content["schema"]) | {"components": components})
                assert [error.message[:200] for error in validator.iter_errors(answer.json())] == [], path


def test_refusals_answer_as_the_schema_says(lead, reviewer, schema):
    described = schema["paths"]["/api/v1/projects/{project_id}/"]["patch"]["responses"]
    clients = {
        400: client_of(lead),
        401: APIClient(),
        403: client_of(reviewer),
        404: client_of(make_user("outsider")),
    }
    for status, client in clients.items():
        answer = client.patch(api(lead.project), {"reviewers_per_citation": "many"})
        refusal = schema["components"]["responses"][described[str(status)]["$ref"].rpartition("/")[2]]
        assert answer.status_code == status
        Draft4Validator(exact(refusal["content"]["application/json"]["schema"])).validate(answer.json())


def test_every_field_of_an_answer_is_promised_and_has_a_type(schema):
    for name, component in schema["components"]["schemas"].items():
        if not name.endswith(("Request", "Enum")) and not name.startswith("Paginated"):
            assert component["required"] == sorted(component["properties"]), name
        for field, described in component.get("properties", {}).items():
            assert described.keys() & {"type", "$ref", "allOf", "oneOf"}, f"{name}.{field}"


@pytest.mark.parametrize(
    ("route", "field"),
    [
        ("imports/{import_id}/", "source"),
        ("possible-duplicates/{pair_id}/", "distinct"),
        ("stopping/", "recall_target"),
        ("tags/{tag_id}/", "name"),
    ],
)
def test_a_patch_that_needs_its_field_says_so(schema, route, field):
    body = schema["paths"]["/api/v1/projects/{project_id}/" + route]["patch"]["requestBody"]
    name = body["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
    assert (body["required"], schema["components"]["schemas"][name]["required"]) == (True, [field])
