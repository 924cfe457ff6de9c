"""The facets of the citations list: each filter's values, with how many citations each would select.

To add one, give `citation_filter` its parameter and FACETS its entry.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Case, F, Q, Value, When
from django.db.models.expressions import Combinable

from screening import access
from screening.formats.details.languages import language_name
from screening.formats.details.publication_types import telling
from screening.models.citations import Citation
from screening.models.decisions import LABEL_CHOICES
from screening.models.projects import Membership
from screening.queries.citations import citation_filter
from screening.queries.citations.notes import visible_taggings, visible_tags
from screening.queries.citations.sources import source_names
from screening.queries.columns import distinct, grouped, ids_by, ids_of, sizes_among
from screening.queries.deciding.maybes import visible_queues
from screening.rules.consensus import NEEDING_A_VOTE, Status
from screening.stages import ABSTRACTS

Given = Mapping[str, Any]  # the filters that are set
Choices = Iterable[tuple[Any, str]]  # each value, with its wording
Groups = Mapping[Any, np.ndarray]  # for each value, the ids of the citations that have it, each once

# What a citation's own fields say. It changes only with the pool, so the table is read once for each version.
_OF_THE_RECORD: dict[str, Combinable] = {
    "decade": F("year") / 10 * 10,
    "abstract": Case(When(abstract="", then=Value("missing")), default=Value("present")),
    "language": F("language"),
    "retracted": Case(When(retracted=True, then=Value("yes")), default=Value("no")),
    "registration": Case(
        When(registrations__0__isnull=True, then=Value("missing")), default=Value("present")
    ),
}


@dataclass(frozen=True)
class Facet:
    name: str  # the filter's parameter
    title: str
    choices: Callable[[Membership], Choices]  # none hides the facet from that member
    groups: Callable[[Membership, Given], Groups]
    rest: str | None = None  # the value of the citations in no group, which saves reading most of a project
    is_open: bool = False  # before anything is chosen in it
    is_extra: bool = False  # few need it, and it may read every decision, so it is counted only on request
    is_status: bool = False  # its values have a status's colour


class Option(NamedTuple):
    value: str
    wording: str
    size: int
    is_chosen: bool


class Counted(NamedTuple):
    facet: Facet
    options: list[Option]

    @property
    def is_set(self) -> bool:
        return any(option.is_chosen for option in self.options)


def facets(member: Membership, parameters: Mapping[str, Any], listed: np.ndarray) -> list[Counted]:
    """Each is counted with the other filters as they are. `listed` holds the ids that all of them select.

    A value that would select nothing is left out, unless it is chosen. `more` adds the extra facets.
    """
    given, found = citation_filter.chosen(parameters), []
    for facet in FACETS:
        is_wanted = not facet.is_extra or "more" in parameters or facet.name in given
        if not (is_wanted and (choices := list(facet.choices(member)))):
            continue
        others = {name: value for name, value in given.items() if name != facet.name}
        ids = listed
        if facet.name in given:
            ids = ids_of(citation_filter.matching(member, others, partial=True))
        sizes = sizes_among(ids, facet.groups(member, others))
        if facet.rest:
            sizes[facet.rest] = len(ids) - sum(sizes.values())
        options = [
            Option(str(value), wording, sizes.get(value, 0), value == given.get(facet.name))
            for value, wording in choices
        ]
        if shown := [option for option in options if option.size or option.is_chosen]:
            found.append(Counted(facet, shown))
    return found


def _unless_blind(choices: Callable[[Membership], Choices]) -> Callable[[Membership], Choices]:
    return lambda member: choices(member) if access.sees_others(member) else []


def _by_status(member: Membership, given: Given) -> Groups:
    withheld = ids_of(access.withheld(ABSTRACTS, member).exclude(status__in=NEEDING_A_VOTE))
    groups = ids_by(member.project.citations.started(), "status")
    return {None: withheld} | {status: ids[~np.isin(ids, withheld)] for (status,), ids in groups.items()}


def _by_own_vote(member: Membership, given: Given) -> Groups:
    return grouped(member.decisions.votes().values_list("citation", "label"))


def _by_decisions(column: str, member: Membership, given: Given) -> Groups:
    decisions = citation_filter.visible_decisions(member, given).exclude(**{f"{column}__isnull": True})
    return grouped(decisions.values_list("citation", column))


def _by_tag(member: Membership, given: Given) -> Groups:
    return grouped(visible_taggings(member).values_list("citation", "tag"))


def _by_queue(member: Membership, given: Given) -> Groups:
    queued = visible_queues(ABSTRACTS, member).filter(project=member.project_id)
    return grouped(queued.values_list("citation", "member"))


def _in_bulk(member: Membership, given: Given) -> Groups:
    return {"in_bulk": ids_of(citation_filter.matching(member, {"decided": "in_bulk"}))}


def _by_source(member: Membership, given: Given) -> Groups:
    by_import, groups = _by_record("import", member), defaultdict(list)
    for pk, name in source_names(member).items():
        if pk in by_import:
            groups[name].append(by_import[pk])
    return {
        name: distinct(np.concatenate(parts)) if parts[1:] else parts[0] for name, parts in groups.items()
    }


def _by_record(name: str, member: Membership, given: Given | None = None) -> Groups:
    project = member.project
    return _records(project.pk, project.created_at, project.pool_version)[name]


@lru_cache(maxsize=16)
def _records(project_id: int, created_at: datetime, pool_version: int) -> dict[str, Groups]:
    """The last two arguments only tell the cache when it is out of date."""
    citations = citation_filter.in_table_order(Citation.objects.filter(project=project_id))
    rows = list(
        citations.values_list("pk", "batch", "duplicate_of", *_OF_THE_RECORD.values(), "publication_types")
    )
    merged_into = {row[0]: row[2] for row in rows if row[2]}

    def primary(pk: int) -> int:
        while pk in merged_into:
            pk = merged_into[pk]
        return pk

    return {
        "import": grouped((primary(row[0]), row[1]) for row in rows),
        "publication_type": grouped((row[0], name) for row in rows for name in row[-1]),
        **{name: grouped((row[0], row[at]) for row in rows) for at, name in enumerate(_OF_THE_RECORD, 3)},
    }


def _people(member: Membership) -> Choices:
    return [(each.pk, str(each)) for each in member.project.members.select_related("user").order_by("pk")]


def _reasons(member: Membership) -> Choices:
    reasons = member.project.reasons.all()
    if not access.sees_others(
        member
    ):  # one that is not in the protocol may be a colleague's words, from a file
        own = member.decisions.votes().exclude(reason=None).values("reason")
        reasons = reasons.filter(Q(retired=False) | Q(pk__in=own))
    return reasons.values_list("pk", "text")


def _decades(member: Membership) -> Choices:
    decades = sorted((decade for decade in _by_record("decade", member) if decade is not None), reverse=True)
    return [(decade, f"{decade} to {decade + 9}") for decade in decades]


def _types(member: Membership) -> Choices:
    groups = _by_record("publication_type", member)
    return [(name, name) for name in sorted(telling(groups), key=lambda name: (-len(groups[name]), name))]


def _languages(member: Membership) -> Choices:
    groups = _by_record("language", member)
    codes = sorted(filter(None, groups), key=lambda code: (-len(groups[code]), code))
    return [(code, language_name(code)) for code in codes]


def _if_any(name: str, choices: list[tuple[str, str]]) -> Callable[[Membership], Choices]:
    """For a project in which some citation has the first of these."""
    return lambda member: choices if choices[0][0] in _by_record(name, member) else []


FACETS = [
    Facet(
        "status",
        "Status",
        _unless_blind(lambda member: citation_filter.STATUS_CHOICES),
        _by_status,
        rest=Status.UNSCREENED.value,
        is_open=True,
        is_status=True,
    ),
    Facet(
        "mine",
        "Your vote",
        lambda member: [*LABEL_CHOICES, ("none", "Not decided")],
        _by_own_vote,
        rest="none",
        is_open=True,
        is_status=True,
    ),
    Facet(
        "tag",
        "Tag",
        lambda member: [(tag.pk, tag.wording) for tag in visible_tags(member)],
        _by_tag,
        is_open=True,
    ),
    Facet("reason", "Exclusion reason", _reasons, partial(_by_decisions, "reason")),
    Facet(
        "source",
        "Source",
        lambda member: [(name, name) for name in sorted(set(source_names(member).values()))],
        _by_source,
        is_open=True,
    ),
    Facet("decade", "Year", _decades, partial(_by_record, "decade")),
    Facet(
        "abstract",
        "Abstract",
        lambda member: citation_filter.ABSTRACT_CHOICES,
        partial(_by_record, "abstract"),
    ),
    Facet("publication_type", "Publication type", _types, partial(_by_record, "publication_type")),
    Facet("language", "Language", _languages, partial(_by_record, "language")),
    Facet(
        "registration",
        "Trial registration",
        _if_any("registration", citation_filter.REGISTRATION_CHOICES),
        partial(_by_record, "registration"),
    ),
    Facet(
        "retracted",
        "Retraction",
        _if_any("retracted", citation_filter.RETRACTED_CHOICES),
        partial(_by_record, "retracted"),
    ),
    Facet("reviewer", "Decided by", _unless_blind(_people), partial(_by_decisions, "member"), is_extra=True),
    Facet(
        "vote",
        "Decided as",
        _unless_blind(lambda member: LABEL_CHOICES),
        partial(_by_decisions, "label"),
        is_extra=True,
        is_status=True,
    ),
    Facet(
        "queue",
        "Waits for",
        lambda member: _people(member) if member.is_lead else [],
        _by_queue,
        is_extra=True,
    ),
    Facet(
        "decided",
        "How decided",
        lambda member: citation_filter.DECIDED_CHOICES if member.is_lead else [],
        _in_bulk,
        is_extra=True,
    ),
]
