"""A team does everything, in seeded random order, and the project stays sound after each step."""

from collections import Counter, defaultdict
from contextlib import suppress
from random import Random

import pytest
from django.db import connection
from django.utils import timezone

from screening.actions.abstracts import pilots
from screening.actions.deciding import assignments, decisions, rulings, serving
from screening.actions.team import members
from screening.actions.team.projects import change_settings
from screening.errors import Refused
from screening.models.assignments import Suspect
from screening.models.projects import Project
from screening.queries.deciding.conflicts import ConflictList, conflict_list
from screening.queries.deciding.maybes import open_maybes
from screening.rules.consensus import SETTLED, WITH_OPEN_MAYBES, Vote, counted_votes, settle
from screening.stages import ABSTRACTS
from tests.support import add_citations
from tests.team import join

STEPS = 90
DEFINITE = ["relevant", "irrelevant"]


class Team:
    """Acts through the product, and keeps its own book of what must be true."""

    def __init__(self, lead, seed):
        self.rng = Random(seed)
        Project.objects.filter(pk=lead.project_id).update(seed=seed)
        self.project = lead.project
        self.citations = add_citations(self.project, 14)
        for citation in self.citations:
            self.project.citations.filter(pk=citation.pk).update(lot=self.rng.getrandbits(31))
        self.votes, self.rulings, self.rows = {}, {}, {}
        self.joined = 0
        for _ in range(3):
            self.join()
        change_settings(lead, reviewers_per_citation=1 + seed % 2, rechecks=True)

    def active(self):
        return list(self.project.members.active().select_related("project", "user").order_by("pk"))

    def anyone(self):
        return self.rng.choice(self.active())

    def lead(self):
        return next(member for member in self.active() if member.is_lead)

    def serve(self, member, count=1, keep=None):
        served = serving.serve(ABSTRACTS, member, count, keep)
        assert len(served) == len(set(served))
        for citation in served:
            assert (citation.pk, member.pk) not in self.votes, "served twice"
            assignments = list(citation.assignments.live())
            [own] = [given for given in assignments if given.member_id == member.pk]
            if own.kind == "lease":
                taken = sum(given.kind in ("lease", "assigned", "pilot") for given in assignments)
                assert citation.votes + taken <= member.project.reviewers_per_citation, "over-assigned"
        return served

    def vote(self, member, citation, label):
        decisions.decide(ABSTRACTS, member, citation, label)
        self.votes[citation.pk, member.pk] = label

    def decide(self, labels=DEFINITE):
        member = self.anyone()
        for citation in self.serve(member, 2)[:1]:
            self.vote(member, citation, self.rng.choice(labels))

    def maybe(self):
        self.decide(["maybe"])

    def pick(self):
        self.vote(self.anyone(), self.rng.choice(self.citations), self.rng.choice([*DEFINITE, "maybe"]))

    def undo(self):
        member = self.anyone()
        if own := [citation for citation in self.citations if (citation.pk, member.pk) in self.votes]:
            citation = self.rng.choice(own)
            decisions.withdraw(ABSTRACTS, member, citation)
            del self.votes[citation.pk, member.pk]

    def skip(self):
        member = self.anyone()
        for citation in self.serve(member, 3, keep=[])[:1]:
            serving.skip(ABSTRACTS, member, citation)

    def walk_away(self):
        self.anyone().assignments.exclude(expires_at=None).update(expires_at=timezone.now())

    def assign(self):
        assignments.assign(
            ABSTRACTS, self.lead(), self.anyone(), [each.pk for each in self.rng.sample(self.citations, 3)]
        )

    def reassign(self):
        waiting = open_maybes(ABSTRACTS, self.project).values_list("pk", flat=True)
        assignments.reassign_maybes(ABSTRACTS, self.lead(), self.anyone(), waiting)

    def rule(self, citation=None):
        citation = citation or self.rng.choice(self.citations)
        self.rulings[citation.pk] = self.rng.choice(DEFINITE)
        rulings.rule(ABSTRACTS, self.lead(), citation, self.rulings[citation.pk])

    def withdraw_ruling(self):
        if ruled := [citation for citation in self.citations if citation.pk in self.rulings]:
            citation = self.rng.choice(ruled)
            rulings.withdraw_ruling(ABSTRACTS, self.lead(), citation)
            del self.rulings[citation.pk]

    def join(self):
        self.joined += 1
        if gone := self.project.members.exclude(left_at=None).filter(user__reviews_done=0).first():
            members.add_member(self.lead(), gone.user.email, "reviewer")
        else:
            join(self.lead(), f"person{self.joined}", self.rng.choice([0, 0, 2, 6, 20]))

    def remove(self):
        member, withdraw = self.anyone(), self.rng.random() < 0.5
        with suppress(Refused):  # the last lead
            members.remove_member(self.lead(), member, withdraw=withdraw)
            if withdraw:
                self.votes = {key: label for key, label in self.votes.items() if key[1] != member.pk}

    def change_member(self):
        change = self.rng.choice(
            [{"expertise": self.rng.randrange(12)}, {"role": "lead"}, {"role": "reviewer"}]
        )
        with suppress(Refused):
            members.change_member(self.lead(), self.anyone(), **change)

    def change_reviewers(self):
        change_settings(self.lead(), reviewers_per_citation=self.rng.randint(1, 3))

    def pilot(self):
        try:
            pilots.start_pilot(self.lead(), 2)
        except Refused:
            pilots.end_pilot(self.lead())

    def suspect(self):
        Suspect.objects.bulk_create(Suspect(project=self.project, citation=each) for each in self.citations)

    def step(self):
        often = [self.decide, self.decide, self.maybe] * 3 + [self.undo] * 3 + [self.change_reviewers] * 2
        people = [self.join, self.remove, self.change_member, self.walk_away]
        queues = [self.pick, self.skip, self.assign, self.reassign, self.pilot, self.suspect]
        self.rng.choice([*often, *people, *queues, self.rule, self.withdraw_ruling])()

    def check(self):
        self.project.refresh_from_db()
        required, team = self.project.reviewers_per_citation, self.active()
        rows = list(self.project.decisions.order_by("pk"))
        written = {row.pk: (row.citation_id, row.member_id, row.label) for row in rows}
        assert self.rows.items() <= written.items(), "a decision was edited or deleted"
        self.rows = written
        standing = [row for row in rows if row.current and row.kind == "vote"]
        assert {(row.citation_id, row.member_id): row.label for row in standing} == self.votes
        assert any(member.is_lead for member in team)

        votes, assignments, unanswered = defaultdict(list), defaultdict(list), set()
        for row in standing:
            votes[row.citation_id].append(Vote(row.member_id, row.label, row.stands_in_for_id))
        for given in self.project.assignments.live():
            assert given.member_id in {member.pk for member in team}, "held by someone who has left"
            assert (given.citation_id, given.member_id) not in self.votes
            assignments[given.citation_id].append(given)
        for citation in self.project.citations.all():
            verdict = settle(votes[citation.pk], required, self.rulings.get(citation.pk, ""))
            assert (citation.status, citation.votes, citation.training_label) == verdict
            taken = set()
            if citation.status in WITH_OPEN_MAYBES:
                taken = {
                    vote.counts_for for vote in counted_votes(votes[citation.pk]) if vote.label == "maybe"
                }
            unanswered |= {(citation.pk, voter) for voter in taken}
            routed = Counter(
                given.stands_in_for_id for given in assignments[citation.pk] if given.kind == "maybe"
            )
            assert routed <= Counter(taken), "a maybe has two holders, or is held after its answer"
            assert sum(given.kind == "assigned" for given in assignments[citation.pk]) <= max(
                0, required - verdict.votes
            )
        assert {
            (vote.citation_id, vote.counts_for) for vote in open_maybes(ABSTRACTS, self.project)
        } == unanswered

    def finish(self):
        """Everyone screens what they are served, and the lead rules on what the lead's lists show."""
        busy = True
        while busy:
            busy = False
            for member in self.active():
                while served := self.serve(member):
                    self.vote(member, served[0], self.rng.choice([*DEFINITE, "maybe"]))
                    busy = True
        for which in (ConflictList.CONFLICTS, ConflictList.MAYBES, ConflictList.SHORT):
            for citation in conflict_list(ABSTRACTS, self.lead(), which).order_by("pk"):
                self.rule(citation)


@pytest.fixture(autouse=True)
def _same_ids_in_every_run(db):
    """Routing draws depend on ids, and PostgreSQL's go on from where earlier tests left them."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT setval(oid, 1, false) FROM pg_class WHERE relkind = 'S' AND relname ^@ 'screening_'"
            )


@pytest.mark.parametrize("seed", range(6))
def test_nothing_is_lost_stranded_or_over_assigned_and_the_project_can_be_finished(lead, seed):
    team = Team(lead, seed)
    for _ in range(STEPS):
        team.step()
        team.check()
    team.finish()
    team.check()
    assert not team.project.citations.exclude(status__in=SETTLED).exists()
    assert not ABSTRACTS.queued().exists()
