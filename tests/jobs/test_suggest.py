from django.utils import timezone

from screening.actions.deciding.decisions import decide_many
from screening.actions.ranking.terms import label_term
from screening.models.jobs import Job
from screening.queries.ranking.suggestions import suggested_terms
from screening.stages import ABSTRACTS
from tests.support import add_citations, run_jobs


def suggested(member):
    return [(suggestion.text, suggestion.level) for suggestion in suggested_terms(member)]


def decide_some(lead, title, label):
    decide_many(
        ABSTRACTS, lead, [c.pk for c in add_citations(lead.project, 20, title=title, abstract="")], label
    )
    run_jobs()


def test_suggestions_follow_decisions_at_a_bounded_rate_and_respect_blinding(lead, reviewer):
    decide_some(lead, "Hip protectors", "relevant")
    assert suggested(lead) == []
    decide_some(lead, "Mice", "irrelevant")
    assert (suggested(lead), suggested(reviewer)) == ([("hip protectors", 1), ("mice", -1)], [])
    label_term(lead, "protect*", 2)
    decide_some(lead, "Zebrafish", "irrelevant")
    assert suggested(lead) == [("mice", -1)]
    Job.objects.filter(kind="suggest").update(not_before=timezone.now())
    run_jobs()
    assert ("zebrafish", -1) in suggested(lead)
