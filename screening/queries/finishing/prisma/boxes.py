"""The one definition of each box, under its key in rules.prisma_boxes."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

from screening.models.full_texts import FullTextState
from screening.models.projects import Project
from screening.models.report import FullText
from screening.models.searches import SearchKind
from screening.models.stopping import MachineExclusion, Scope
from screening.queries.finishing.identification import SearchCount
from screening.queries.finishing.prisma.included import included_boxes
from screening.queries.finishing.prisma.records import Box, together, typed_box
from screening.queries.finishing.prisma.standing import UNSETTLED, Standing
from screening.queries.full_text.outcomes import reason_wordings
from screening.rules.consensus import NEEDING_A_VOTE, Status
from screening.rules.prisma_boxes import OTHER, part_key

Boxes = dict[str, Box]

_REMOVED = ["duplicates", "ineligible_by_machine", "removed_for_other_reasons", "not_screened"]
_BEFORE_IMPORT = "stated in the search log"


@dataclass(frozen=True)
class Diagram:
    standing: Standing
    boxes: Boxes
    from_decisions: bool


def full_text(project: Project) -> FullText:
    return FullText.objects.filter(project=project).first() or FullText(project=project)


def diagram(project: Project) -> Diagram:
    """Of the current round. Does not check blinding."""
    standing, typed = Standing(project), full_text(project)
    searches = {"": [count for count in standing.searches if not count.search.is_other_method]}
    if others := [count for count in standing.searches if count.search.is_other_method]:
        searches[OTHER] = others
    before_screening = _by_committee(project)
    columns = {
        prefix: _abstracts(standing, counts, before_screening, again=[] if prefix else standing.sought_again)
        for prefix, counts in searches.items()
    }
    sought = [pk for column in columns.values() for pk in column["sought"].ids]
    # An update that found nothing to assess goes on as the previous version did.
    from_decisions = any(map(standing.is_begun, sought)) if sought else standing.round.previous_counted
    reasons = reason_wordings(project) if from_decisions else {}
    boxes: Boxes = {}
    for prefix, column in columns.items():
        column |= _sources(searches[prefix])
        column |= (
            _counted(standing, column["sought"].ids, reasons) if from_decisions else _typed(typed, prefix)
        )
        boxes |= {prefix + key: box for key, box in column.items()}
    boxes |= included_boxes(standing, sought if from_decisions else None, typed)
    return Diagram(standing, boxes, from_decisions)


def _by_committee(project: Project) -> set[int]:
    """It judges a new search before anyone screens it. Other runs end a screening that people began."""
    made = MachineExclusion.objects.filter(run__project=project, run__scope=Scope.COMMITTEE)
    return set(made.filter(decision__current=True).values_list("decision__citation", flat=True))


def _sources(searches: list[SearchCount]) -> Boxes:
    """Searches of one source share a line, however its name was capitalised."""
    parts: dict[str, list[Box]] = defaultdict(list)
    spellings: dict[str, str] = {}
    for count in searches:
        group = {SearchKind.DATABASE: "databases", SearchKind.REGISTER: "registers"}.get(
            SearchKind(count.search.kind), "sources"
        )
        key = part_key(group, _source_name(count))
        box = Box(count.records, count.identified - len(count.records), _BEFORE_IMPORT)
        for each in ("identified", group, spellings.setdefault(key.casefold(), key)):
            parts[each].append(box)
    return {
        key: together(parts[key]) for key in ["identified", "databases", "registers", *spellings.values()]
    }


def _source_name(count: SearchCount) -> str:
    """Among other methods, a name alone would not say how it was used."""
    name, kind = str(count.search), count.search.get_kind_display()
    needs_kind = count.search.is_other_method and count.search.kind != SearchKind.OTHER
    return f"{kind}: {name}" if needs_kind and kind.casefold() not in name.casefold() else name


def _abstracts(
    standing: Standing, searches: list[SearchCount], before_screening: set[int], again: list[int]
) -> Boxes:
    found = standing.pool.among(list(chain.from_iterable(count.citations for count in searches)))
    having = {status: found.ids[found.having(status)].tolist() for status in Status}
    by_machine = having[Status.MACHINE_EXCLUDED]
    boxes = {
        "duplicates": together(
            Box(count.duplicates, count.duplicates_before_import, _BEFORE_IMPORT) for count in searches
        ),
        "ineligible_by_machine": Box([pk for pk in by_machine if pk in before_screening]),
        "removed_for_other_reasons": together(
            Box([], count.search.removed_for_other_reasons, _BEFORE_IMPORT) for count in searches
        ),
        "not_screened": Box(having[Status.UNSCREENED]),
        "excluded_by_people": Box(having[Status.IRRELEVANT]),
        "excluded_by_machine": Box([pk for pk in by_machine if pk not in before_screening]),
        "unsettled": Box([pk for status in UNSETTLED for pk in having[status]]),
        "sought": Box(having[Status.RELEVANT] + again),
        "sought_again": Box(again),
    }
    boxes["removed"] = together(boxes[key] for key in _REMOVED)
    boxes["screened_out"] = together([boxes["excluded_by_people"], boxes["excluded_by_machine"]])
    boxes["screened"] = together([boxes["screened_out"], boxes["unsettled"], Box(having[Status.RELEVANT])])
    return boxes


def _counted(standing: Standing, sought: list[int], reasons: dict[int, str]) -> Boxes:
    having = _grouped((standing.full_text(pk), pk) for pk in sought)
    excluded = set(having[Status.IRRELEVANT])
    by_reason = _grouped((reason, pk) for pk, reason in reasons.items() if pk in excluded)
    boxes = {
        "not_retrieved": Box(having[FullTextState.NOT_RETRIEVED]),
        "undecided": Box([pk for status in NEEDING_A_VOTE for pk in having[status]]),
        "in_conflict": Box(having[Status.CONFLICT]),
        "excluded": Box(having[Status.IRRELEVANT]),
        **{part_key("excluded", reason): Box(ids) for reason, ids in by_reason.items()},
        "awaiting_classification": Box(having[FullTextState.AWAITING_CLASSIFICATION]),
        "ongoing": Box(having[FullTextState.ONGOING]),
    }
    boxes["awaiting"] = together([boxes["undecided"], boxes["in_conflict"]])
    not_included = (boxes[key] for key in ("excluded", "awaiting_classification", "ongoing"))
    boxes["assessed"] = together([*not_included, Box(having[Status.RELEVANT])])
    return boxes


def _typed(typed: FullText, prefix: str) -> Boxes:
    boxes = {key: typed_box(getattr(typed, prefix + key)) for key in ("not_retrieved", "assessed")}
    by_reason = _grouped((each["name"], each["count"]) for each in getattr(typed, prefix + "excluded"))
    reasons = {part_key("excluded", reason): typed_box(sum(counts)) for reason, counts in by_reason.items()}
    is_filled = reasons or boxes["assessed"].number is not None
    in_all = sum(map(sum, by_reason.values())) if is_filled else None
    return boxes | reasons | {"excluded": typed_box(in_all)}


def _grouped(pairs: Iterable[tuple[str, int]]) -> defaultdict[str, list[int]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups
