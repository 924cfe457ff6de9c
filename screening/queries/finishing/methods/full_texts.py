"""The second stage. Winnow knows nothing of how full texts were assessed elsewhere, and then says nothing."""

from collections.abc import Iterator

from screening.queries.finishing.methods import reviewers
from screening.queries.finishing.methods.review import Review
from screening.queries.finishing.methods.text import Sentence, say
from screening.queries.full_text.studies import included_alone

_SET_ASIDE = {
    "not_retrieved": "Of the reports sought, {reports} {reports:was|were} not retrieved.",
    "awaiting_classification": "Of those assessed, {reports} {reports:awaits|await} classification.",
    "ongoing": "Of those assessed, {reports} {reports:describes|describe} ongoing research.",
}


def sentences(review: Review) -> Iterator[Sentence]:
    flow = review.flow
    if not flow.from_decisions:
        return
    yield from reviewers.sentences(review.full_texts)
    for box, wording in _SET_ASIDE.items():
        if count := flow.in_both_columns(box):
            yield say(box, wording, reports=count)
    if unsettled := flow.in_both_columns("undecided") + flow.in_both_columns("in_conflict"):
        yield say(
            "unsettled", "No final decision has yet been made on {records:full text}.", records=unsettled
        )
    if review.project.studies.exists() and any(
        len(study.included_ids) > 1 for study in included_alone(review.project)
    ):
        yield say("linked", "Reports of the same study were linked, and counted as one study.")
    included = "has so far included" if unsettled or flow.in_both_columns("unsettled") else "included"
    if flow.has_previous_version:
        wording = f"The update {included} " + "{reports:new report} and {studies} new {studies:study|studies}"
        wording += (
            "." if flow.total_studies is None else ", which makes {total} {total:study|studies} in all."
        )
    else:
        wording = f"The review {included} " + "{reports:report} of {studies} {studies:study|studies}."
    yield say(
        "included",
        wording,
        reports=flow.reports_included or 0,
        studies=flow.studies_included or 0,
        total=flow.total_studies,
    )
