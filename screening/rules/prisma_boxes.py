"""What each box of the PRISMA 2020 diagram says, in the words of its four templates."""

from typing import NamedTuple

from screening.rules.prisma import Column, Flow, Tally, total

OTHER = "other_"  # begins the keys of the column for other methods
PREVIOUS_HEADING = "Previous studies"


class Item(NamedTuple):
    """One number in a box."""

    label: str
    number: int | None
    depth: int = 0  # a deeper one is part of the item above
    key: str = ""  # names the list of its records

    @property
    def is_part(self) -> bool:
        return self.depth > 0


class Step(NamedTuple):
    stage: str
    main: list[Item]
    side: list[Item]  # what leaves the flow here


class Section(NamedTuple):
    heading: str
    items: list[Item]


def part_key(key: str, name: str) -> str:
    """Of one source or one reason."""
    return f"{key}:{name}"


def headings(flow: Flow) -> list[str]:
    """Of each column."""
    start = f"Identification of {'new ' * flow.has_previous_version}studies via"
    return [f"{start} databases and registers", f"{start} other methods"][: len(flow.columns)]


def steps(flow: Flow) -> list[Step]:
    """The column for databases and registers from top to bottom, and then the included studies."""
    identified = [Item("Records identified", flow.identified, 0, "identified")]
    for key, tallies in (("databases", flow.databases), ("registers", flow.registers)):
        identified += [Item(f"From {key}", total(tallies), 1, key), *_parts(key, tallies, 2)]
    new = "new " * flow.has_previous_version
    included = [
        Item(f"{new}studies included in review".capitalize(), flow.studies_included, 0, "studies_included"),
        Item(f"Reports of {new}included studies", flow.reports_included, 0, "reports_included"),
    ]
    in_all = [
        Item("Total studies included in review", flow.total_studies, 0, "total_studies"),
        Item("Reports of total included studies", flow.total_reports, 0, "total_reports"),
    ]
    return [
        Step("Identification", identified, _removed(flow)),
        _screening(flow),
        *_full_texts(flow),
        Step("Included", included, []),
        *([Step("Included", in_all, [])] if new else []),
    ]


def other_steps(flow: Flow) -> list[Step]:
    """The template goes from identifying straight to seeking. Records that left on the way get boxes too."""
    if not (column := flow.other_methods):
        return []
    identified = [Item("Records identified", column.identified, 0, "identified")]
    found = [
        Step("Identification", identified + _parts("sources", column.sources), _if_any(*_removed(column))),
        _screening(column) if column.screened != column.sought else Step("Screening", [], []),
        *_full_texts(column),
    ]
    return [Step(step.stage, _of_other_methods(step.main), _of_other_methods(step.side)) for step in found]


def previous_items(flow: Flow) -> list[Item]:
    if not flow.has_previous_version:
        return []
    version = "included in previous version of review"
    change = "No longer counted" if flow.studies_dropped > 0 else "Further studies found among its reports"
    return [
        Item(f"Studies {version}", flow.earlier_studies, 0, "earlier_studies"),
        *_if_any(Item(change, abs(flow.studies_dropped), int(flow.studies_dropped > 0), "studies_dropped")),
        Item(f"Reports of studies {version}", flow.earlier_reports, 0, "earlier_reports"),
        *_if_any(Item("No longer counted", flow.reports_dropped, 1, "reports_dropped")),
    ]


def sections(flow: Flow) -> list[Section]:
    """Every number of the diagram, in the order of reading."""
    main = steps(flow)
    columns = [[step for step in main if step.stage != "Included"], other_steps(flow)]
    found = [
        Section(PREVIOUS_HEADING, previous_items(flow)),
        *(Section(heading, _items(column)) for heading, column in zip(headings(flow), columns, strict=False)),
        Section("Included", _items([step for step in main if step.stage == "Included"])),
    ]
    return [section for section in found if section.items]


def _removed(column: Column) -> list[Item]:
    by_machine = "Records marked as ineligible by automation tools"
    return [
        Item("Records removed before screening", column.removed, 0, "removed"),
        Item("Duplicate records removed", column.duplicates, 1, "duplicates"),
        Item(by_machine, column.ineligible_by_machine, 1, "ineligible_by_machine"),
        Item(
            "Records removed for other reasons",
            column.removed_for_other_reasons,
            1,
            "removed_for_other_reasons",
        ),
        *_if_any(Item("Records not screened", column.not_screened, 1, "not_screened")),
    ]


def _screening(column: Column) -> Step:
    excluded = [
        Item("Records excluded", column.excluded_by_people + column.excluded_by_machine, 0, "screened_out"),
        Item("By people", column.excluded_by_people, 1, "excluded_by_people"),
        Item("By automation tools", column.excluded_by_machine, 1, "excluded_by_machine"),
        *_if_any(Item("Records awaiting a decision", column.unsettled, 0, "unsettled")),
    ]
    return Step("Screening", [Item("Records screened", column.screened, 0, "screened")], excluded)


def _full_texts(column: Column) -> list[Step]:
    is_filled = column.excluded or column.assessed is not None
    sought = [
        Item("Reports sought for retrieval", column.sought, 0, "sought"),
        *_if_any(Item("From the previous version's records", column.sought_again, 1, "sought_again")),
    ]
    not_assessed = [
        Item("Reports not retrieved", column.not_retrieved, 0, "not_retrieved"),
        *_if_any(Item("Reports awaiting a decision", column.undecided + column.in_conflict, 0, "awaiting")),
    ]
    not_included = [
        Item("Reports excluded", total(column.excluded) if is_filled else None, 0, "excluded"),
        *_parts("excluded", column.excluded),
        *_if_any(
            Item(
                "Reports awaiting classification",
                column.awaiting_classification,
                0,
                "awaiting_classification",
            ),
            Item("Reports of ongoing studies", column.ongoing, 0, "ongoing"),
        ),
    ]
    assessed = [Item("Reports assessed for eligibility", column.assessed, 0, "assessed")]
    return [Step("Screening", sought, not_assessed), Step("Screening", assessed, not_included)]


def _items(column: list[Step]) -> list[Item]:
    return [item for step in column for item in step.main + step.side]


def _of_other_methods(items: list[Item]) -> list[Item]:
    return [item._replace(key=OTHER + item.key) for item in items]


def _if_any(*items: Item) -> list[Item]:
    return [item for item in items if item.number]


def _parts(key: str, tallies: list[Tally], depth: int = 1) -> list[Item]:
    return [Item(each["name"], each["count"], depth, part_key(key, each["name"])) for each in tallies]
