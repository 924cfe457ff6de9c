from functools import partial

from learning.allocation import takes_recheck
from screening.actions.abstracts import choosing
from screening.actions.deciding.decisions import decide, decide_many
from screening.actions.deciding.serving import serve
from screening.actions.team.projects import change_settings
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
