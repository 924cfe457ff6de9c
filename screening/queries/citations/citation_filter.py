"""From query parameters to the citations that they select, for the list, bulk actions and exports."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Q
from rest_framework import serializers

from screening import access
from screening.errors import Refused
from screening.formats.details.publication_types import MAX_TYPES
from screening.ids import IdField
from screening.models.citations import Citation, CitationQuerySet
from screening.models.decisions import LABEL_CHOICES, Decision, DecisionKind, DecisionQuerySet
from screening.models.projects import Membership
from screening.queries.citations import search
from screening.queries.citations.notes import visible_taggings
from screening.queries.citations.sources import source_names
from screening.queries.deciding.in_bulk import decided_in_bulk
from screening.queries.deciding.maybes import visible_queues
from screening.queries.duplicates.clusters import merged_into
from screening.rules.consensus import NEEDING_A_VOTE, Status
from screening.rules.search.parsing import parse
from screening.stages import ABSTRACTS

MAX_IDS = 500
MINE_CHOICES = [*LABEL_CHOICES, ("any", "Any decision"), ("none", "Not decided")]
STATUS_CHOICES = [(status.value, status.wording) for status in Status]
ABSTRACT_CHOICES = [("missing", "Missing"), ("present", "Present")]
RETRACTED_CHOICES = [("yes", "Retracted"), ("no", "Not marked as retracted")]
REGISTRATION_CHOICES = [("present", "Names a registration"), ("missing", "Names none")]
DECIDED_CHOICES = [("in_bulk", "Only in bulk")]
_OF_A_DECISION = {"reviewer": "member", "vote": "label", "reason": "reason"}


class CitationFilterSerializer(serializers.Serializer):
    """Every parameter is optional, and a citation must meet all that are given."""

    q = serializers.CharField(
        required=False,
        max_length=2000,
        help_text="Words, “phrases”, AND, OR, NOT, brackets and a trailing *.",
    )
    status = serializers.ChoiceField(STATUS_CHOICES, required=False)
    mine = serializers.ChoiceField(MINE_CHOICES, required=False, help_text="Your own decision.")
    reviewer = IdField(required=False, help_text="Decided by the member with this id.")
    vote = serializers.ChoiceField(
        LABEL_CHOICES, required=False, help_text="The label that `reviewer` gave, or else anyone."
    )
    reason = IdField(required=False, help_text="Excluded for the reason with this id.")
    queue = IdField(required=False, help_text="In the own queue of the member with this id. For leads.")
    tag = IdField(required=False, help_text="Has the tag with this id.")
    source = serializers.CharField(  # type: ignore[assignment]
        required=False, help_text="The source database, or the file's name where none was given."
    )
    year_from = serializers.IntegerField(min_value=0, max_value=9999, required=False)
    year_to = serializers.IntegerField(min_value=0, max_value=9999, required=False)
    decade = serializers.IntegerField(
        min_value=0, max_value=9990, required=False, help_text="2010 is 2010 to 2019."
    )
    abstract = serializers.ChoiceField(ABSTRACT_CHOICES, required=False)
    publication_type = serializers.CharField(
        required=False, help_text="Such as “Randomized Controlled Trial”."
    )
    language = serializers.CharField(required=False, help_text="An ISO 639-1 code, such as “de”.")
    issn = serializers.CharField(required=False, help_text="With its hyphen.")
    registration = serializers.CharField(required=False, help_text="A number, or “present” or “missing”.")
    retracted = serializers.ChoiceField(RETRACTED_CHOICES, required=False)
    decided = serializers.ChoiceField(
        DECIDED_CHOICES, required=False, help_text="Decided only in bulk, so perhaps unread. For leads."
    )
    id = serializers.ListField(
        child=IdField(), required=False, max_length=MAX_IDS, help_text="Only these citations."
    )


def chosen(
    parameters: Mapping[str, Any], filters: type[serializers.Serializer] = CitationFilterSerializer
) -> dict[str, Any]:
    """The filters that are set, checked. Parameters that are not filters are ignored."""
    received = filters(data=parameters)
    if not received.is_valid():
        name, problems = next(iter(received.errors.items()))
        problem = problems[0] if isinstance(problems, list) else "Each must be a citation's id."
        raise Refused(f"The filter “{name}” is not valid. {problem}")
    return {name: value for name, value in received.validated_data.items() if value not in ("", [])}


def matching(member: Membership, parameters: Mapping[str, Any], *, partial: bool = False) -> CitationQuerySet:
    """The pool's citations that match, in no order. A blind member selects by their own work alone.

    A search is refused while the index is catching up, unless the caller will say that it is `partial`.
    """
    given = chosen(parameters)
    if not access.sees_others(member) and (
        "status" in given or given.get("reviewer", member.pk) != member.pk
    ):
        raise Refused("While screening is blind, you can filter only by your own decisions.")
    citations = member.project.citations.in_pool()
    citations = citations.filter(**_lookups(given, status="status", id="pk__in"))
    if given.get("status") not in (None, *NEEDING_A_VOTE):
        citations = citations.filter(access.not_withheld(member, ABSTRACTS, field="pk"))
    if "q" in given:
        if not partial and not search.is_current(member.project):
            raise Refused(
                "Search is still catching up with new citations and would miss some. Try again soon."
            )
        citations = citations.filter(search.found_by(member.project, parse(given["q"]).tree))
    if "tag" in given:
        citations = citations.filter(
            pk__in=visible_taggings(member).filter(tag=given["tag"]).values("citation")
        )
    if "queue" in given:
        if not member.is_lead:
            raise Refused("Only a lead can filter by a member's queue.")
        citations = citations.filter(
            pk__in=visible_queues(ABSTRACTS, member).filter(member=given["queue"]).values("citation")
        )
    if "decided" in given:
        if not member.is_lead:
            raise Refused("Only a lead can filter by what was decided in bulk.")
        in_bulk = decided_in_bulk(member.project).values("pk")
        citations = citations.filter(access.not_withheld(member, ABSTRACTS, field="pk"), pk__in=in_bulk)
    if "source" in given:
        citations = citations.filter(_from_source(member, given["source"]))
    citations = citations.filter(_by_own_decision(member, given.get("mine")), _by_decisions(member, given))
    return in_table_order(citations).filter(by_record) if (by_record := _by_record(given)) else citations


def _by_record(given: dict[str, Any]) -> Q:
    wanted = Q(
        **_lookups(given, year_from="year__gte", year_to="year__lte", language="language", issn="issn")
    )
    if "decade" in given:
        wanted &= Q(year__range=(given["decade"], given["decade"] + 9))
    if "abstract" in given:
        wanted &= Q(abstract="") if given["abstract"] == "missing" else ~Q(abstract="")
    if "retracted" in given:
        wanted &= Q(retracted=given["retracted"] == "yes")
    if name := given.get("publication_type"):
        # SQLite cannot ask whether a JSON list holds a value.
        wanted &= Q(*((f"publication_types__{place}", name) for place in range(MAX_TYPES)), _connector=Q.OR)
    if (number := given.get("registration")) in dict(REGISTRATION_CHOICES):
        wanted &= Q(registrations__0__isnull=number == "missing")
    elif number:
        wanted &= Q(registrations__icontains=f'"{number}"')
    return wanted


def in_table_order(citations: CitationQuerySet) -> CitationQuerySet:
    """For a query that reads every row, which SQLite does twice as fast by id as through the pool's index."""
    return Citation.objects.filter(pk__in=citations.values("pk"))


