"""No route, field or choice of a released API may go, and no new field may become required."""

import json
from pathlib import Path

import pytest
from drf_spectacular.generators import SchemaGenerator

SNAPSHOTS = sorted(Path(__file__).parent.glob("*/openapi.json"))


def facts(schema):
    """What the schema offers to a program, and what it demands of one."""
    offers, demands = set(), set()

    def walk(node, where, sent):
        if "$ref" in node:
            node = schema["components"]["schemas"][node["$ref"].rpartition("/")[2]]
        if "type" in node:
            offers.add((*where, node["type"]))
        offers.update((*where, "choice", str(choice)) for choice in node.get("enum", []))
        if sent:
            demands.update((*where, name) for name in node.get("required", []))
        for name, child in node.get("properties", {}).items():
            offers.add((*where, name))
            walk(child, (*where, name), sent)
        for child in [*node.get("allOf", []), *node.get("oneOf", []), *filter(None, [node.get("items")])]:
            walk(child, (*where, "[]") if "items" in node else where, sent)

    for route, methods in schema["paths"].items():
        for method, operation in methods.items():
            for given in operation.get("parameters", []):
                walk(given["schema"], (route, method, given["in"], given["name"]), sent=True)
                if given.get("required"):
                    demands.add((route, method, given["in"], given["name"]))
            messages = {"request": operation.get("requestBody", {}), **operation["responses"]}
            for name, message in messages.items():
                offers.add((route, method, name))
                for media, content in message.get("content", {}).items():
                    walk(content["schema"], (route, method, name, media), sent=name == "request")
    return offers, demands


def broken(old, new):
    (old_offers, old_demands), (new_offers, new_demands) = facts(old), facts(new)
    operations = {offer[:2] for offer in old_offers}
    new_fields = new_offers - old_offers  # an old program sends none, so it can leave nothing out of one
    return (old_offers - new_offers) | {
        demand
        for demand in new_demands - old_demands
        if demand[:2] in operations and not any(demand[:end] in new_fields for end in range(len(demand)))
    }


@pytest.fixture(scope="module")
def current():
    return json.dumps(SchemaGenerator().get_schema(public=True))


@pytest.mark.parametrize("snapshot", SNAPSHOTS, ids=lambda path: path.parent.name)
def test_a_released_api_is_kept(snapshot, current):
    assert not broken(json.loads(snapshot.read_text()), json.loads(current))


@pytest.mark.parametrize(
    "change",
    [
        lambda schema: schema["paths"].pop("/api/v1/projects/{project_id}/next/"),
        lambda schema: schema["components"]["schemas"]["Citation"]["properties"].pop("source_id"),
        lambda schema: schema["components"]["schemas"]["VoteRequest"]["required"].append("seconds"),
    ],
)
def test_a_break_would_be_noticed(current, change):
    changed = json.loads(current)
    change(changed)
    assert broken(json.loads(current), changed)
