"""A team does everything, in any order, and the project agrees with a plain reference after each step.

A new feature adds its acts to `acts.py` or `report_acts.py`, and its rules to a `reference`. For a longer
search than CI's, set WINNOW_TEST_EXAMPLES to 100.
"""

import os
import re
import sys
from collections import Counter, defaultdict
from random import Random

import pytest
from django.db import connection, transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from screening import storage
from screening.formats import EXPORTS
from screening.models.assignments import QUEUED
from screening.queries.abstracts.pilots import pilot_report
from screening.queries.citations import export
from screening.queries.citations.history import history
from screening.queries.deciding.agreement import team_agreement
from screening.queries.deciding.conflicts import ConflictList, conflict_list
from screening.queries.deciding.maybes import open_maybes
from screening.queries.deciding.waiting import waits
from screening.queries.full_text.files import files_of
from screening.queries.full_text.studies import all_studies
from screening.stages import ABSTRACTS, STAGES
from tests.round_trip import outcome, round_trip
from tests.stateful.acts import DEFINITE
from tests.stateful.reference import RULING
from tests.stateful.report_acts import ReportingTeam as Team
from tests.stateful.report_checks import check_diagram, check_text

KINDS = ["csv", "xlsx", "ris"]
seeds = st.integers(0, 2**16).map(Random)