def _lookups(given: Mapping[str, Any], **by_name: str) -> dict[str, Any]:
    return {lookup: given[name] for name, lookup in by_name.items() if name in given}


def _from_source(member: Membership, source: str) -> Q:
    """A citation comes from every source that one of its copies came from."""
    import_ids = [pk for pk, name in source_names(member).items() if name == source]
    return Q(batch__in=import_ids) | Q(pk__in=merged_into(import_ids))


def _by_own_decision(member: Membership, mine: str | None) -> Q:
    if not mine:
        return Q()
    votes = Decision.objects.votes().filter(member=member)
    if mine == "none":
        return ~Q(pk__in=votes.values("citation"))
    return Q(pk__in=(votes if mine == "any" else votes.filter(label=mine)).values("citation"))


def _by_decisions(member: Membership, given: dict[str, Any]) -> Q:
    if given.keys().isdisjoint(_OF_A_DECISION):
        return Q()
    return Q(pk__in=visible_decisions(member, given).values("citation"))


def visible_decisions(member: Membership, given: Mapping[str, Any]) -> DecisionQuerySet:
    """Those that meet all of `reviewer`, `vote` and `reason` that are given."""
    # An exclusion by machine bears the name of the lead who ordered it, and stays when a vote outranks it.
    decisions = member.project.decisions.standing().exclude(kind=DecisionKind.MACHINE)
    if not access.sees_others(member):
        decisions = decisions.votes().filter(member=member)
    return decisions.filter(
        access.own_or_not_withheld(member, ABSTRACTS), **_lookups(given, **_OF_A_DECISION)
    )
