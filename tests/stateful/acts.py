"""What a team can do. Each act goes through the product and into the reference, and may return its undoing.

An act takes a `Random` for its choices, so that it can choose among what exists by then.
"""

from contextlib import suppress
from datetime import date
from io import BytesIO
from itertools import count, islice

from django.utils import timezone

from screening.actions.abstracts import pilots
from screening.actions.citations import bulk_changes
from screening.actions.citations.notes import save_note
from screening.actions.deciding import assignments, decisions, rulings, serving
from screening.actions.deciding.reasons import add_reason
from screening.actions.duplicates.by_hand import mark_duplicate, unmerge
from screening.actions.full_text import files, studies
from screening.actions.full_text.seeking import set_state
from screening.actions.importing.imports import start_import, undo_import
from screening.actions.team import members
from screening.actions.team.projects import change_settings, create_project
from screening.errors import Refused
from screening.models.assignments import FILLING_A_VOTE, Suspect
from screening.models.full_texts import FullTextFile
from screening.queries.deciding.maybes import open_maybes
from screening.queries.duplicates.carried import earlier_votes
from screening.stages import ABSTRACTS, FULL_TEXTS
from screening.workers.runner import run_due
from tests.full_texts import add_pdf
from tests.stateful.full_text_reference import NOT_RETRIEVED, SET_ASIDE, TO_ASSESS, FullTexts
from tests.stateful.reference import RULING, Reference
from tests.stateful.report_reference import Pilot, Record, Search
from tests.stateful.text_reference import pilot_votes
from tests.support import add_citations, make_user
from tests.team import join