class Project(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.savepoint = transaction.savepoint()

    @initialize(needed=st.sampled_from([1, 2]), rng=seeds)
    def begin(self, needed, rng):
        self.team = Team(needed, rng)
        self.project, self.reference, self.written = self.team.project, self.team.reference, defaultdict(set)

    def teardown(self):
        try:
            if hasattr(self, "team") and not sys.exception():
                self.move_by_file(KINDS[len(self.written[ABSTRACTS]) % len(KINDS)])
                self.finish()
        finally:
            transaction.savepoint_rollback(self.savepoint)

    @rule(act=st.sampled_from(Team.UNDOABLE * 2 + Team.OTHERS), rng=seeds)
    def act(self, act, rng):
        act(self.team, rng)

    @rule(acts=st.lists(st.sampled_from(Team.UNDOABLE + Team.OTHERS), min_size=3, max_size=3), rng=seeds)
    def act_on(self, acts, rng):
        for act in acts:
            self.act(act, rng)
            self.agrees_with_the_reference()

    @rule(acts=st.lists(st.sampled_from(Team.UNDOABLE), min_size=1, max_size=3), rng=seeds)
    def act_and_undo(self, acts, rng):
        done = []
        for act in acts:
            before = list(map(self.state, STAGES))
            done.append((before, act(self.team, rng)))
        for before, undo in reversed(done):
            if undo:
                undo()
            assert list(map(self.state, STAGES)) == before

    @rule(rng=seeds)
    def work_on_full_texts_and_disturb_them(self, rng):
        for act in [*rng.choices(Team.FULL_TEXT_WORK, k=2), rng.choice(Team.UPHEAVALS)]:
            act(self.team, rng)
            self.keeps_all_work_on_full_texts()

    @rule(rng=seeds)
    def work_towards_the_report(self, rng):
        for act in rng.choices(Team.TOWARDS_THE_REPORT, k=3):
            act(self.team, rng)

    @rule(rng=seeds)
    def check_the_machine_and_disturb_that(self, rng):
        for act in (Team.search, Team.exclude_by_machine, Team.start_check, Team.read_for_the_check):
            act(self.team, rng)
        self.reports_what_was_done()
        for act in rng.choices(Team.AFTER_A_CHECK, k=2):
            act(self.team, rng)

    def move_by_file(self, kind):
        with transaction.atomic():
            assert outcome(round_trip(self.team.lead(), kind).project) == outcome(self.project), kind
            transaction.set_rollback(True)

    def state(self, stage):
        """All that an undo must bring back. The ids of decisions give the order of each person's history."""
        queued = stage.assignments.objects.filter(kind__in=QUEUED)
        return {
            "decisions": set(stage.decisions.objects.standing().values_list("pk", "citation", "label")),
            "statuses": set(stage.pool().values_list("pk", "status", "votes")),
            "queues": set(queued.values_list("citation", "member", "kind", "stands_in_for", "due")),
            "agreement": team_agreement(stage, self.team.lead()).overall,
        }

    @invariant()
    def agrees_with_the_reference(self):
        for stage, reference in self.team.references.items():
            rows = list(stage.decisions.objects.all())
            written = {(row.pk, row.citation_id, row.member_id, row.label, row.created_at) for row in rows}
            assert self.written[stage] <= written, "a decision was edited or deleted"
            self.written[stage] = written
            assert {
                (
                    row.citation_id,
                    row.member_id if row.kind == "vote" else RULING,
                    row.label,
                    row.reason_id,
                    row.note,
                )
                for row in rows
                if row.current and row.kind != "machine"
            } == {
                (pk, who, act.label, act.reason, act.note)
                for pk in reference.citations
                for who, act in reference.standing(pk).items()
            }
            assert set(stage.pool().values_list("pk", "status", "votes")) == {
                (pk, reference.status(pk), reference.votes(pk)) for pk in reference.pool()
            }
        assert {(vote.citation_id, vote.counts_for) for vote in open_maybes(ABSTRACTS, self.project)} == {
            (pk, who) for pk in self.reference.pool() for who in self.reference.open_maybes(pk)
        }

    @invariant()
    def reports_what_was_done(self):
        check_diagram(self.team.lead(), self.team.record)
        check_text(self.team.lead(), self.team.record)

    @invariant()
    def keeps_all_work_on_full_texts(self):
        """Even of those that are not sought now. `agrees_with_the_reference` covers their votes."""
        reference = self.team.full_texts
        for row in self.project.full_texts.all():
            assert (row.state, row.article_id) == (reference.state(row.pk), reference.article(row.pk))
            assert {file.pk for file in files_of(row.pk)} == reference.files(row.pk)
        assert storage.attached(self.project.pk) <= storage.present(self.project.pk)
        assert {
            report.pk: set(study.citation_ids)
            for study in all_studies(self.project)
            for report in study.reports
        } == {pk: reference.study(pk) for pk in reference.sought()}

    @invariant()
    def assigns_only_what_is_needed_to_those_who_can_do_it(self):
        able = {member.pk for member in self.team.able()}
        for stage, reference in self.team.references.items():
            given = defaultdict(list)
            for each in stage.assignments.objects.live():
                assert each.member_id in able
                assert each.member_id not in reference.standing(each.citation_id)
                given[each.citation_id].append(each)
            for pk in reference.pool():
                routed = Counter(each.stands_in_for_id for each in given[pk] if each.kind == "maybe")
                assert routed <= Counter(reference.open_maybes(pk))
                assigned = sum(each.kind == "assigned" for each in given[pk])
                assert assigned <= max(0, reference.needed - reference.votes(pk))

    @invariant()
    def tells_the_lead_whom_each_missing_vote_waits_for(self):
        for stage, reference in self.team.references.items():
            if begun := sum(reference.status(pk) == "awaiting_vote" for pk in reference.pool()):
                short = conflict_list(stage, self.team.lead(), ConflictList.SHORT).count()
                assert sum(wait.citations for wait in waits(stage, self.team.lead())) + short >= begun

    @invariant()
    def shows_a_blind_reviewer_no_one_elses_work(self):
        reviewers = [member for member in self.team.able() if not member.is_lead]
        if not reviewers:
            return
        member = reviewers[len(self.written[ABSTRACTS]) % len(reviewers)]
        exported = b"".join(EXPORTS["csv"].write(*export.screened(member, {}))).decode()
        assert set(re.findall(r"\w+@example.org", exported)) <= {member.user.email}
        latest = self.project.decisions.order_by("pk").last()
        seen = repr([exported, latest and history(member, latest.citation)])
        assert set(re.findall(r"secret-(\d+)", seen)) <= {str(member.pk)}
        for pilot in self.project.pilots.exclude(ended_at=None):
            for case in pilot_report(member, pilot).differences:
                assert member in [vote.decision.member for vote in case.votes]
                assert all(vote.decision.created_at <= pilot.ended_at for vote in case.votes)

    def finish(self):
        """Everyone screens what they are served, and the lead rules on what the lead's lists show."""
        team, rng = self.team, Random(0)
        for stage, reference in team.references.items():
            busy = True
            while busy:
                busy = False
                for member in team.able():
                    while served := team.serve(stage, member):
                        team.vote(rng, stage, member, served[0].pk)
                        busy = True
            for which in (ConflictList.CONFLICTS, ConflictList.MAYBES, ConflictList.SHORT):
                for row in conflict_list(stage, team.lead(), which).order_by("pk"):
                    team.rule(rng, stage, row.pk)
            self.agrees_with_the_reference()
            assert {*map(reference.status, reference.pool())} <= {*DEFINITE, "machine_excluded"}, "stranded"
            assert not stage.queued().exists()
        self.reports_what_was_done()


@pytest.fixture(autouse=True)
def _same_ids_in_every_run(db):
    """Routing draws depend on ids, and PostgreSQL's go on from where earlier tests left them."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT setval(oid, 1, false) FROM pg_class WHERE relkind = 'S' AND relname ^@ 'screening_'"
            )


def test_any_sequence_of_acts_keeps_the_project_sound_and_lets_it_be_finished():
    run_state_machine_as_test(
        Project,
        settings=settings(
            max_examples=int(os.environ.get("WINNOW_TEST_EXAMPLES", 5)),
            stateful_step_count=20,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
