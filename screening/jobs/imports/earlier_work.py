"""Decisions, notes and tags from a file, put on its own citations before they join the pool."""

from collections import Counter
from dataclasses import replace
from functools import cache
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from screening.actions import bulk_sql
from screening.actions.archives import stand_ins
from screening.actions.citations.tags import make_tag
from screening.actions.deciding import changes
from screening.actions.finishing import machine
from screening.formats import EarlierWork, FiledDecision
from screening.models.citations import Citation
from screening.models.decisions import DecisionKind, Origin
from screening.models.full_texts import (
    MAX_PASSAGE_LENGTH,
    MAX_STUDY_NAME_LENGTH,
    FullTextState,
    FullTextStatus,
)
from screening.models.imports import Import
from screening.models.notes import MAX_TAG_LENGTH, Note, Tagging
from screening.models.projects import Membership, Project
from screening.models.stopping import MachineRun, RunState, Scope
from screening.rules.consensus import SIGNS, Label, Status, Vote, settle
from screening.stages import ABSTRACTS, FULL_TEXTS, Stage

MAX_REASON_LENGTH = 200

# Each is followed by the number of records.
NOT_FINAL = "A ruling is relevant or irrelevant, so a final decision of maybe was left out"
TOO_FEW_VOTES = "The consensus only repeats the votes, which are fewer than this project needs"
OUTRANKED = "The consensus differs from the ruling, which stands"
REASON_AS_NOTE = "A reason that belongs to no one exclusion was kept as the importer's note"
VOTED_TWICE = "Two names that stand for one member decided differently. The more inclusive decision stands"
NOT_SOUGHT = "Work on the full text of a citation that is not relevant is kept, and counts once it is"


