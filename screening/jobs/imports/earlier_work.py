"""Decisions, notes and tags from a file, put on its own citations before they join the pool."""

from collections import Counter
from functools import cache

from django.db.models import Q

from screening.actions import bulk_sql
from screening.actions.archives import stand_ins
from screening.actions.citations.tags import make_tag
from screening.actions.deciding import changes
from screening.formats import EarlierWork
from screening.models.decisions import Decision, Origin
from screening.models.imports import Import
from screening.models.notes import MAX_TAG_LENGTH, Note, Tagging
from screening.models.projects import Membership
from screening.rules.consensus import Label
from screening.stages import ABSTRACTS

MAX_REASON_LENGTH = 200


class WorkWriter:
    """A column's person is a member's e-mail address, a name for a stand-in, or empty for the importer."""

    def __init__(self, import_: Import) -> None:
        self.import_ = import_
        self.project = import_.project
        self.counts: Counter[str] = Counter()
        self._member = cache(self._find_member)
        self._tag = cache(self._find_tag)
        self._reason = cache(self._find_reason)

    def write(self, work: dict[int, EarlierWork]) -> None:
        decisions, notes, taggings = [], [], []
        for pk, done in work.items():
            # Two of a file's names may stand for one member, whose most inclusive decision then counts.
            ordered = sorted(done.decisions.items(), key=lambda item: -list(Label).index(Label(item[1])))
            for member, label in {self._member(person).pk: label for person, label in ordered}.items():
                vote = {"project_id": self.project.pk, "origin": Origin.IMPORTED.value, "label": label}
                if label == Label.IRRELEVANT and done.reasons:
                    vote |= {"reason_id": self._reason(done.reasons[0]), "note": "; ".join(done.reasons[1:])}
                decisions.append({"citation_id": pk, "member_id": member, **vote})
            texts: dict[int, list[str]] = {}
            for person, text in done.notes.items():
                texts.setdefault(self._member(person).pk, []).append(text)
            notes += [{"citation_id": pk, "member_id": m, "text": "\n".join(t)} for m, t in texts.items()]
            taggings += [
                {"citation_id": pk, "member_id": self._member("").pk, "tag_id": tag}
                for tag in set(map(self._tag, done.tags))
            ]
        for name, model, rows in (
            ("decisions", Decision, decisions),
            ("notes", Note, notes),
            ("tags", Tagging, taggings),
        ):
            bulk_sql.insert(model, rows)
            self.counts[name] += len(rows)
        if decisions:
            changes.follow_up(ABSTRACTS, self.project, work)

    def _find_member(self, person: str) -> Membership:
        whose = Q(user__email__iexact=person) if person else Q(user=self.import_.created_by)
        return self.project.members.filter(whose).first() or stand_ins.named(
            self.project, person or stand_ins.UNNAMED
        )

    def _find_tag(self, name: str) -> int:
        return make_tag(self._member(""), name[:MAX_TAG_LENGTH]).pk

    def _find_reason(self, text: str) -> int:
        """A reason that the protocol lacks is kept as a retired one, so that reviewers are not offered it."""
        text = text[:MAX_REASON_LENGTH]
        known = self.project.reasons.filter(text__iexact=text).first()
        return (known or self.project.reasons.create(text=text, retired=True)).pk
