from functools import partial
from unittest import mock

from learning.allocation import takes_recheck
from screening.actions.abstracts import choosing
from screening.actions.deciding.decisions import decide, decide_many
from screening.actions.deciding.discussions import propose
from screening.actions.deciding.rulings import rule
from screening.actions.deciding.serving import serve
from screening.actions.team.projects import change_settings
from screening.jobs import rechecks
from screening.models.assignments import Suspect
from screening.queries.deciding.agreement import team_agreement
from screening.queries.deciding.serving import why_served
from screening.stages import ABSTRACTS
from tests.support import add_citations, run_jobs, status_of, truth
from tests.team import join


def test_an_expert_is_given_the_novices_wrong_exclusion_without_being_told(lead, reviewer, monkeypatch):
    monkeypatch.setattr(choosing, "takes_recheck", partial(takes_recheck, rate=1))
    citations = add_citations(lead.project, 300)
    missed = next(citation for citation in citations[200:] if truth(citation.title) == "relevant")
    for member, part in ((lead, citations[:200]), (reviewer, citations[200:280])):
        for label in ("relevant", "irrelevant"):
            decide_many(ABSTRACTS, member, [each.pk for each in part if truth(each.title) == label], label)
    decide(ABSTRACTS, reviewer, missed, "irrelevant")
    run_jobs()
    change_settings(lead, rechecks=True)
    run_jobs()

    assert missed not in serve(ABSTRACTS, join(lead, "novice"), 3)
    assert serve(ABSTRACTS, lead) == [missed]
    assert why_served(ABSTRACTS, lead, [missed.pk])[missed.pk].kind == "lease"
    assert serve(ABSTRACTS, lead, keep=[]) == [missed]
    assert decide(ABSTRACTS, lead, missed, "relevant").origin == "recheck"
    assert status_of(missed) == "conflict"
    assert team_agreement(ABSTRACTS, lead).pairs == []


def test_only_the_rulings_of_experts_and_leads_teach_the_model(lead, reviewer, citations, monkeypatch):
    change_settings(lead, reviewers_per_citation=2, conflicts_resolved_by="consensus")
    novice = join(lead, "novice")
    by_novices, with_expert, by_lead = citations[:3]
    for citation, other in ((by_novices, novice), (with_expert, lead), (by_lead, novice)):
        decide(ABSTRACTS, reviewer, citation, "irrelevant")
        decide(ABSTRACTS, other, citation, "relevant")
        for voter in (reviewer, other):
            propose(ABSTRACTS, voter, citation, "irrelevant")
    rule(ABSTRACTS, lead, by_lead, "relevant")
    ranked = mock.Mock(wraps=rechecks.rank)
    monkeypatch.setattr(rechecks, "rank", ranked)
    change_settings(lead, rechecks=True)
    run_jobs()
    assert ranked.call_args.args[1].labels[:3].tolist() == [0, -1, 1]
    assert not Suspect.objects.exists()
