"""A review in dual screening with most of its votes cast, made straight in the database. Needs Django."""

import random
import re
from collections import Counter
from datetime import timedelta
from itertools import islice

from django.utils import timezone

from benchmarks.large_project import Row, as_csv, rows
from screening.actions.deciding import changes
from screening.actions.importing.imports import start_import
from screening.actions.locking import locked
from screening.actions.ranking.terms import label_term
from screening.actions.team.members import add_member
from screening.actions.team.projects import create_project
from screening.models.decisions import Decision, Origin
from screening.models.full_texts import FullTextDecision
from screening.models.projects import Membership
from screening.rules.chunks import chunks
from screening.stages import ABSTRACTS, FULL_TEXTS
from tests.support import make_user, run_jobs

SHARE_SCREENED = 0.62
SHARE_MISTAKEN = 0.02
SHARE_INCLUDED = 0.1
LEARNT_FROM = 5000  # citations. Pages take no longer for a model that has learnt from more, but fits do.
REVIEWERS, TERMS = 5, 200


def late_review(size: int) -> Membership:
    """Returns its lead."""
    lead = create_project(make_user("lead"), name="Late review", reviewers_per_citation=2, blind_leads=True)
    team = [add_member(lead, make_user(f"reviewer{number}").email, "reviewer") for number in range(REVIEWERS)]
    listed = list(islice(rows(), size))
    start_import(lead, as_csv(listed), "search.csv")
    run_jobs()
    words = Counter(word for row in listed[:2000] for word in re.findall("[a-z]{6,}", row.document.title))
    for number, (word, _) in enumerate(words.most_common(TERMS)):
        label_term(lead, word, (-2, -1, 1, 2)[number % 4])
    _vote(team, listed)
    _assess(lead, team)
    return lead


def _vote(team: list[Membership], listed: list[Row]) -> None:
    project, rng, now = team[0].project, random.Random(0), timezone.now()
    pool = list(project.citations.in_pool().values_list("pk", "source_id"))
    # As a ranking would serve them: most of the relevant ones early.
    pool.sort(key=lambda each: rng.random() ** (4 if listed[int(each[1])].relevant else 1))
    project.imports.update(created_at=now - timedelta(days=40), finished_at=now - timedelta(days=40))
    screened = pool[: int(SHARE_SCREENED * len(pool))]
    for chunk in chunks(enumerate(screened)):
        with locked(project):
            Decision.objects.bulk_create(
                Decision(
                    project=project,
                    citation_id=pk,
                    member=member,
                    label="relevant"
                    if listed[int(row)].relevant != (rng.random() < SHARE_MISTAKEN)
                    else "irrelevant",
                    origin=Origin.SERVED,
                    seconds=rng.uniform(5, 60),
                    created_at=now - timedelta(days=30 * (1 - place / len(screened))),
                )
                for place, (pk, row) in chunk
                for member in rng.sample(team, 2)
            )
            changes.follow_up(ABSTRACTS, project, [pk for _, (pk, _) in chunk])
        if chunk[0][0] == LEARNT_FROM:
            run_jobs()


def _assess(lead: Membership, team: list[Membership]) -> None:
    project, rng = lead.project, random.Random(0)
    reasons = [project.reasons.create(text=f"Reason {number}") for number in range(5)]
    sought = list(project.full_texts.values_list("pk", flat=True))
    for chunk in chunks(rng.sample(sought, int(SHARE_SCREENED * len(sought)))):
        verdicts = {pk: None if rng.random() < SHARE_INCLUDED else rng.choice(reasons) for pk in chunk}
        with locked(project):
            FullTextDecision.objects.bulk_create(
                FullTextDecision(
                    project=project,
                    citation_id=pk,
                    member=rng.choice(team),
                    label="irrelevant" if reason else "relevant",
                    reason=reason,
                    origin=Origin.SERVED,
                    seconds=rng.uniform(60, 600),
                )
                for pk, reason in verdicts.items()
            )
            changes.follow_up(FULL_TEXTS, project, chunk)
