"""Applying tags, and keeping the list of them tidy.

Any member may make and apply a tag. A shared tag is renamed, merged or deleted by a lead, a private one by
its owner. Private tags stay out of the paper trail.
"""

import unicodedata
from collections.abc import Iterable

from django.db.models import Exists, OuterRef

from screening import access
from screening.actions import events
from screening.actions.batches import paced
from screening.actions.duplicates import carried_notes
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.citations import Citation
from screening.models.notes import MAX_TAG_LENGTH, Tag, Tagging
from screening.models.projects import Membership


def find_tag(member: Membership, name: str, *, private: bool = False) -> Tag | None:
    return member.project.tags.filter(key=_key(name), owner=member if private else None).first()


def make_tag(member: Membership, name: str, *, private: bool = False) -> Tag:
    """The tag of this name, made if there is none. Case and spacing do not tell tags apart."""
    name = _tidy(name)
    with locked(member.project) as project:
        tag, _ = project.tags.get_or_create(
            key=_key(name), owner=member if private else None, defaults={"name": name}
        )
    return tag


def apply_tag(member: Membership, tag: Tag, citation_ids: Iterable[int]) -> list[int]:
    """Put the tag on citations of the member's project, and return those that lacked it. Safe to repeat."""
    changed: list[int] = []
    for chunk in paced(dict.fromkeys(citation_ids)):
        with locked(member.project):
            _require_standing(tag)
            own = tag.taggings.filter(member=member, citation__in=chunk)
            new = sorted(set(chunk) - set(own.values_list("citation", flat=True)))
            Tagging.objects.bulk_create(Tagging(tag=tag, member=member, citation_id=pk) for pk in new)
            carried_notes.after_change(member.project, new)
        changed += new
    return changed


def remove_tag(member: Membership, tag: Tag, citation_ids: Iterable[int]) -> list[int]:
    """Take off the member's own uses of the tag, and return the citations that had one. Safe to repeat."""
    changed: list[int] = []
    for chunk in paced(citation_ids):
        with locked(member.project):
            own = tag.taggings.filter(member=member, citation__in=chunk)
            changed += own.values_list("citation", flat=True)
            own.delete()
            carried_notes.after_change(member.project, chunk)
    return changed


def set_tag(member: Membership, citation: Citation, name: str, private: bool, on: bool) -> Tag | None:
    """By name, so that a client which is offline can use one that does not exist yet."""
    if not on:
        if found := find_tag(member, name, private=private):
            remove_tag(member, found, [citation.pk])
        return found
    tag = make_tag(member, name, private=private)
    apply_tag(member, tag, [citation.pk])
    return tag


def rename_tag(member: Membership, tag: Tag, name: str) -> None:
    _require_control(member, tag)
    name = _tidy(name)
    with locked(member.project):
        _require_standing(tag)
        if find_tag(member, name, private=tag.is_private) not in (None, tag):
            raise Refused(f"There is already a tag “{name}”. You can merge the two tags.")
        if name != tag.name:
            _record(member, tag, "tag renamed", to=name)
            tag.name, tag.key = name, _key(name)
            tag.save(update_fields=["name", "key"])


def merge_tags(member: Membership, tag: Tag, into: Tag) -> None:
    """Move every use of `tag` to `into`, and delete `tag`. Uses moved to a shared tag are shared."""
    _require_control(member, tag)
    if tag == into:
        raise Refused("Choose two different tags to merge.")
    if into.is_private and not tag.is_private:
        raise Refused("A shared tag cannot be merged into a private one.")
    twins = into.taggings.filter(citation=OuterRef("citation"), member=OuterRef("member"))
    while True:  # until no one has applied it meanwhile
        for chunk in paced(_uses(tag)):
            with locked(member.project):
                _require_standing(into)
                Tagging.objects.filter(Exists(twins), pk__in=chunk).delete()
                Tagging.objects.filter(pk__in=chunk).update(tag=into)
        with locked(member.project):
            _require_standing(into)
            if not tag.taggings.exists():
                _record(member, tag, "tag merged", into=into.name)
                tag.delete()
                return


def delete_tag(member: Membership, tag: Tag) -> None:
    _require_control(member, tag)
    for chunk in paced(_uses(tag)):
        with locked(member.project):
            Tagging.objects.filter(pk__in=chunk).delete()
    with locked(member.project):
        _record(member, tag, "tag deleted")
        tag.delete()


def _uses(tag: Tag) -> list[int]:
    return list(tag.taggings.values_list("pk", flat=True))


def _tidy(name: str) -> str:
    name = " ".join(name.split())
    if not name or len(name) > MAX_TAG_LENGTH:
        raise Refused(f"A tag needs a name of 1 to {MAX_TAG_LENGTH} characters.")
    return name


def _key(name: str) -> str:
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


def _require_control(member: Membership, tag: Tag) -> None:
    if tag.owner_id != member.pk:
        access.require_lead(member)


def _require_standing(tag: Tag) -> None:
    if not Tag.objects.filter(pk=tag.pk).exists():
        raise Refused(f"The tag “{tag}” has just been deleted.")


def _record(member: Membership, tag: Tag, action: str, **details: str) -> None:
    if not tag.is_private:
        events.record(member.project, member.user, action, tag=tag.name, **details)  # type: ignore[arg-type]
