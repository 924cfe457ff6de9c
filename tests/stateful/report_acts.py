"""The acts that lead to the report: searches, updates, resolving conflicts, machine runs and checks."""

from contextlib import contextmanager
from unittest import mock

from numpy.random import default_rng

from screening.actions.citations.editing import correct
from screening.actions.deciding import discussions, rulings
from screening.actions.finishing import double_check, machine
from screening.actions.importing.searches import edit_search
from screening.actions.lookups.adding import add_reference
from screening.actions.team.projects import change_settings
from screening.actions.updates import rounds
from screening.models.updates import CommitteeMark
from screening.queries.deciding.resolvers import waiting_for
from screening.stages import ABSTRACTS, FULL_TEXTS
from screening.workers.runner import run_due
from tests.stateful import text_reference
from tests.stateful.acts import DEFINITE, Team
from tests.stateful.reference import RULING
from tests.stateful.report_reference import Check, Run, Search


class ReportingTeam(Team):
    def __init__(self, needed, rng):
        super().__init__(needed, rng)
        self.orders = {}  # the stored run for each of the record's

    def search(self, rng):
        import_ = self.import_file(rng, size=rng.randint(2, 5))
        described = {
            "kind": rng.choice(["database", "database", "register", "other"]),
            "duplicates_removed": rng.choice([0, 3]),
            "removed_for_other_reasons": rng.choice([0, 0, 2]),
        }
        edit_search(self.lead(), import_.search, **described)
        vars(self.record.searches[import_.search_id]).update(described)

    def search_again(self, rng):
        """In the same round that replaces the search, and in a later one it finds only what is known."""
        if files := [self.files[each.pk] for each in self.imports if each.pk in self.files]:
            self._import(rng, *rng.choice(files))

    def add_by_hand(self, rng):
        title = f"Report {next(self.serial)} of {rng.getrandbits(60):x}"
        import_ = add_reference(self.lead(), title=title)
        run_due("imports")
        self.reference.citations.append(pk := import_.citations.get().pk)
        by_hand = Search(self.record.round, "Added by hand", "other", has_parts=True)
        self.record.searches.setdefault(import_.search_id, by_hand).imports.append([pk])
        self.imports.append(import_)
        self._shuffle(rng)

    def correct(self, rng):
        """Or put the imported value back."""
        citation = self.citation(rng.choice(self.reference.pool()))
        if citation.pk in self.record.corrected:
            correct(rng.choice(self.able()), citation, journal=citation.as_imported["journal"])
            del self.record.corrected[citation.pk]
        else:
            correct(rng.choice(self.able()), citation, journal=f"Journal {next(self.serial)}")
            self.record.corrected[citation.pk] = next(self.reference.clock)

    def start_update(self, rng):
        if self.record.current_searches():
            rounds.start_update(self.lead(), assessed_elsewhere=False)
            self.record.start_update()
            if rng.random() < 0.8:
                self.search(rng)

    def take_back_update(self, rng):
        if self.record.versions and not self.record.current_searches():
            rounds.take_back(self.lead(), self.project.rounds.last())
            self.record.take_back_update()

    def exclude_by_machine(self, rng):
        claimed = {*self.project.assignments.filter(kind="assigned").values_list("citation", flat=True)}
        claimed |= {pk for pilot in self.record.pilots if pilot.votes is None for pk in pilot.citations}
        free = self.record.having(self.reference.pool(), "unscreened") - claimed
        if by_committee := rng.random() < 0.3:  # there are too few decisions to train a real one
            for pk in sorted(free):
                marks = {
                    "project": self.project,
                    "votes": 0,
                    "voters": 11,
                    "needs_reading": rng.random() < 0.3,
                }
                CommitteeMark.objects.update_or_create(citation_id=pk, defaults=marks)
                free -= {pk} if marks["needs_reading"] else set()
        if not free:
            return None
        run = Run(next(self.reference.clock), free, by_committee, text_reference.evidence(self.record))
        self.orders[run] = machine.exclude(self.lead(), "committee" if by_committee else "rest")
        run_due("imports")
        self.record.runs.append(run)
        self.reference.by_machine |= dict.fromkeys(free, run)
        return lambda: self._undo_run(run)

    def undo_a_run(self, rng):
        """Perhaps one that is undone already."""
        if self.record.runs:
            self._undo_run(rng.choice(self.record.runs[-2:]))

    def start_check(self, rng):
        if not (excluded := self.record.having(self.reference.pool(), "machine_excluded")):
            return
        size = rng.choice([1, 2, 3, None])
        with mock.patch.object(double_check, "default_rng", lambda: default_rng(rng.getrandbits(31))):
            check = double_check.start_check(self.lead(), rng.choice(self.able()), size)
        drawn = list(check.draws.order_by("position").values_list("citation", flat=True))
        assert len(excluded & {*drawn}) == len(drawn) == min(size or len(excluded), len(excluded))
        now = next(self.reference.clock)
        if self.record.checks:
            self.record.checks[-1].replaced = now
        self.record.checks.append(Check(now, excluded, {pk: self.reference.by_machine[pk] for pk in drawn}))

    def read_for_the_check(self, rng):
        check = self.project.double_checks.order_by("pk").last()
        for member in [each for each in self.able() if check and each == check.member] * rng.randint(1, 3):
            for citation in self.serve(ABSTRACTS, member):
                self.vote(rng, ABSTRACTS, member, citation.pk)

    def assess(self, rng):
        for pk in self.full_texts.pool():
            if self.full_texts.status(pk) not in DEFINITE and rng.random() < 0.7:
                self.rule(rng, FULL_TEXTS, pk)

    def disagree_and_resolve(self, rng):
        stage, able = self._stage(rng), {member.pk: member for member in self.able()}
        reference = self.references[stage]
        pk = rng.choice(reference.pool())
        for member in rng.sample([*able.values()], min(2, len(able))):
            self.vote(rng, stage, member, pk)
        if reference.status(pk) != "conflict":
            return
        label, reason, _ = self._verdict(rng, stage, self.lead(), DEFINITE)
        with self._resolving(way := rng.choice(["consensus", "third_reviewer"])):
            resolving = waiting_for(stage, self.project, [pk])[pk]
            for member in (each for each in self.able() if each.pk in resolving):
                act = discussions.propose if way == "consensus" else rulings.rule
                act(stage, member, self.citation(pk), label, reason=reason)
        if resolving:
            reference.decide(pk, RULING, label, reason and reason.pk, given=f"by_{way}")

    TOWARDS_THE_REPORT = [search, search_again, start_update, start_update, take_back_update, assess, assess]
    TOWARDS_THE_REPORT += [disagree_and_resolve, disagree_and_resolve, exclude_by_machine, undo_a_run]
    TOWARDS_THE_REPORT += [start_check, read_for_the_check, add_by_hand, correct]
    AFTER_A_CHECK = [undo_a_run, undo_a_run, start_check, start_check, read_for_the_check, start_update]
    AFTER_A_CHECK += [Team.screen, Team.undo, Team.merge, Team.decide_in_bulk, Team.undo_an_import]
    UNDOABLE = [*Team.UNDOABLE, exclude_by_machine]

    @contextmanager
    def _resolving(self, way):
        change_settings(self.lead(), conflicts_resolved_by=way)
        self.project.refresh_from_db()
        yield
        change_settings(self.lead(), conflicts_resolved_by="leads")
        self.project.refresh_from_db()

    def _undo_run(self, run):
        machine.undo(self.lead(), self.orders[run])
        run_due("imports")
        run.undone = run.undone or next(self.reference.clock)
        for pk in [pk for pk, by in self.reference.by_machine.items() if by is run]:
            del self.reference.by_machine[pk]
