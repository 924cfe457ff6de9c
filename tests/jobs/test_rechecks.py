from functools import partial

from learning.allocation import takes_recheck
from screening.actions.deciding import serving
from screening.actions.deciding.decisions import decide, decide_many
from screening.actions.deciding.serving import serve
from screening.actions.team.projects import change_settings
from screening.queries.deciding.agreement import team_agreement
from screening.queries.deciding.serving import why_served
from tests.support import add_citations, run_jobs, status_of, truth
from tests.team import join


def test_an_expert_is_given_the_novices_wrong_exclusion_without_being_told(lead, reviewer, monkeypatch):
    monkeypatch.setattr(serving, "takes_recheck", partial(takes_recheck, rate=1))
    citations = add_citations(lead.project, 300)
    missed = next(citation for citation in citations[200:] if truth(citation.title) == "relevant")
    for member, part in ((lead, citations[:200]), (reviewer, citations[200:280])):
        for label in ("relevant", "irrelevant"):
            decide_many(member, [each.pk for each in part if truth(each.title) == label], label)
    decide(reviewer, missed, "irrelevant")
    run_jobs()
    change_settings(lead, rechecks=True)
    run_jobs()

    assert missed not in serve(join(lead, "novice"), 3)
    assert serve(lead) == [missed]
    assert why_served(lead, [missed.pk])[missed.pk].kind == "lease"
    assert serve(lead, keep=[]) == [missed]
    assert decide(lead, missed, "relevant").origin == "recheck"
    assert status_of(missed) == "conflict"
    assert team_agreement(lead).pairs == []
