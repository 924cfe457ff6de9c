"""What was changed in the records after their import."""

from collections import Counter
from collections.abc import Iterator

from screening.models.citations import CORRECTABLE
from screening.models.imports import ImportState
from screening.queries.finishing.methods.review import Review
from screening.queries.finishing.methods.text import Sentence, broken_down, say

_CORRECTED = {f"{words} corrected": field for field, words in CORRECTABLE.items() if field != "retracted"}
_FETCHED = {f"abstract fetched from {service}": f"from {service}" for service in ("PubMed", "OpenAlex")}


def sentences(review: Review) -> Iterator[Sentence]:
    """A field that has its imported value again is no change."""
    events = review.events.filter(
        action__in=[*_CORRECTED, *_FETCHED], citation__batch__state=ImportState.DONE
    )
    corrected, fetched = set(), {}
    for action, pk, edited in events.values_list("action", "citation", "citation__edited"):
        if _CORRECTED.get(action) in edited:
            corrected.add(pk)
        elif action in _FETCHED and "abstract" in edited:
            fetched[pk] = action
    if corrected:
        yield say(
            "corrected",
            "Reviewers corrected the bibliographic details of {records:record}.",
            records=len(corrected),
        )
    if fetched:
        yield say(
            "abstracts_fetched",
            "Winnow fetched {abstracts:missing abstract}{sources}.",
            abstracts=len(fetched),
            sources=broken_down(Counter(fetched.values()), _FETCHED),
        )
