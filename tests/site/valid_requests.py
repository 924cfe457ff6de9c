"""Requests that pass validation, and so reach any check of a role that lies behind it.

A route that is open to more people than leads needs one for each thing that it can do, unless an empty
request succeeds.
"""

from dataclasses import dataclass, field
from pathlib import Path
from uuid import uuid4

from django.core.files.base import ContentFile

from screening.actions.citations import bulk_changes
from screening.actions.citations.tags import make_tag
from tests.pdfs import made_up
from tests.site.routes import LEAD

ARCHIVE = Path(__file__).parents[1] / "releases/1.0.0/project.winnow"


@dataclass
class Request:
    body: dict = field(default_factory=dict)
    query: str = ""
    needs: int | None = None  # where this request is for fewer people than its route
    own: dict = field(default_factory=dict)  # by member, the parameters that name something of theirs


def valid_requests(review):
    """By the route's name and the method."""
    ids = review.arguments
    one, other = (citation.pk for citation in review.unscreened[:2])
    name, term, into = {"name": "New"}, {"text": "balance", "level": 1}, make_tag(review.lead, "Kept").pk
    terms, archive = (
        ContentFile(b"term,level\nbalance,1\n", "terms.csv"),
        ContentFile(ARCHIVE.read_bytes(), "a"),
    )
    pdf = ContentFile(made_up.article("Another copy"), "copy.pdf")
    change = bulk_changes.apply(review.reviewer, {"id": [other]}, "tag", tag="Kept")
    vote = {"label": "relevant"}
    in_bulk = [
        ({"action": "tag", "tag": "New"}, None),
        ({"action": "untag", "tag": "Kept"}, None),
        ({"action": "decide"} | vote, None),
        ({"action": "assign", "assignee": ids["member_id"]}, LEAD),
    ]
    on_screen = {
        "decide": {"request_id": uuid4(), "seen": ""} | vote,
        "undo": {"request_id": uuid4(), "seen": ""},
        "skip": {},
        "note": {"kind": "general", "text": "Noted"},
        "tag": name | {"on": True},
        "term": term,
        "abstract": {"text": "Found"},
        "duplicate": {"of": other},
        "unmerge": {},
    }
    on_full_texts = {
        action: on_screen[action] for action in ("decide", "undo", "skip", "note", "tag", "term")
    }
    excluded = review.lead.project.decisions.votes().filter(label="irrelevant")
    read_again = {who: excluded.filter(member=who).latest("pk") for who in (review.lead, review.reviewer)}
    excluded.filter(pk__in=[each.pk for each in read_again.values()]).update(second_look=True)
    same_again = Request(
        {"label": "irrelevant"},
        own={who: {"citation_id": each.citation_id} for who, each in read_again.items()},
    )
    return {
        ("account", "POST"): [Request(name | {"reviews_done": 1})],
        ("new_project", "POST"): [
            Request(name | {"reviewers_per_citation": 1, "reviewers_per_full_text": 1})
        ],
        ("restore", "POST"): [Request({"file": archive})],
        ("screen_history", "POST"): [Request({"before": 2**62})],
        ("screen_save", "POST"): [
            Request({"action": action, "citation": one} | body) for action, body in on_screen.items()
        ],
        ("screen_full_texts_history", "POST"): [Request({"before": 2**62})],
        ("screen_full_texts_terms", "POST"): [Request({"text": "Falls"})],
        ("screen_full_texts_save", "POST"): [
            Request({"action": action, "citation": ids["full_text_id"], "overrule": True} | body)
            for action, body in (on_full_texts | {"mark": {"state": "ongoing"}}).items()
        ],
        ("decide_citation", "POST"): [Request(vote), Request()],
        ("save_second_look", "POST"): [same_again, Request({"undo": ""})],
        ("api:own_second_look", "PUT"): [same_again],
        ("decide_full_text", "POST"): [Request(vote), Request()],
        ("mark_missing_full_text", "POST"): [Request({"again": ""})],
        ("set_full_text_state", "POST"): [Request({"state": "ongoing"})],
        ("change_full_texts", "POST"): [
            Request(body | {"id": ids["full_text_id"]}, needs=needs)
            for body, needs in in_bulk
            if "label" not in body
        ],
        ("tag_citation", "POST"): [Request(name), Request({"name": "Kept", "remove": ""})],
        ("mark_citation_duplicate", "POST"): [Request({"of": other}), Request({"unmerge": ""})],
        ("bulk_change", "POST"): [Request(body | {"id": one}, needs=needs) for body, needs in in_bulk],
        ("undo_bulk_change", "POST"): [Request(own={review.reviewer: {"change_id": change.pk}})],
        ("tags", "POST"): [Request(name)],
        ("change_tag", "POST"): [
            Request(body, needs=LEAD) for body in (name, {"into": into}, {"delete": ""})
        ],
        ("terms", "POST"): [Request(term)],
        ("edit_term", "POST"): [Request(term)],
        ("import_terms", "POST"): [Request({"file": terms})],
        ("add_full_text_file", "POST"): [Request({"file": pdf})],
        ("change_full_text_file", "POST"): [
            Request({"action": action}) for action in ("article", "supplement", "remove", "put_back")
        ],
        ("api:full_text_pdf", "POST"): [Request({"file": pdf})],
        ("dropped_pdf", "POST"): [
            Request({"action": action, "citation": one}) for action in ("attach", "discard", "undo")
        ],
        ("api:pdf_drops", "POST"): [Request({"file": pdf})],
        ("api:pdf_drop_files", "POST"): [Request({"file": pdf})],
        ("api:dropped_pdf_citation", "PUT"): [Request({"citation": one})],
        ("api:projects", "POST"): [Request(name)],
        ("api:account", "PATCH"): [Request({"wants_digest": False})],
        ("api:join", "POST"): [Request({"secret": ids["secret"]})],
        ("api:restores", "POST"): [Request({"file": archive})],
        ("api:take_over", "POST"): [Request({"token": ids["token"]})],
        ("api:decision", "PUT"): [Request(vote)],
        ("api:full_text_decision", "PUT"): [Request({"label": "include"})],
        ("api:full_text", "PATCH"): [Request({"not_retrieved": True}), Request({"state": "ongoing"})],
        ("api:abstract", "PUT"): [Request({"abstract": "Found"})],
        ("api:duplicate_of", "PUT"): [Request({"duplicate_of": other})],
        ("api:note", "PUT"): [Request({"text": "Noted"})],
        ("api:bulk_changes", "POST"): [Request(body, f"?id={one}", needs) for body, needs in in_bulk],
        ("api:tags", "POST"): [Request(name)],
        ("api:tag", "PATCH"): [Request(name, needs=LEAD)],
        ("api:tag", "DELETE"): [Request(needs=LEAD)],
        ("api:merge_tag", "POST"): [Request({"into": into}, needs=LEAD)],
        ("api:citation_tags", "POST"): [Request(name)],
        ("api:citation_tags", "DELETE"): [Request(query="?name=Kept")],
        ("api:terms", "POST"): [Request(term)],
        ("api:term", "PATCH"): [Request(term)],
        ("api:term_file", "POST"): [Request({"file": terms})],
    }
