"""What a team can do. Each act goes through the product and into the reference, and may return its undoing.

An act takes a `Random` for its choices, so that it can choose among what exists by then.
"""

from contextlib import suppress
from datetime import date
from io import BytesIO
from itertools import count

from django.utils import timezone

from screening.actions.abstracts import pilots
from screening.actions.citations import bulk_changes
from screening.actions.citations.notes import save_note
from screening.actions.deciding import assignments, decisions, rulings, serving
from screening.actions.deciding.reasons import add_reason
from screening.actions.duplicates.by_hand import mark_duplicate, unmerge
from screening.actions.importing.imports import start_import
from screening.actions.team import members
from screening.actions.team.projects import change_settings, create_project
from screening.errors import Refused
from screening.models.assignments import FILLING_A_VOTE, Suspect
from screening.queries.deciding.maybes import open_maybes
from screening.stages import ABSTRACTS
from screening.workers.runner import run_due
from tests.stateful.reference import RULING, Reference
from tests.support import add_citations, make_user
from tests.team import join

DEFINITE = ["relevant", "irrelevant"]
LABELS = [*DEFINITE, "maybe"]


class Team:
    def __init__(self, needed, rng):
        lead = create_project(
            make_user("lead", reviews_done=6), name="Falls", rechecks=True, seed=rng.getrandbits(31)
        )
        self.project, self.reference, self.serial = lead.project, Reference(), count()
        self.reference.citations = [each.pk for each in add_citations(self.project, 6)]
        self._shuffle(rng)
        self.reasons = [add_reason(lead, text).pk for text in ("Wrong design; not an RCT", "Children")]
        for name, expertise in (("novice", 0), ("peer", 0), ("expert", 20)):
            join(lead, name, expertise)
        self.require(needed)

    def able(self):
        return list(self.project.members.able().select_related("project", "user").order_by("pk"))

    def lead(self):
        return next(member for member in self.able() if member.is_lead)

    def citation(self, pk):
        return self.project.citations.get(pk=pk)

    def secret(self, member):
        """Text that names its writer, so that it is known wherever it leaks."""
        return f"secret-{member.pk}-{next(self.serial)}"

    def require(self, needed):
        change_settings(self.lead(), reviewers_per_citation=needed)
        self.project.refresh_from_db()
        self.reference.needed = needed

    def serve(self, member, count=1, keep=None):
        served = serving.serve(ABSTRACTS, member, count, keep)
        assert len(served) == len(set(served))
        for citation in served:
            assert member.pk not in self.reference.standing(citation.pk), "served twice"
            kinds = dict(citation.assignments.live().values_list("member", "kind"))
            if kinds[member.pk] == "lease":
                taken = sum(kind in FILLING_A_VOTE for kind in kinds.values())
                assert citation.votes + taken <= self.reference.needed, "over-assigned"
        return served

    def vote(self, rng, member, pk):
        label, reason, note = self._verdict(rng, member, LABELS)
        before = self.reference.standing(pk).get(member.pk)
        given = member.assignments.filter(citation=pk).first()
        answers = before.answers if before else given and given.stands_in_for_id
        decisions.decide(ABSTRACTS, member, self.citation(pk), label, reason=reason, note=note)
        self.reference.decide(pk, member.pk, label, reason and reason.pk, note, answers)
        return self.reference.standing(pk).get(member.pk) != before and (lambda: self._undo(member, pk))

    # Acts that can be undone

    def screen(self, rng):
        member = rng.choice(self.able())
        return next((self.vote(rng, member, each.pk) for each in self.serve(member, 2)[:1]), None)

    def pick(self, rng):
        """Perhaps a change of mind, or a late vote on a citation that has been merged away."""
        return self.vote(rng, rng.choice(self.able()), rng.choice(self.reference.citations))

    def withdraw(self, rng):
        member, pk = self._a_vote(rng)
        had_one = member.pk in self.reference.standing(pk)
        decisions.withdraw(ABSTRACTS, member, self.citation(pk))
        self.reference.withdraw(pk, member.pk)
        return had_one and (lambda: self._undo(member, pk))

    def decide_in_bulk(self, rng):
        member, label, ids = rng.choice(self.able()), rng.choice(LABELS), self._some(rng)
        answers = dict(member.assignments.values_list("citation", "stands_in_for"))
        change, changed = bulk_changes.apply(member, {"id": ids}, "decide", label=label), []
        for pk in ids:
            before = self.reference.standing(pk).get(member.pk)
            if not before or (before.label, before.reason) != (label, None):
                self.reference.decide(
                    pk, member.pk, label, answers=before.answers if before else answers.get(pk)
                )
                changed.append(pk)
        assert change.changed == len(changed)

        def undo():
            assert bulk_changes.undo(member, change) == len(changed)
            for pk in changed:
                self.reference.undo(pk, member.pk)

        return undo

    def rule(self, rng, pk=None):
        lead, pk = self.lead(), pk or rng.choice(self.reference.pool())
        (label, reason, note), before = (
            self._verdict(rng, lead, DEFINITE),
            self.reference.standing(pk).get(RULING),
        )
        rulings.rule(ABSTRACTS, lead, self.citation(pk), label, reason=reason, note=note)
        self.reference.decide(pk, RULING, label, reason and reason.pk, note)
        return self.reference.standing(pk).get(RULING) != before and (lambda: self._undo_ruling(pk))

    def withdraw_ruling(self, rng):
        if ruled := [pk for pk in self.reference.pool() if RULING in self.reference.standing(pk)]:
            pk = rng.choice(ruled)
            rulings.withdraw_ruling(ABSTRACTS, self.lead(), self.citation(pk))
            self.reference.withdraw(pk, RULING)
            return lambda: self._undo_ruling(pk)
        return None

    def assign(self, rng):
        lead, member, ids = self.lead(), rng.choice(self.able()), self._some(rng)
        due = rng.choice([None, date(2031, 5, 1), date(2031, 6, 1)])
        change = bulk_changes.apply(lead, {"id": ids}, "assign", assignee=member.pk, due=due)
        queue = set(ABSTRACTS.queued().filter(member=member).values_list("citation", flat=True))
        piloted = set(self.project.assignments.filter(kind="pilot").values_list("citation", flat=True))
        for pk in set(ids) - piloted - queue:
            assert self.reference.status(pk) in DEFINITE or member.pk in self.reference.standing(pk), (
                "passed over"
            )
        return lambda: bulk_changes.undo(lead, change)

    def merge(self, rng):
        if len(self.reference.pool()) < 4:
            return None
        copy, into = rng.sample(self.reference.pool(), 2)
        mark_duplicate(rng.choice(self.able()), self.citation(copy), self.citation(into))
        self.reference.merge(copy, into)
        return lambda: self._unmerge(copy)

    UNDOABLE = [screen, screen, pick, pick, withdraw, decide_in_bulk, rule, withdraw_ruling, assign, merge]

    # The rest

    def undo(self, rng):
        self._undo(*self._a_vote(rng))

    def unmerge(self, rng):
        if self.reference.merged:
            self._unmerge(rng.choice(sorted(self.reference.merged)))

    def import_file(self, rng):
        """A new citation, twice over."""
        number = next(self.serial)
        row = f"Trial {number} of {rng.getrandbits(60):x},10.5555/{number}\n"
        import_ = start_import(self.lead(), BytesIO(f"title,doi\n{row}{row}".encode()), f"{number}.csv")
        run_due("imports")
        first, second = import_.citations.order_by("pk").values_list("pk", flat=True)
        self.reference.citations += [first, second]
        self.reference.merge(second, first)
        self._shuffle(rng)

    def write_note(self, rng):
        member = rng.choice(self.able())
        save_note(member, self.citation(rng.choice(self.reference.citations)), "general", self.secret(member))

    def skip(self, rng):
        member = rng.choice(self.able())
        for citation in self.serve(member, 3, keep=[])[:1]:
            serving.skip(ABSTRACTS, member, citation)

    def walk_away(self, rng):
        rng.choice(self.able()).assignments.exclude(expires_at=None).update(expires_at=timezone.now())

    def reassign_maybes(self, rng):
        waiting = open_maybes(ABSTRACTS, self.project).values_list("pk", flat=True)
        assignments.reassign_maybes(ABSTRACTS, self.lead(), rng.choice(self.able()), waiting)

    def unassign(self, rng):
        assignments.unassign(ABSTRACTS, self.lead(), rng.choice(self.able()))

    def pilot(self, rng):
        try:
            pilots.start_pilot(self.lead(), 2)
        except Refused:
            pilots.end_pilot(self.lead())

    def suspect(self, rng):
        Suspect.objects.bulk_create(
            Suspect(project=self.project, citation_id=pk) for pk in self.reference.pool()
        )

    def add_member(self, rng):
        if gone := self.project.members.exclude(left_at=None).filter(user__is_active=True).first():
            members.add_member(self.lead(), gone.user.email, "reviewer")
        else:
            join(self.lead(), f"person{next(self.serial)}", rng.choice([0, 2, 6, 20]))

    def remove_member(self, rng):
        member, withdraw = rng.choice(self.able()), rng.random() < 0.5
        with suppress(Refused):  # the last lead
            members.remove_member(self.lead(), member, withdraw=withdraw)
            if withdraw:
                self.reference.withdraw_for_good(member.pk)

    def change_member(self, rng):
        change = rng.choice([{"expertise": rng.randrange(12)}, {"role": "lead"}, {"role": "reviewer"}])
        with suppress(Refused):
            members.change_member(self.lead(), rng.choice(self.able()), **change)

    def lock_or_unlock(self, rng):
        if reviewers := list(self.project.members.active().filter(role="reviewer").order_by("pk")):
            user = rng.choice(reviewers).user
            user.is_active = not user.is_active
            user.save()
            members.account_changed(user)

    def change_reviewers(self, rng):
        self.require(rng.randint(1, 3))

    OTHERS = [
        *(
            undo,
            undo,
            unmerge,
            import_file,
            write_note,
            skip,
            walk_away,
            reassign_maybes,
            unassign,
            pilot,
            pilot,
        ),
        *(suspect, add_member, remove_member, change_member, lock_or_unlock, change_reviewers),
    ]

    def _shuffle(self, rng):
        """So that the random order too is the same when Hypothesis runs an example again."""
        for pk in self.reference.citations:
            self.project.citations.filter(pk=pk).update(lot=rng.getrandbits(31))

    def _some(self, rng):
        return rng.sample(self.reference.pool(), 3)

    def _a_vote(self, rng):
        member, citations = rng.choice(self.able()), self.reference.citations
        touched = [
            pk
            for pk in citations
            if self.reference.acts[pk][member.pk] or member.pk in self.reference.standing(pk)
        ]
        return member, rng.choice(touched or citations)

    def _verdict(self, rng, member, labels):
        label = rng.choice(labels)
        reason = rng.choice([None, *self.reasons]) if label == "irrelevant" else None
        return label, reason and self.project.reasons.get(pk=reason), rng.choice(["", self.secret(member)])

    def _undo(self, member, pk):
        decisions.undo(ABSTRACTS, member, self.citation(pk))
        self.reference.undo(pk, member.pk)

    def _undo_ruling(self, pk):
        rulings.undo_ruling(ABSTRACTS, self.lead(), self.citation(pk))
        self.reference.undo(pk, RULING)

    def _unmerge(self, pk):
        unmerge(self.lead(), self.citation(pk))
        del self.reference.merged[pk]
