"""What was searched, and for which version of the review."""

from collections.abc import Iterator

from screening.models.imports import ImportState
from screening.models.lookups import ADDED_BY_HAND, KEY_PAPERS
from screening.models.searches import SearchKind
from screening.queries.finishing.identification import SearchCount
from screening.queries.finishing.methods.review import Review
from screening.queries.finishing.methods.text import Sentence, clause, say

_IN_A_SENTENCE = {
    "": "a source that is not named",
    SearchKind.CITATION_SEARCHING.label: "citation searching",
    KEY_PAPERS: "the list of key papers",
}


def sentences(review: Review) -> Iterator[Sentence]:
    if is_update := review.flow.has_previous_version:
        yield _update(review)
    current, by_hand = review.identification.current, _added_by_hand(review)
    if searches := [each for each in current if not each.search.is_other_method]:
        yield _identified("searches", f"The {'new ' * is_update}{{count:search|searches}}", searches, by_hand)
    if others := [each for each in current if each.search.is_other_method]:
        yield _identified("other_methods", "Other methods", others, by_hand)
    if undecided := len(review.left_undecided):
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


def _added_by_hand(review: Review) -> set[int]:
    """The ids of the searches that have no other imports."""
    imports = set(
        review.project.imports.filter(state=ImportState.DONE).values_list("search", "added_by_hand")
    )
    return {pk for pk, _ in imports if (pk, False) not in imports}


def _identified(kind: str, subject: str, counts: list[SearchCount], by_hand: set[int]) -> Sentence:
    several = len(counts) > 1
    return say(
        kind,
        subject + " identified {identified:record}" + (": {searches}." if several else " {searches}."),
        count=len(counts),
        identified=sum(each.identified for each in counts),
        searches=[_search(each, with_count=several, by_hand=each.search.pk in by_hand) for each in counts],
    )


def _search(count: SearchCount, *, with_count: bool, by_hand: bool) -> Sentence:
    search = count.search
    day = None if by_hand else search.searched_on
    details = ["{platform}"] * bool(search.platform) + ["searched on {day}"] * bool(day)
    words = ["{identified}"] * with_count + ["added by hand"] * by_hand
    words += ["from {source}"] * (not by_hand or search.name != ADDED_BY_HAND)
    return clause(
        " ".join(words) + (f" ({', '.join(details)})" if details else ""),
        identified=count.identified,
        source=_IN_A_SENTENCE.get(search.name, search.name),
        platform=search.platform,
        day=day,
    )
