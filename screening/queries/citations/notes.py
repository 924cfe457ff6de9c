"""The tags and notes that a member may see. A private tag is its owner's alone, even from a lead."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from screening import access
from screening.models.citations import Citation
from screening.models.notes import Note, Tag, Tagging
from screening.models.projects import Membership


def visible_tags(member: Membership) -> QuerySet[Tag]:
    """The names of shared tags are the team's vocabulary. Blinding hides where others have put them."""
    return Tag.objects.filter(Q(owner=None) | Q(owner=member), project=member.project_id)


def visible_taggings(member: Membership) -> QuerySet[Tagging]:
    taggings = Tagging.objects.filter(tag__in=visible_tags(member))
    return taggings.filter(_visible(member))


def visible_notes(member: Membership) -> QuerySet[Note]:
    return Note.objects.filter(_visible(member), member__project=member.project_id)


def _visible(member: Membership) -> Q:
    return access.own_or_not_withheld(member) if access.sees_others(member) else Q(member=member)


def tag_counts(member: Membership) -> dict[int, int]:
    """For each tag's id, how many citations the member sees it on."""
    pooled = Citation.objects.filter(pk=OuterRef("citation")).in_pool()
    in_pool = visible_taggings(member).filter(Exists(pooled))
    return dict(in_pool.values_list("tag").annotate(Count("citation", distinct=True)))


def tags_on(member: Membership, citation_ids: Iterable[int], *, own: bool = False) -> dict[int, list[Tag]]:
    """The tags on each of a few hundred citations at most. `own` keeps those that the member applied."""
    taggings = Tagging.objects.filter(member=member) if own else visible_taggings(member)
    tags: dict[int, list[Tag]] = defaultdict(list)
    for tagging in taggings.filter(citation__in=citation_ids).select_related("tag").order_by("tag__key"):
        if tagging.tag not in tags[tagging.citation_id]:
            tags[tagging.citation_id].append(tagging.tag)
    return tags


def own_notes(member: Membership, citation_ids: Iterable[int]) -> dict[int, dict[str, str]]:
    """For each of a few hundred citations at most, the text of the member's note of each kind."""
    notes: dict[int, dict[str, str]] = defaultdict(dict)
    for note in Note.objects.filter(member=member, citation__in=citation_ids):
        notes[note.citation_id][note.kind] = note.text
    return notes
