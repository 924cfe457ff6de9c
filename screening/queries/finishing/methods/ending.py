"""Where the screening of titles and abstracts ended."""

from collections.abc import Iterator

from screening.models.decisions import DecisionKind, Origin
from screening.queries.columns import distinct, ids_of
from screening.queries.finishing.methods import exclusions
from screening.queries.finishing.methods.review import Review
from screening.queries.finishing.methods.text import Sentence, clause, say
from screening.queries.finishing.stopping import advice
from screening.rules.consensus import Status

_OPEN = (Status.AWAITING_VOTE, Status.MAYBE, Status.CONFLICT)


def sentences(review: Review) -> Iterator[Sentence]:
    work, unscreened = review.abstracts, review.count(Status.UNSCREENED)
    if unscreened:
        yield say("unscreened", "Screening left {records:record} unread and undecided.", records=unscreened)
    if unscreened and not (work.only_in_bulk & review.own.having(Status.IRRELEVANT)).any():
        yield from _evidence(review)
    elif len(work.read) and work.read.all():
        new = " of the update" if review.round.is_update else ""
        yield say("all_read", f"Every record{new} was read by at least one person.")
    if unsettled := review.count(*_OPEN):
        yield say("unsettled", "No final decision has yet been made on {records:record}.", records=unsettled)
    yield from _previous_version(review)
    yield from _outcome(review)


def _evidence(review: Review) -> Iterator[Sentence]:
    advised = advice(review.lead, review.first_decisions)
    yield exclusions.stopping_test(advised.recall_target, advised.test.p_value if advised.test else None)
    if left := advised.remaining:
        yield exclusions.estimate(left.low, left.high, advised.chance, advised.recall_target)


def _previous_version(review: Review) -> Iterator[Sentence]:
    if not len((earlier := review.earlier).ids):
        return
    since = review.project.decisions.standing().filter(created_at__gte=review.round.started_at)
    by_people = since.exclude(kind=DecisionKind.MACHINE).exclude(origin=Origin.IMPORTED)
    if len((again := earlier.among(distinct(ids_of(by_people, "citation")))).ids):
        yield say(
            "decided_again",
            "Reviewers also decided on {records:record} of the previous version, and {relevant} of these "
            "{relevant:is|are} now relevant.",
            records=len(again.ids),
            relevant=int(again.having(Status.RELEVANT).sum()),
        )
    for status, wording in (
        (Status.MACHINE_EXCLUDED, "excluded by automation"),
        (Status.UNSCREENED, "to be screened, as the decision on them was undone"),
    ):
        if count := int(earlier.having(status).sum()):
            yield say(
                f"earlier_{status}",
                f"Of the previous version's records, {{records}} {{records:remains|remain}} {wording}.",
                records=count,
            )


def _outcome(review: Review) -> Iterator[Sentence]:
    count = review.flow.in_both_columns
    by_machine = count("excluded_by_machine") + count("ineligible_by_machine")
    if count("excluded_by_people") or by_machine or count("sought"):
        yield say(
            "outcome",
            ("So far" if count("not_screened") or count("unsettled") else "In the end")
            + ", people excluded {by_people:record}{machine}, and {sought:report} {sought:was|were} "
            "to be sought for retrieval.",
            by_people=count("excluded_by_people"),
            machine=clause(" and automation {by_machine}" if by_machine else "", by_machine=by_machine),
            sought=count("sought"),
        )
