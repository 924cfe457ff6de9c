"""What the model has yet to read, the most useful first."""

from django.db.models import Exists, OuterRef, QuerySet

from screening.models.assistant import Answer, Assistant, PassageSearch, Setup, TrialCase
from screening.models.citations import Citation, CitationQuerySet
from screening.models.full_texts import FullTextFile, to_assess
from screening.models.projects import Project
from screening.models.ranking import Priority
from screening.rules.consensus import NEEDING_A_VOTE, Status

AT_A_TIME = 10  # of each kind, so that none waits for all of another


def unread(project: Project, setup: Setup) -> CitationQuerySet:
    read = Answer.objects.filter(
        setup=setup.pk or 0, citation=OuterRef("pk"), text_version=OuterRef("edited_in")
    )
    return project.citations.in_pool().filter(~Exists(read))


def open_cases(setup: Setup) -> QuerySet[TrialCase]:
    return TrialCase.objects.filter(trial__setup=setup, answer=None)


def next_citations(project: Project, assistant: Assistant) -> list[Citation]:
    if cases := open_cases(assistant.setup).select_related("citation").order_by("citation__lot")[:AT_A_TIME]:
        return [case.citation for case in cases]
    left = unread(project, assistant.setup)
    found = list(left.filter(status=Status.AWAITING_VOTE)[:AT_A_TIME]) if assistant.votes else []
    if assistant.reads_all:
        head = Priority.objects.filter(project=project, citation__in=left.values("pk")).order_by("position")
        found += left.filter(pk__in=list(head.values_list("citation", flat=True)[:AT_A_TIME]))
        # The ranking learns from the decided ones how far to trust the model.
        found += left.started()[:AT_A_TIME] or left[:AT_A_TIME]
    return list(dict.fromkeys(found))


def unsearched(project: Project, setup: Setup) -> QuerySet[FullTextFile]:
    """The articles that someone has yet to assess, apart from scans."""
    waiting = project.full_texts.filter(to_assess(), status__in=NEEDING_A_VOTE)
    searched = PassageSearch.objects.filter(setup=setup.pk or 0, digest=OuterRef("digest"))
    articles = FullTextFile.objects.filter(pk__in=waiting.values("article"), problem="", pages__isnull=False)
    return articles.filter(~Exists(searched.exclude(finished_at=None))).order_by("pk")
