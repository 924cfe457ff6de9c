"""A statement of the automation used, which journals ask for apart from the methods."""

from collections.abc import Iterator

from screening import __version__
from screening.queries.finishing.methods.ranking import Served
from screening.queries.finishing.methods.review import Review
from screening.queries.finishing.methods.text import Section, Sentence, say
from screening.rules.consensus import Status


def sentences(review: Review, served: Served, merged: int, *sections: Section) -> Iterator[Sentence]:
    yield say("software", "The records were managed in Winnow.")
    if merged:
        yield say("merged", "It removed {duplicates:duplicate} automatically.", duplicates=merged)
    if served.ranked:
        yield say(
            "ranked",
            "A machine-learning model, trained on the reviewers' decisions, set the order in which "
            "{records:record} {records:was|were} presented for screening.",
            records=served.ranked,
        )
    told = {sentence.kind for section in sections for sentence in section.sentences}
    if "second_look" in told:
        yield say("second_look", "Its ranking also chose exclusions for people to read again.")
    if "committee" in told:
        yield say("committee", "A committee of classifiers voted on which new records needed reading.")
    if "language_model" in told:
        yield say(
            "language_model",
            "A language model judged titles and abstracts against the criteria. The methods give the model, "
            "its role and what is known of its accuracy.",
        )
    if by_model := len(review.settled_by_model):
        yield say(
            "model_votes",
            "It took the place of the second reviewer for {records:record}, each of which one person read.",
            records=by_model,
        )
    if "model_passages" in told:
        yield say("model_passages", "A language model pointed reviewers to passages of the full texts.")
    if excluded := review.count(Status.MACHINE_EXCLUDED):
        yield say(
            "excluded",
            "On a review lead's order, automation excluded {records:record} that no person read.",
            records=excluded,
        )
    else:
        new, alone = " of the update" * review.round.is_update, " alone" * bool(by_model)
        yield say("none_excluded", f"No record{new} stands excluded by Winnow's automation{alone}.")
    if "exclusion" in told:
        checks = " and the checks of it" if "check" in told else ""
        yield say("evidence", f"The methods give the evidence at each exclusion{checks}.")
    if excluded and "check" not in told:
        yield say("unchecked", "No sample of the exclusions was checked.")
    yield say("people_included", "Winnow included no record by itself, and made no decision on a full text.")
    yield say(
        "drafted",
        "Winnow, version {version}, drafted this statement and the methods from its record of the work.",
        version=__version__,
    )
