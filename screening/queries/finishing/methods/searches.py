"""What was searched, and for which version of the review."""

from collections.abc import Iterator

from screening.queries.finishing.identification import SearchCount
from screening.queries.finishing.methods.review import Review
from screening.queries.finishing.methods.text import Sentence, clause, say


def sentences(review: Review) -> Iterator[Sentence]:
    flow, searches = review.flow, review.identification.current
    if flow.has_previous_version:
        yield _update(review)
    if searches:
        yield say(
            "searches",
            f"The {'new ' if flow.has_previous_version else ''}"
            "{count:search|searches} identified {identified:record}"
            + (": {searches}." if len(searches) > 1 else " {searches}."),
            count=len(searches),
            identified=flow.in_both_columns("identified"),
            searches=[_search(each, with_count=len(searches) > 1) for each in searches],
        )
    if undecided := len(review.left_undecided & review.records):
        yield say(
            "left_undecided",
            "The screening also took in {records:record} that the previous version had left undecided.",
            records=undecided,
        )


def _update(review: Review) -> Sentence:
    studies, reports = review.flow.earlier_studies, review.flow.earlier_reports
    included = "" if studies is None else ", which included {studies} {studies:study|studies}"
    included += "" if studies is None or reports is None else " in {reports:report}"
    return say(
        "update",
        f"This is an update of a previous version of the review{included}. "
        "The numbers that follow are those of the update.",
        studies=studies,
        reports=reports,
    )


def _search(count: SearchCount, *, with_count: bool) -> Sentence:
    search = count.search
    details = ["{platform}"] * bool(search.platform) + ["searched on {day}"] * bool(search.searched_on)
    return clause(
        "{identified} " * with_count + "from {source}" + (f" ({', '.join(details)})" if details else ""),
        identified=count.identified,
        source=search.name or "a source that is not named",
        platform=search.platform,
        day=search.searched_on,
    )
