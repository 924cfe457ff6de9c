"""Each citation search that Winnow made, and the reports that it started from."""

from collections import defaultdict
from collections.abc import Iterator

from screening.models.lookups import Seed
from screening.models.searches import Search
from screening.outside.openalex import NAME
from screening.queries.finishing.methods.review import Review
from screening.queries.finishing.methods.text import Sentence, clause, say
from screening.queries.full_text.studies import StudyReports, all_studies, by_citation
from screening.queries.lookups.seeds import seeds
from screening.rules.studies import proposed_name

MAX_NAMED = 10
_SOUGHT = {
    (True, True): "the references of, and the papers that cite,",
    (True, False): "the references of",
    (False, True): "the papers that cite",
}


def sentences(review: Review) -> Iterator[Sentence]:
    if not review.seeds:
        return
    study_of = by_citation(all_studies(review.project))
    for count in review.identification.current:
        # A lead may have moved the imports of several into one search.
        alike = defaultdict(list)
        for seed in review.seeds.get(count.search.pk, ()):
            alike[seed.backward, seed.forward, seed.was_included].append(seed)
        for group in alike.values():
            yield from _search(count.search, group, study_of)
    if left := len((now := seeds(review.lead)).new):
        noun = "included report" if now.are_included else "relevant record"
        yield say("not_searched_from", f"No such search was completed from {{seeds:{noun}}}.", seeds=left)


def _search(search: Search, group: list[Seed], study_of: dict[int, StudyReports]) -> Iterator[Sentence]:
    first, whole = group[0], {seed.citation for seed in group if seed.is_whole}
    start = ("On {day}, " if search.searched_on else "") + "{service} was searched for "
    noun = "included report" if first.was_included else "relevant record"
    names = {
        study_of[each.pk].name if each.pk in study_of else proposed_name(each.authors, each.year, each.title)
        for each in whole
    }
    named = clause("{names}" if len(names) <= MAX_NAMED else "see the search appendix", names=sorted(names))
    if whole:
        yield say(
            "citation_search",
            f"{start}{_SOUGHT[first.backward, first.forward]} {{seeds:{noun}}} ({{named}}).",
            day=search.searched_on,
            service=NAME,
            seeds=len(whole),
            named=named,
        )
    if stopped := sum(not seed.is_whole for seed in group):
        yield say(
            "citation_search_stopped",
            f"A citation search in {{service}} from {{seeds:{'other ' * bool(whole)}{noun}}} "
            "was stopped before its end.",
            service=NAME,
            seeds=stopped,
        )
