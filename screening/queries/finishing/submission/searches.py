"""The search appendix, after PRISMA-S. What the search log lacks is a gap, never a guess."""

from collections.abc import Iterator

from screening.formats.document import Block, Cell, Gap, Heading, Prose, Table, Verbatim
from screening.models.searches import Search, SearchKind
from screening.queries.finishing.identification import SearchCount
from screening.queries.finishing.report import Report
from screening.rules.wording import counted, day

_TABLE = "Table 1"  # this version's searches are the document's first table
_COLUMNS = {"No.": 6, "Source": 30, "Kind": 15, "Platform": 18, "Date searched": 21, "Records": 12}


def search_appendix(found: Report) -> Iterator[Block]:
    current = found.identification.current
    earlier = [count for count in found.identification.searches if count not in current]
    new = "new " * found.flow.has_previous_version
    if current:
        identified = counted(sum(count.identified for count in current), "record")
        yield _table(f"The {new}searches, which identified {identified}", current, 1)
    else:
        yield Gap("This version of the review has no search yet.")
    if earlier:
        yield _table("The searches of the previous version", earlier, len(current) + 1)
    elif found.flow.has_previous_version:
        yield Gap("The previous version's searches are not in this project. Cite where they are published.")
    for number, count in enumerate(current + earlier, 1):
        yield from _strategy(number, count, is_earlier=number > len(current))
    if current:
        yield _checklist([count.search for count in current])


def is_complete(search: Search) -> bool:
    has_platform = search.platform or search.kind != SearchKind.DATABASE
    return bool(search.searched_on and has_platform and search.strategy.strip())


def _table(caption: str, counts: list[SearchCount], first: int) -> Table:
    rows: list[list[Cell]] = [
        [
            number,
            search.name or Gap("Source"),
            search.get_kind_display(),
            search.platform or (Gap("Platform") if search.kind == SearchKind.DATABASE else ""),
            day(search.searched_on) if search.searched_on else Gap("Date"),
            count.identified,
        ]
        for number, count in enumerate(counts, first)
        for search in [count.search]
    ]
    return Table(caption, _COLUMNS, rows)


def _strategy(number: int, count: SearchCount, is_earlier: bool) -> Iterator[Block]:
    search = count.search
    platform = search.platform and f" ({search.platform})"
    yield Heading(f"Search {number}: {search}{platform}{', previous version' * is_earlier}", 2)
    if search.strategy.strip():
        yield Verbatim(search.strategy)
    else:
        yield Gap(
            "Say how these were found." if search.is_other_method else "Paste the strategy as it was run."
        )
    if search.translation:
        yield Prose("PubMed translated the query as:")
        yield Verbatim(search.translation)
    removed = {
        "as duplicates": count.duplicates_before_import,
        "for other reasons": search.removed_for_other_reasons,
    }
    if parts := [f"{number:,} {why}" for why, number in removed.items() if number]:
        yield Prose(f"Records removed before import: {' and '.join(parts)}.")


def _checklist(searches: list[Search]) -> Table:
    def logged(kind: SearchKind) -> Cell:
        numbers = [str(number) for number, search in enumerate(searches, 1) if search.kind == kind]
        if not numbers:
            return Gap("None is in the search log. Say whether any was used.")
        return f"{_TABLE}, no. {', '.join(numbers)}"

    has_strategies = all(search.strategy.strip() for search in searches)
    items: dict[str, Cell] = {
        "Database name": logged(SearchKind.DATABASE),
        "Multi-database searching": Gap("Say whether several databases were searched at once."),
        "Study registries": logged(SearchKind.REGISTER),
        "Online resources and browsing": logged(SearchKind.WEBSITE),
        "Citation searching": logged(SearchKind.CITATION_SEARCHING),
        "Contacts": logged(SearchKind.ORGANISATION),
        "Other methods": logged(SearchKind.OTHER),
        "Full search strategies": "This appendix" if has_strategies else Gap("Add the missing strategies."),
        "Limits and restrictions": Gap("Give any limits, and the reasons for them."),
        "Search filters": Gap("Cite any published filters that were used."),
        "Prior work": Gap("Cite any review whose strategy was reused."),
        "Updates": Gap("Say whether the searches were updated, and how."),
        "Dates of searches": _TABLE
        if all(each.searched_on for each in searches)
        else Gap("Add the missing dates."),
        "Peer review": Gap("Say whether anyone reviewed the strategies."),
        "Total records": f"{_TABLE} and Figure 1",
        "Deduplication": "Methods",
    }
    rows = [[number, topic, where] for number, (topic, where) in enumerate(items.items(), 1)]
    columns = {"Item": 8, "Topic": 36, "Where it is reported": 56}
    return Table("The PRISMA-S checklist (Rethlefsen et al. 2021)", columns, rows)