DEFINITE = ["relevant", "irrelevant"]
LABELS = [*DEFINITE, "maybe"]
NO_ARTICLE = [{"supplement": True}, {"problem": "locked"}]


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
        self.full_texts, self.imports, self.files = FullTexts(self.reference), [], {}
        self.record = Record(self.reference, self.full_texts)
        self.record.searches[self.project.searches.get().pk] = Search(1, imports=[self.reference.pool()])
        self.references = {ABSTRACTS: self.reference, FULL_TEXTS: self.full_texts}
        for stage in self.references:
            self.require(stage, needed)
        self.import_file(rng)
        for pk in self.reference.pool()[-4:]:  # so that the second stage has begun
            self._settle(pk, "relevant")
        for act in (self.add_pdf, self.add_pdf, self.add_pdf, self.link_reports):
            act(rng)

    def able(self):
        return list(self.project.members.able().select_related("project", "user").order_by("pk"))

    def lead(self):
        return next(member for member in self.able() if member.is_lead)

    def citation(self, pk):
        return self.project.citations.get(pk=pk)

    def secret(self, member):
        """Text that names its writer, so that it is known wherever it leaks."""
        return f"secret-{member.pk}-{next(self.serial)}"

    def require(self, stage, needed):
        setting = "reviewers_per_citation" if stage is ABSTRACTS else "reviewers_per_full_text"
        change_settings(self.lead(), **{setting: needed})
        self.project.refresh_from_db()
        self.references[stage].needed = needed

    def serve(self, stage, member, count=1, keep=None):
        served, reference = serving.serve(stage, member, count, keep), self.references[stage]
        assert len(served) == len(set(served))
        for citation in served:
            assert citation.pk in reference.pool(), "not eligible"
            assert member.pk not in reference.standing(citation.pk), "served twice"
            kinds = dict(
                stage.assignments.objects.live().filter(citation=citation).values_list("member", "kind")
            )
            if kinds[member.pk] == "lease":
                taken = sum(kind in FILLING_A_VOTE for kind in kinds.values())
                assert reference.votes(citation.pk) + taken <= reference.needed, "over-assigned"
        return served

    def vote(self, rng, stage, member, pk):
        reference = self.references[stage]
        label, reason, note = self._verdict(rng, stage, member, stage.labels)
        before = reference.standing(pk).get(member.pk)
        how = self._how_it_came(stage, member, pk)
        decisions.decide(stage, member, self.citation(pk), label, reason=reason, note=note)
        reference.decide(pk, member.pk, label, reason and reason.pk, note, **how)
        return reference.standing(pk).get(member.pk) != before and (lambda: self._undo(stage, member, pk))

    # Acts that can be undone

    def screen(self, rng):
        stage, member = self._stage(rng), rng.choice(self.able())
        return next(
            (self.vote(rng, stage, member, each.pk) for each in self.serve(stage, member, 2)[:1]), None
        )

    def pick(self, rng):
        """Perhaps a change of mind, or a late vote on a citation that is no longer eligible."""
        stage = self._stage(rng)
        return self.vote(rng, stage, rng.choice(self.able()), rng.choice(self._known(stage)))

    def withdraw(self, rng):
        stage, member, pk = self._a_vote(rng)
        had_one = member.pk in self.references[stage].standing(pk)
        decisions.withdraw(stage, member, self.citation(pk))
        self.references[stage].withdraw(pk, member.pk)
        return had_one and (lambda: self._undo(stage, member, pk))

    def decide_in_bulk(self, rng):
        member, label, ids = rng.choice(self.able()), rng.choice(LABELS), self._some(rng)
        how = {pk: self._how_it_came(ABSTRACTS, member, pk, in_bulk=True) for pk in ids}
        change, changed = bulk_changes.apply(member, {"id": ids}, "decide", label=label), []
        for pk in ids:
            before = self.reference.standing(pk).get(member.pk)
            if not before or (before.label, before.reason) != (label, None):
                self.reference.decide(pk, member.pk, label, in_bulk=not before or before.in_bulk, **how[pk])
                changed.append(pk)
        assert change.changed == len(changed)

        def undo():
            assert bulk_changes.undo(member, change) == len(changed)
            for pk in changed:
                self.reference.undo(pk, member.pk)

        return undo

    def rule(self, rng, stage=None, pk=None):
        stage, lead = stage or self._stage(rng), self.lead()
        reference = self.references[stage]
        pk = pk or rng.choice(reference.pool())
        label, reason, note = self._verdict(rng, stage, lead, DEFINITE)
        before = reference.standing(pk).get(RULING)
        rulings.rule(stage, lead, self.citation(pk), label, reason=reason, note=note)
        reference.decide(pk, RULING, label, reason and reason.pk, note)
        return reference.standing(pk).get(RULING) != before and (lambda: self._undo_ruling(stage, pk))

    def withdraw_ruling(self, rng):
        reference = self.references[stage := self._stage(rng)]
        if ruled := [pk for pk in reference.pool() if RULING in reference.standing(pk)]:
            pk = rng.choice(ruled)
            rulings.withdraw_ruling(stage, self.lead(), self.citation(pk))
            reference.withdraw(pk, RULING)
            return lambda: self._undo_ruling(stage, pk)
        return None

    def assign_full_texts(self, rng):
        lead, member = self.lead(), rng.choice(self.able())
        moves = assignments.assign(FULL_TEXTS, lead, member, self._some(rng))
        return lambda: assignments.undo_moves(FULL_TEXTS, lead, member, moves)

    def assign(self, rng):
        lead, member, ids = self.lead(), rng.choice(self.able()), self._some(rng)
        due = rng.choice([None, date(2031, 5, 1), date(2031, 6, 1)])
        change = bulk_changes.apply(lead, {"id": ids}, "assign", assignee=member.pk, due=due)
        queue = set(ABSTRACTS.queued().filter(member=member).values_list("citation", flat=True))
        piloted = set(self.project.assignments.filter(kind="pilot").values_list("citation", flat=True))
        for pk in set(ids) - piloted - queue:
            is_decided = self.reference.status(pk) in (*DEFINITE, "machine_excluded")
            assert is_decided or member.pk in self.reference.standing(pk), "passed over"
        return lambda: bulk_changes.undo(lead, change)

    def merge(self, rng):
        if len(self.reference.pool()) < 4:
            return None
        copy, into = rng.sample(self.reference.pool(), 2)
        self._merge(rng, copy, into)
        return lambda: self._unmerge(copy)

    UNDOABLE = [screen, screen, pick, pick, withdraw, decide_in_bulk, rule, withdraw_ruling, assign, merge]
    UNDOABLE += [assign_full_texts]

    # The rest

    def undo(self, rng):
        self._undo(*self._a_vote(rng))

    def unmerge(self, rng):
        if copies := sorted(self.reference.merged.keys() - self.reference.undone):
            self._unmerge(rng.choice(copies))

    def import_file(self, rng, size=1):
        """New citations, the first of them twice over."""
        numbers = list(islice(self.serial, size))
        rows = [f"Trial {number} of {rng.getrandbits(60):x},10.5555/{number}\n" for number in numbers]
        return self._import(rng, f"Source {numbers[0]}", "".join(["title,doi\n", rows[0], *rows]).encode())

    def undo_an_import(self, rng):
        if self.imports and len(self.reference.pool()) > 4:
            undo_import(self.lead(), import_ := self.imports.pop(rng.randrange(len(self.imports))))
            run_due("imports")
            self.reference.undo_import(import_.citations.values_list("pk", flat=True))

    def write_note(self, rng):
        member = rng.choice(self.able())
        save_note(member, self.citation(rng.choice(self.reference.citations)), "general", self.secret(member))

    def skip(self, rng):
        stage, member = self._stage(rng), rng.choice(self.able())
        for citation in self.serve(stage, member, 3, keep=[])[:1]:
            serving.skip(stage, member, citation)

    def walk_away(self, rng):
        rng.choice(self.able()).assignments.exclude(expires_at=None).update(expires_at=timezone.now())

    def reassign_maybes(self, rng):
        waiting = open_maybes(ABSTRACTS, self.project).values_list("pk", flat=True)
        assignments.reassign_maybes(ABSTRACTS, self.lead(), rng.choice(self.able()), waiting)

    def unassign(self, rng):
        assignments.unassign(self._stage(rng), self.lead(), rng.choice(self.able()))

    def pilot(self, rng):
        try:
            drawn = pilots.start_pilot(self.lead(), 2).entries.values_list("citation", flat=True)
            self.record.pilots.append(Pilot(next(self.reference.clock), [*drawn]))
        except Refused:
            pilots.end_pilot(self.lead())
            for pilot in self.record.pilots:
                pilot.votes = pilot_votes(self.reference, pilot) if pilot.votes is None else pilot.votes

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
                for reference in self.references.values():
                    reference.withdraw_for_good(member.pk)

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
        self.require(self._stage(rng), rng.randint(1, 3))

    def mark(self, rng):
        pk, state = rng.choice(self._known(FULL_TEXTS)), rng.choice([*SET_ASIDE, NOT_RETRIEVED, TO_ASSESS])
        set_state(rng.choice(self.able()), self.citation(pk), state)
        self.full_texts.mark(pk, state)

    def add_pdf(self, rng):
        pk, kind = rng.choice(self._known(FULL_TEXTS)), rng.choice([{}, {}, *NO_ARTICLE])
        file = add_pdf(rng.choice(self.able()), self.citation(pk), f"Report {next(self.serial)}", **kind)
        self.full_texts.add_pdf(file.pk, pk, can_be_read=not kind)

    def remove_or_put_back_pdf(self, rng):
        if self.full_texts.pdfs:
            member = rng.choice(self.able())
            file = FullTextFile.with_removed.get(pk=rng.choice(sorted(self.full_texts.pdfs)))
            if file.removed_at:
                files.put_back(member, file)
            else:
                files.detach(self.project, member.user, file)
            self.full_texts.remove_or_put_back(file.pk)

    def link_reports(self, rng):
        if len(sought := self.full_texts.sought()) > 1:
            studies.link(self.lead(), pair := rng.sample(sought, 2))
            self.full_texts.link(*pair, self._known(FULL_TEXTS))

    def unlink_report(self, rng):
        if sought := self.full_texts.sought():
            studies.unlink(self.lead(), pk := rng.choice(sought))
            self.full_texts.unlink(pk, self._known(FULL_TEXTS))

    def reverse_an_abstract(self, rng):
        """Of a citation that has reached the second stage, in either direction."""
        if known := sorted({*self._known(FULL_TEXTS)} & {*self.reference.pool()}):
            pk = rng.choice(known)
            self._settle(pk, "irrelevant" if self.reference.status(pk) == "relevant" else "relevant")

    def merge_reports(self, rng):
        if len(self.reference.pool()) >= 4 and len(sought := self.full_texts.sought()) > 1:
            self._merge(rng, *rng.sample(sought, 2))

    FULL_TEXT_WORK = [mark, mark, add_pdf, add_pdf, remove_or_put_back_pdf, link_reports, link_reports]
    FULL_TEXT_WORK += [unlink_report, pick]
    UPHEAVALS = [reverse_an_abstract, merge_reports, merge_reports, unmerge, undo_an_import, remove_member]
    OTHERS = [undo, undo, unmerge, import_file, write_note, skip, walk_away, reassign_maybes, unassign]
    OTHERS += [pilot, pilot, suspect, add_member, remove_member, change_member, lock_or_unlock]
    OTHERS += [change_reviewers, mark]

    def _how_it_came(self, stage, member, pk, in_bulk=False):
        """A change of mind keeps that of the vote which it replaces."""
        if before := self.references[stage].standing(pk).get(member.pk):
            return {"answers": before.answers, "given": before.given}
        if not (given := stage.assignments.objects.filter(member=member, citation=pk).first()):
            return {}
        kind = "" if in_bulk and given.kind in ("lease", "pilot") else given.kind
        return {"answers": given.stands_in_for_id, "given": "maybe" if given.stands_in_for_id else kind}

    def _import(self, rng, source, content):
        import_ = start_import(self.lead(), BytesIO(content), f"{source}.csv", source)
        run_due("imports")
        links = dict(import_.citations.order_by("pk").values_list("pk", "duplicate_of"))
        self.reference.citations += links
        for pk, into in links.items():
            if into:
                self.reference.merge(pk, into)
        assert len(links) == content.count(b"\n") - 1 and any(links.values())
        search = self.record.searches.setdefault(import_.search_id, Search(self.record.round, source))
        search.imports.append([*links])
        self.imports.append(import_)
        self.files[import_.pk] = source, content
        self._shuffle(rng)
        return import_

    def _settle(self, pk, label):
        rulings.rule(ABSTRACTS, self.lead(), self.citation(pk), label)
        self.reference.decide(pk, RULING, label)

    def _merge(self, rng, copy, into):
        mark_duplicate(rng.choice(self.able()), self.citation(copy), self.citation(into))
        self.reference.merge(copy, into)

    def _shuffle(self, rng):
        """So that the random order too is the same when Hypothesis runs an example again."""
        for pk in self.reference.citations:
            self.project.citations.filter(pk=pk).update(lot=rng.getrandbits(31))

    def _some(self, rng):
        return rng.sample(self.reference.pool(), 3)

    def _stage(self, rng):
        return rng.choice([stage for stage, reference in self.references.items() if reference.pool()])

    def _known(self, stage):
        return sorted(stage.statuses.objects.filter(project=self.project).values_list("pk", flat=True))

    def _a_vote(self, rng):
        stage, member = self._stage(rng), rng.choice(self.able())
        reference, known = self.references[stage], self._known(stage)
        touched = [pk for pk in known if reference.acts[pk][member.pk] or member.pk in reference.standing(pk)]
        return stage, member, rng.choice(touched or known)

    def _verdict(self, rng, stage, member, labels):
        label, reasons = str(rng.choice(labels)), self.reasons + [None] * (stage is ABSTRACTS)
        reason = rng.choice(reasons) if label == "irrelevant" else None
        return label, reason and self.project.reasons.get(pk=reason), rng.choice(["", self.secret(member)])

    def _undo(self, stage, member, pk):
        promised = next(iter(earlier_votes(stage, member, [pk])[pk]), None)
        decisions.undo(stage, member, self.citation(pk))
        self.references[stage].undo(pk, member.pk)
        left = self.references[stage].standing(pk).get(member.pk)
        assert (promised and (promised.label, promised.reason_id)) == (left and (left.label, left.reason))

    def _undo_ruling(self, stage, pk):
        rulings.undo_ruling(stage, self.lead(), self.citation(pk))
        self.references[stage].undo(pk, RULING)

    def _unmerge(self, pk):
        unmerge(self.lead(), self.citation(pk))
        parent, _ = self.reference.merged.pop(pk)
        pair = {pk, self.reference.primary(parent)}
        if pair not in [{*map(self.reference.primary, each)} for each in self.record.kept_apart]:
            self.record.kept_apart.append(pair)
