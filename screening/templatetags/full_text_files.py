from typing import Any

from django import template

from screening.models.full_texts import FullTextStatus
from screening.models.projects import Membership
from screening.queries.full_text.files import files_of, replaced_after_votes

register = template.Library()


@register.simple_tag
def pdfs_of(member: Membership, full_text: FullTextStatus) -> dict[str, Any]:
    files = files_of(full_text.pk).select_related("added_by")
    kept = [file for file in files if not file.removed_at]
    return {
        "kept": sorted(kept, key=lambda file: (file.pk != full_text.article_id, file.is_supplement)),
        "removed": [file for file in files if file.removed_at],
        "being_checked": any(file.awaits_inspection for file in kept),
        "replaced": replaced_after_votes(member, full_text),
    }
