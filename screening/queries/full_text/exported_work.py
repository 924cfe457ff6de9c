"""The second stage's columns in the export of citations."""

from collections import defaultdict
from dataclasses import replace

from screening import access
from screening.formats import Assessed, FiledDecision
from screening.formats.writers.screened import NOT_ASSESSED
from screening.models.decisions import DecisionKind
from screening.models.full_texts import FullTextDecision, FullTextState, FullTextStatus, sought
from screening.models.projects import Membership
from screening.queries.deciding.withheld import withheld_outcomes
from screening.queries.full_text.outcomes import exclusions
from screening.queries.full_text.studies import all_studies, by_citation, status_of
from screening.rules.full_text_words import LABEL_WORDS


class FullTextWork:
    """A report that is no longer sought has no status, but the rest of its work is exported."""

    def __init__(self, member: Membership, names: dict[int, str]) -> None:
        """`names` has the members whose work may be shown."""
        self.project, self.names = member.project, names
        self.sees_others = access.sees_others(member)
        standing = FullTextDecision.objects.standing().filter(project=self.project, member__in=names)
        visible = (
            standing.filter(access.own_or_not_withheld(member)) if self.sees_others else standing.votes()
        )
        self.decisions = defaultdict[int, list[int]](list)  # by citation
        for pk, citation in visible.values_list("pk", "citation"):
            self.decisions[citation].append(pk)
        voters = set(standing.votes().values_list("member", flat=True).distinct())
        self.assessors = [name for pk, name in names.items() if pk in voters]
        self.hidden = withheld_outcomes(member)
        self.exclusions = exclusions(self.project) if self.sees_others else {}
        has_names = self.sees_others and self.project.studies.exists()
        self.study_of = by_citation(all_studies(self.project)) if has_names else {}
        self.reached = set(self.project.full_texts.values_list("pk", flat=True))
        self.sought = set(self.project.full_texts.filter(sought(self.project)).values_list("pk", flat=True))

    def on(self, ids: list[int]) -> dict[int, Assessed]:
        found = self._outcomes(ids) if self.sees_others else defaultdict(lambda: NOT_ASSESSED)
        decided = [pk for citation in ids for pk in self.decisions.get(citation, ())]
        for made in FullTextDecision.objects.filter(pk__in=decided).select_related("reason").order_by("pk"):
            filed = FiledDecision(
                self.names[made.member_id],
                LABEL_WORDS[made.label],
                str(made.reason or ""),
                made.note,
                passage=made.passage,
                page=made.page,
            )
            work = found[made.citation_id]
            is_vote = made.kind == DecisionKind.VOTE
            found[made.citation_id] = (
                replace(work, votes=[*work.votes, filed]) if is_vote else replace(work, ruling=filed)
            )
        return found

    def _outcomes(self, ids: list[int]) -> defaultdict[int, Assessed]:
        found = defaultdict[int, Assessed](lambda: NOT_ASSESSED)
        for report in FullTextStatus.objects.filter(pk__in=self.reached.intersection(ids) - self.hidden):
            exclusion, study = self.exclusions.get(report.pk), self.study_of.get(report.pk)
            found[report.pk] = Assessed(
                decision=status_of(report) if report.pk in self.sought else "",
                reason=str(exclusion.reason or "") if exclusion else "",
                state="" if report.state == FullTextState.TO_ASSESS else report.state,
                study=study.name if study and study.stored else "",
            )
        return found