class WorkWriter:
    """A column's person is a member's e-mail address, a name for a stand-in, or empty for the importer."""

    def __init__(self, import_: Import) -> None:
        self.import_ = import_
        self.project = import_.project
        self.counts: Counter[str] = Counter()
        self._remarks: Counter[str] = Counter()
        self._member = cache(self._find_member)
        self._tag = cache(self._find_tag)
        self._reason = cache(self._find_reason)
        self._study = cache(self._make_study)
        self._protocol = [text.casefold() for text in self.project.reasons.values_list("text", flat=True)]

    @property
    def warnings(self) -> list[str]:
        return [f"{remark} ({times:,} in all)." for remark, times in self._remarks.items()]

    def write(self, work: dict[int, EarlierWork]) -> None:
        later = {pk: done.full_text for pk, done in work.items() if done.full_text}
        spare = self._write_decisions(ABSTRACTS, work)
        spare_later = self._write_full_texts(later)
        notes, taggings = [], []
        for pk, done in work.items():
            reasons = [f"Exclusion reason: {text}" for text in spare[pk]]
            reasons += [f"Full-text exclusion reason: {text}" for text in spare_later.get(pk, [])]
            texts: dict[int, list[str]] = {}
            for person, text in [*done.notes.items(), *(("", text) for text in reasons)]:
                texts.setdefault(self._member(person).pk, []).append(text)
            notes += [{"citation_id": pk, "member_id": m, "text": "\n".join(t)} for m, t in texts.items()]
            taggings += [
                {"citation_id": pk, "member_id": self._member("").pk, "tag_id": tag}
                for tag in set(map(self._tag, done.tags))
            ]
        for name, model, rows in (("notes", Note, notes), ("tags", Tagging, taggings)):
            bulk_sql.insert(model, rows)
            self.counts[name] += len(rows)
        if by_machine := [pk for pk, done in work.items() if done.by_machine]:
            self._exclude(by_machine)

    def _write_decisions(self, stage: Stage, work: dict[int, EarlierWork]) -> dict[int, list[str]]:
        """Returns the reasons that belong to no exclusion."""
        votes, rulings, spare = [], [], {}
        for pk, done in work.items():
            cast = self._votes(done.votes)
            decisions, spare[pk] = self._with_reasons([*cast, *self._ruling(stage, done, cast)], done.reasons)
            votes += [self._row(pk, vote, DecisionKind.VOTE) for vote in decisions[: len(cast)]]
            rulings += [self._row(pk, ruling, DecisionKind.RULING) for ruling in decisions[len(cast) :]]
        for name, rows in (("decisions", votes), ("rulings", rulings)):
            bulk_sql.insert(stage.decisions, rows)
            self.counts[name if stage is ABSTRACTS else f"full-text {name}"] += len(rows)
        if votes or rulings:
            changes.follow_up(stage, self.project, work)
        return spare

    def _write_full_texts(self, work: dict[int, EarlierWork]) -> dict[int, list[str]]:
        now = timezone.now()
        rows = [
            FullTextStatus(
                project=self.project,
                citation_id=pk,
                state=done.state or FullTextState.TO_ASSESS,
                marked_at=now if done.state else None,
                study_id=self._study(done.study) if done.study else None,
                linked_at=now if done.study else None,
            )
            for pk, done in work.items()
        ]
        # Those that the file's decisions made relevant have a row already.
        filled = ["state", "marked_at", "study", "linked_at"]
        FullTextStatus.objects.bulk_create(
            rows, update_conflicts=True, unique_fields=["citation"], update_fields=filled
        )
        self.counts["full-text states"] += sum(bool(done.state) for done in work.values())
        unsought = Citation.objects.filter(pk__in=work).exclude(status=Status.RELEVANT)
        self._remarks.update([NOT_SOUGHT] * unsought.count())
        return self._write_decisions(FULL_TEXTS, work)

    def _make_study(self, name: str) -> int:
        """Another import's study of this name may be a different one."""
        self.counts["studies"] += 1
        return self.project.studies.create(name=name[:MAX_STUDY_NAME_LENGTH]).pk

    def _votes(self, votes: list[FiledDecision]) -> list[FiledDecision]:
        """One for each member, in the order in which a maybe is passed on."""
        theirs: dict[Membership, FiledDecision] = {}
        for vote in sorted(votes, key=lambda vote: list(Label).index(Label(vote.label))):
            if theirs.setdefault(self._member(vote.person), vote).label != vote.label:
                self._remarks[VOTED_TWICE] += 1
        answers = sorted(
            (m for m in theirs if theirs[m].stands_in_for is not None), key=lambda m: m.expertise
        )
        return [theirs[m] for m in theirs if m not in answers] + [theirs[m] for m in answers]

    def _ruling(self, stage: Stage, done: EarlierWork, votes: list[FiledDecision]) -> list[FiledDecision]:
        """One or none."""
        if not (final := done.ruling or done.consensus):
            return []
        if done.consensus and done.consensus.label != final.label:
            self._remarks[OUTRANKED] += 1
        verdict = settle([Vote(self._member(v.person).pk, v.label, self._answered(v)) for v in votes], 1)
        if verdict.status == final.label and not (done.ruling and final.label in SIGNS):
            # A ruling here would take the place of a second opinion that nobody gave.
            if verdict.votes < stage.votes_needed(self.project):
                self._remarks[TOO_FEW_VOTES] += 1
            return []
        if final.label not in SIGNS:
            self._remarks[NOT_FINAL] += 1
            return []
        return [final]

    def _with_reasons(
        self, decisions: list[FiledDecision], reasons: list[tuple[str, str]]
    ) -> tuple[list[FiledDecision], list[str]]:
        """Gives each reason to its person's exclusion, or else to every exclusion. Returns any left over."""
        if not reasons:
            return decisions, []
        open_ = [d for d in decisions if d.label == Label.IRRELEVANT and not d.reason]
        unsigned = self._rejoined([text for person, text in reasons if not person])
        # With several of each, who gave which is unknown, and a blind reviewer might be shown a colleague's.
        is_unclear = len(open_) > 1 and len(unsigned) > 1
        spare = dict.fromkeys([*unsigned, *self._rejoined([text for person, text in reasons if person])])
        given = []
        for decision in decisions:
            member = self._member(decision.person)
            texts = self._rejoined([text for who, text in reasons if who and self._member(who) == member])
            if not (is_unclear and self.project.blind and not member.is_lead and not member.left_at):
                texts += [text for text in unsigned if text not in texts]
            if texts and decision in open_:
                note = "\n".join(filter(None, [decision.note, "; ".join(texts[1:])]))
                decision = replace(decision, reason=texts[0], note=note)
                spare = {text: None for text in spare if text not in texts}
            given.append(decision)
        self._remarks.update([REASON_AS_NOTE] * bool(spare))
        return given, list(spare)

    def _rejoined(self, pieces: list[str]) -> list[str]:
        """A reason of the protocol's stays whole, though its list was cut at semicolons or commas."""
        whole: dict[str, None] = {}
        while pieces:
            starts = ((n, joint.join(pieces[:n])) for n in (5, 4, 3, 2) for joint in ("; ", ", ", ";", ","))
            size, text = next(((n, t) for n, t in starts if t.casefold() in self._protocol), (1, pieces[0]))
            whole[text], pieces = None, pieces[size:]
        return list(whole)

    def _row(self, citation_id: int, decision: FiledDecision, kind: DecisionKind) -> dict[str, Any]:
        reason = decision.reason if decision.label == Label.IRRELEVANT else ""
        # A reason that cannot be stored as one is kept in the note.
        unstored = decision.reason if decision.reason != reason[:MAX_REASON_LENGTH] else ""
        return {
            "project_id": self.project.pk,
            "citation_id": citation_id,
            "member_id": self._member(decision.person).pk,
            "kind": kind.value,
            "origin": Origin.IMPORTED.value,
            "label": decision.label,
            "reason_id": self._reason(reason[:MAX_REASON_LENGTH]) if reason else None,
            "note": "\n".join(filter(None, [unstored, decision.note])),
            "stands_in_for_id": self._answered(decision) if kind == DecisionKind.VOTE else None,
            "passage": decision.passage[:MAX_PASSAGE_LENGTH],
            "page": decision.page,
        }

    def _answered(self, vote: FiledDecision) -> int | None:
        if vote.stands_in_for is None or self._member(vote.stands_in_for) == self._member(vote.person):
            return None
        return self._member(vote.stands_in_for).pk

    def _exclude(self, citation_ids: list[int]) -> None:
        """As with an earlier review's exclusions, a lead can undo them all at once."""
        run = _earlier_runs(self.project).first() or MachineRun.objects.create(
            project=self.project, member=self._member(""), scope=Scope.EARLIER, chosen=0, state=RunState.DONE
        )
        before = run.excluded
        machine.exclude_batch(run, citation_ids)
        self.counts["exclusions by machine"] += run.excluded - before
        recount_exclusions(self.project)

    def _find_member(self, person: str) -> Membership:
        # An export gives the name, and not the address, of someone who cannot sign in.
        named = Q(user__email__iexact=person) | Q(user__name=person, user__is_active=False)
        whose = named if person else Q(user=self.import_.created_by)
        return self.project.members.filter(whose).first() or stand_ins.named(
            self.project, person or stand_ins.UNNAMED
        )

    def _find_tag(self, name: str) -> int:
        return make_tag(self._member(""), name[:MAX_TAG_LENGTH]).pk

    def _find_reason(self, text: str) -> int:
        """A reason that the protocol lacks is kept as a retired one, so that reviewers are not offered it."""
        reasons = self.project.reasons.order_by("retired", "pk")
        known = reasons.filter(text=text).first() or reasons.filter(text__iexact=text).first()
        return (known or self.project.reasons.create(text=text, retired=True)).pk


def recount_exclusions(project: Project) -> None:
    for run in _earlier_runs(project):
        if excluded := run.exclusions.count():
            run.chosen = run.excluded = excluded
            run.save(update_fields=["chosen", "excluded"])
        else:
            run.delete()


def _earlier_runs(project: Project) -> QuerySet[MachineRun]:
    return project.machine_runs.filter(scope=Scope.EARLIER, state=RunState.DONE)
