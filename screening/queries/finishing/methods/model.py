"""The models that ranked the records, in words. Each comes with how many records it ranked."""

from collections import Counter
from collections.abc import Iterator

from learning.fitted import Fitted, Part
from learning.options import Solver
from screening.queries.finishing.methods.references import SMALL_2011
from screening.queries.finishing.methods.text import Sentence, clause, say

PARTS: dict[str, str] = {
    Part.SVM: "a classifier of titles, abstracts and keywords",
    Part.ENRICHMENT: "how much more common a record's words were in the relevant records than in all records",
    Part.TYPICALITY: "how typical a record was of the search results",
    Part.TERM_LEVELS: "the terms that the team had labelled",
    Part.DESCRIPTION: "likeness to the research question",
    Part.CRITERIA: "likeness to the inclusion criteria",
    Part.KEY_PAPERS: "likeness to the key papers that the team had listed",
}
# Each is a field of `Fitted`.
FURTHER = {
    "embeddings": "sentence embeddings",
    "publication_types": "publication types",
    "missing_abstracts": "whether a record had an abstract",
    "full_texts": "the full-text decisions made so far",
    "answers": "a language model's answers",
}


def before_training(used: Counter[Fitted]) -> Iterator[Sentence]:
    if parts := _parts(used, with_counts=False):
        yield say(
            "before_training", "Until a model could be trained, the order drew on {parts}.", parts=parts
        )


def sentences(used: Counter[Fitted], *, are_others: bool = False) -> Iterator[Sentence]:
    if not (parts := _parts(used, with_counts=True)):
        return
    yield say(
        "model",
        ("For the other {records}, the" if are_others else "The")
        + " prediction was updated as decisions were made. It drew on {parts:;}.",
        records=used.total(),
        parts=parts,
    )
    yield from _svms(used)
    yield from _constraints(used)
    counts = {name: sum(used[fitted] for fitted in used if getattr(fitted, name)) for name in FURTHER}
    further = [
        clause(wording + "{some}", some=_for_some(counts[name], used))
        for name, wording in FURTHER.items()
        if counts[name]
    ]
    if further:
        yield say("further_evidence", "It also used {further}.", further=further)


def _parts(used: Counter[Fitted], *, with_counts: bool) -> list[Sentence]:
    counts = Counter[str]()
    for fitted, count in used.items():
        counts.update(dict.fromkeys(PARTS.keys() & fitted.parts, count))
    return [
        clause(wording + "{some}", some=_for_some(counts[part], used) if with_counts else "")
        for part, wording in PARTS.items()
        if counts[part]
    ]


def _for_some(count: int, used: Counter[Fitted]) -> Sentence:
    return clause("" if count == used.total() else " (for {records:record})", records=count)


def _svms(used: Counter[Fitted]) -> Iterator[Sentence]:
    counts = Counter[tuple[int, bool, bool]]()
    for fitted, count in used.items():
        if Part.SVM in fitted.parts:
            counts[fitted.models, fitted.undersampled, fitted.undecided] += count
    kinds = [
        clause(
            ("a single" if models == 1 else "the mean of {models}")
            + " linear support vector {models:machine|machines}"
            + (" trained on random samples of the irrelevant records" if undersampled else "")
            + (", with samples of the undecided records as weak irrelevant examples" if undecided else "")
            + "{some}",
            models=models,
            some=_for_some(count, used),
        )
        for (models, undersampled, undecided), count in counts.items()
    ]
    if kinds:
        yield say("svms", "The classifier was {kinds}.", kinds=kinds)


def _constraints(used: Counter[Fitted]) -> Iterator[Sentence]:
    constrained = [fitted for fitted in used if fitted.terms and Part.SVM in fitted.parts]
    if counts := {fitted.terms for fitted in constrained}:
        exact = {fitted.solver for fitted in constrained} == {Solver.CVXOPT}
        yield say(
            "terms",
            f"Its weights were constrained{{some}} by {'up to ' if len(counts) > 1 else ''}"
            "{terms:term} that the team had labelled (a constrained weight space SVM with "
            f"{{forms}} constraints{', solved with CVXOPT' if exact else ''}; {{small}}).",
            some=_for_some(sum(used[fitted] for fitted in constrained), used),
            terms=max(counts),
            forms=list(dict.fromkeys(fitted.form for fitted in constrained)),
            small=SMALL_2011,
        )
