"""Everything that Winnow holds about one person."""

from typing import Any

from screening.models.accounts import User
from screening.models.full_texts import FullTextDecision
from screening.models.projects import Membership
from screening.rules.full_text_words import LABEL_WORDS

CITATION = ["citation_id", "citation__title"]
DECISION = [*CITATION, "kind", "label", "reason__text", "note", "seconds", "current", "created_at"]


def personal_data(user: User) -> dict[str, Any]:
    return {
        "email": user.email,
        "name": user.name,
        "reviews_done": user.reviews_done,
        "wants_digest": user.wants_digest,
        "joined_at": user.date_joined,
        "last_signed_in_at": user.last_login,
        "api_tokens": list(user.api_tokens.values("name", "created_at")),
        "projects": [
            _work_of(member) for member in user.memberships.select_related("project").order_by("pk")
        ],
    }


def _work_of(member: Membership) -> dict[str, Any]:
    full_texts = FullTextDecision.objects.filter(member=member).order_by("pk")
    return {
        "name": member.project.name,
        "role": member.role,
        "expertise": member.expertise,
        "joined_at": member.joined_at,
        "left_at": member.left_at,
        "decisions": list(member.decisions.order_by("pk").values(*DECISION)),
        "full_text_decisions": [
            row | {"label": LABEL_WORDS.get(row["label"], "")}
            for row in full_texts.values(*DECISION, "passage", "page")
        ],
        "notes": list(member.notes.values(*CITATION, "kind", "text", "saved_at")),
        "comments": list(member.comments.values(*CITATION, "on_full_text", "text", "label", "created_at")),
        "tags": list(member.taggings.values(*CITATION, "tag__name")),
        "actions": list(member.project.events.filter(actor=member.user_id).values("action", "created_at")),
    }
