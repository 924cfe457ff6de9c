"""The engine runs a stage that it has never heard of, and leaves the first stage's figures alone."""

from dataclasses import replace

import pytest
from django.db import connection, models
from django.db.models import Q

from screening.actions.deciding import assignments, decisions, rulings, serving
from screening.actions.deciding.reasons import add_reason
from screening.errors import Refused
from screening.models.assignments import BaseAssignment
from screening.models.citations import Citation, StageStatus
from screening.models.decisions import BaseDecision, decision_constraints
from screening.queries.deciding.agreement import team_agreement
from screening.queries.deciding.cases import cases
from screening.queries.deciding.conflicts import conflict_list
from screening.queries.deciding.serving import open_to
from screening.queries.finishing.sequence import sequence
from screening.rules.consensus import Label
from screening.stages import ABSTRACTS, Stage

changed = []


class Poster(StageStatus):
    citation = models.OneToOneField(Citation, models.CASCADE, primary_key=True, related_name="+")

    class Meta:
        app_label = "posters"


class PosterVote(BaseDecision):
    class Meta(BaseDecision.Meta):
        app_label = "posters"
        constraints = decision_constraints("posters_")


class PosterTask(BaseAssignment):
    class Meta(BaseAssignment.Meta):
        app_label = "posters"


def choose(member, current, passed, count):
    free = open_to(POSTERS, member, set(Poster.objects.values_list("pk", flat=True)) - passed)
    return [serving.reservation(POSTERS, member, (pk, None)) for pk in sorted(free)[:count]]


def note_change(project, citation_ids):
    changed.extend(citation_ids)


POSTERS = Stage(
    noun="poster",
    statuses=Poster,
    decisions=PosterVote,
    assignments=PosterTask,
    eligible=lambda: Q(citation__status="relevant"),
    votes_needed=lambda project: 2,
    labels=(Label.RELEVANT, Label.IRRELEVANT),
    exclusion_needs_reason=True,
    choose=f"{__name__}.choose",
    after_change=(f"{__name__}.note_change",),
)


@pytest.fixture
def passed_on(transactional_db, lead, citations):
    """Two citations that are eligible for the second stage. A third has a row there, but is not."""
    with connection.schema_editor() as editor:
        for model in (Poster, PosterVote, PosterTask):
            editor.create_model(model)
    Poster.objects.bulk_create(Poster(citation=each, project=lead.project) for each in citations[:3])
    decisions.decide_many(ABSTRACTS, lead, [each.pk for each in citations[1:3]], "relevant")
    changed.clear()
    yield citations[1:3]
    with connection.schema_editor() as editor:
        for model in (PosterTask, PosterVote, Poster):
            editor.delete_model(model)


def status(citation):
    return Poster.objects.get(pk=citation.pk).status


def first_stage(lead):
    project = lead.project
    return (
        list(project.citations.order_by("pk").values_list("status", "votes")),
        project.decisions.count(),
        project.assignments.count(),
        list(project.jobs.order_by("pk").values_list("wanted")),
        team_agreement(ABSTRACTS, lead).overall,
        sequence(project).entries,
    )


def test_a_second_stage_is_served_decided_disputed_and_ruled_on_by_itself(lead, reviewer, passed_on):
    before, (first, second) = first_stage(lead), passed_on
    reason = add_reason(lead, "Wrong design")

    assert assignments.assign(POSTERS, lead, reviewer, [second.pk]) == [assignments.Move(second.pk)]
    assert lead.project.events.latest("pk").action == "poster assigned"
    assert serving.serve(POSTERS, reviewer, 5) == [second, first]
    decisions.decide(POSTERS, reviewer, first, "relevant")
    assert status(first) == "awaiting_vote"
    decisions.decide(POSTERS, lead, first, "irrelevant", reason=reason)
    assert [row.pk for row in conflict_list(POSTERS, lead, "conflicts")] == [first.pk]
    assert [vote.decision.label for vote in cases(POSTERS, [first])[0].votes] == ["relevant", "irrelevant"]

    rulings.rule(POSTERS, lead, first, "relevant")
    assert status(first) == "relevant"
    rulings.withdraw_ruling(POSTERS, lead, first)
    decisions.undo(POSTERS, lead, first)
    assert status(first) == "awaiting_vote"
    assert serving.serve(POSTERS, lead) == [first]

    assert changed == [first.pk] * 5
    assert first_stage(lead) == before


def test_a_stage_says_which_labels_it_takes_and_whether_an_exclusion_needs_a_reason(lead, citations):
    strict = replace(ABSTRACTS, labels=POSTERS.labels, exclusion_needs_reason=True)
    with pytest.raises(Refused, match="one of: relevant, irrelevant"):
        decisions.decide(strict, lead, citations[0], "maybe")
    for act in (decisions.decide, rulings.rule):
        with pytest.raises(Refused, match="Choose a reason"):
            act(strict, lead, citations[0], "irrelevant")
    assert not lead.project.decisions.exists()
