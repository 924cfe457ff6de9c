"""A project's PRISMA counts, and the records behind each."""

from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from django.http import Http404

from screening import access
from screening.models.citations import Citation
from screening.models.projects import Membership
from screening.queries.deciding.withheld import withheld_outcomes
from screening.queries.finishing.identification import Identification
from screening.queries.finishing.prisma.boxes import Boxes, diagram, full_text
from screening.queries.finishing.prisma.records import TYPED, Box
from screening.queries.finishing.prisma.unfinished import unfinished
from screening.queries.full_text.studies import all_studies
from screening.rules.prisma import Column, Flow, Tally
from screening.rules.prisma_boxes import OTHER, Item, part_key, sections

__all__ = ["BoxRecords", "Number", "Report", "flow", "full_text", "report"]


class Number(NamedTuple):
    section: str
    item: Item
    box: Box

    @property
    def listed(self) -> int:
        return len(self.box.ids)

    @property
    def note(self) -> str:
        """Empty if the number is the length of its list."""
        unlisted, why = self.box.unlisted, self.box.why_unlisted
        if unlisted is None:
            return "Not filled in"
        if not self.listed and why and (unlisted or why == TYPED):
            return why.capitalize()
        if unlisted < 0:
            return f"{why.capitalize()}, and {-unlisted:,} fewer than are listed"
        return f"Includes {unlisted:,} {why}" if unlisted else ""


@dataclass(frozen=True)
class Report:
    flow: Flow
    numbers: list[Number]  # in the order of reading
    identification: Identification

    def ids(self, key: str) -> list[int]:
        """The records of a box, in both columns. One that the diagram does not show has none."""
        return [pk for each in self.numbers if each.item.key in (key, OTHER + key) for pk in each.box.ids]

    def number(self, key: str) -> Number:
        for number in self.numbers:
            if number.item.key == key:
                return number
        raise Http404("The diagram has no such box.")


class Listed(NamedTuple):
    citation: Citation
    study: str  # its name, in a box of studies


class BoxRecords:
    """For a paginator, which reads only one page of the citations."""

    def __init__(self, lead: Membership, box: Box) -> None:
        self.project, self.box = lead.project, box
        self.ids = sorted(set(box.ids) - withheld_outcomes(lead))
        self.withheld = len(box.ids) - len(self.ids)

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, page: slice) -> list[Listed]:
        ids = self.ids[page]
        rows = Citation.objects.defer("abstract", "original").prefetch_related("batch__search")
        citations = rows.in_bulk(ids)
        named = all_studies(self.project) if self.box.of_studies else []
        names = {pk: study.name for study in named for pk in study.citation_ids}
        return [Listed(citations[pk], names.get(pk, "")) for pk in ids if pk in citations]


def flow(lead: Membership) -> Flow:
    return report(lead).flow


def report(lead: Membership) -> Report:
    access.require_lead(lead)
    found = diagram(lead.project)
    boxes = found.boxes
    counts = Flow(
        **_column(boxes, ""),
        other_methods=Column(**_column(boxes, OTHER)) if f"{OTHER}identified" in boxes else None,
        reports_included=boxes["reports_included"].number,
        studies_included=boxes["studies_included"].number,
        from_decisions=found.from_decisions,
        is_update=found.standing.round.is_update,
        earlier_studies=boxes["earlier_studies"].number,
        earlier_reports=boxes["earlier_reports"].number,
        studies_dropped=boxes["studies_dropped"].number or 0,
        reports_dropped=boxes["reports_dropped"].number or 0,
        unfinished=unfinished(lead, found),
    )
    numbers = [
        Number(heading, item, boxes[item.key]) for heading, items in sections(counts) for item in items
    ]
    return Report(counts, numbers, found.standing.identification)


def _column(boxes: Boxes, prefix: str) -> dict[str, Any]:
    def tallies(key: str) -> list[Tally]:
        start = prefix + part_key(key, "")
        parts = {name.removeprefix(start): box for name, box in boxes.items() if name.startswith(start)}
        return [Tally(name=name, count=box.number or 0) for name, box in parts.items()]

    numbers = {
        each.name: boxes[prefix + each.name].number for each in fields(Column) if prefix + each.name in boxes
    }
    return numbers | {
        "sources": [*tallies("databases"), *tallies("registers"), *tallies("sources")],
        "registers": tallies("registers"),
        "excluded": tallies("excluded"),
    }
