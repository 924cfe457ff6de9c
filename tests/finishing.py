"""Projects that are well into their screening, made quickly."""

from django.utils import timezone

from screening.actions.deciding import changes
from screening.actions.deciding.decisions import decide
from screening.actions.locking import locked
from screening.models.assignments import Assignment
from screening.models.decisions import Decision, Origin
from screening.models.imports import Import
from screening.models.jobs import Job
from screening.stages import ABSTRACTS
from tests.support import add_citations, run_jobs, truth


def arrive(project, count):
    """Citations from an import that finishes now."""
    citations = add_citations(project, count)
    Import.objects.filter(pk=citations[0].batch_id).update(finished_at=timezone.now())
    return citations


def served(member, citation, label):
    """Decide a citation as if Winnow had served it."""
    Assignment.objects.get_or_create(project=member.project, member=member, citation=citation)
    decide(ABSTRACTS, member, citation, label)


def screen(member, citations, label=None):
    """Many served votes at once: this label, or the right one."""
    Decision.objects.bulk_create(
        Decision(
            project=member.project,
            member=member,
            citation=citation,
            label=label or truth(citation.title),
            origin=Origin.SERVED,
            seconds=20,
        )
        for citation in citations
    )
    with locked(member.project) as project:
        changes.follow_up(ABSTRACTS, project, [citation.pk for citation in citations])


def best_first(citations):
    """The demo's citations as a good ranking would serve them: every other one relevant, then none."""
    relevant = [citation for citation in citations if truth(citation.title) == "relevant"]
    others = [citation for citation in citations if citation not in relevant]
    return [c for pair in zip(relevant, others, strict=False) for c in pair] + others[len(relevant) :]


def skip_the_wait(*kinds):
    """Run the jobs of these kinds that are waiting for a later time, and all that are due."""
    run_jobs()
    Job.objects.filter(kind__in=kinds).update(not_before=timezone.now())
    run_jobs()
