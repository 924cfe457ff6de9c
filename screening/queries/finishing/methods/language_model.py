"""What a language model read, how it did in its trial, and what it was allowed to do."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import Max, Min

from screening.models.assistant import Setup, Trial
from screening.queries.finishing.methods.review import Review
from screening.queries.finishing.methods.text import Sentence, clause, say
from screening.rules.consensus import Label
from screening.rules.wording import upper_percent


def sentences(review: Review) -> Iterator[Sentence]:
    setups = review.setups
    for number, setup in enumerate(setups, 1):
        yield _reading(review, setup, setups[number - 2] if number > 1 else None)
        if number == 1:
            yield say(
                "model_labels",
                "For each criterion it answered yes, no or unclear, with a quotation. An answer whose "
                "quotation was not in the record counted as unclear, and a record was model-labelled "
                "irrelevant only if an answer went against a criterion.",
            )
        yield from _trial(setup)
    if setups:
        yield from _role(review, setups)


def _named(setup: Setup) -> Sentence:
    is_alias = setup.model and setup.served_as not in ("", setup.model)
    name = "{model}, which its server named {served_as}" if is_alias else "{model}"
    return clause(
        name + "; Winnow's prompt, version {version}",
        model=str(setup) or "unnamed",
        served_as=setup.served_as,
        version=setup.prompt_version,
    )


def _reading(review: Review, setup: Setup, before: Setup | None) -> Sentence:
    latest = dict(setup.answers.order_by("pk").values_list("citation", "label"))
    labels = [label for pk, label in latest.items() if pk in review.records]
    dates = setup.answers.aggregate(first=Min("created_at"), last=Max("created_at"))
    first, last = (clause("{day}", day=dates[end]).text for end in ("first", "last"))
    changed = "criteria or prompt" if before and before.prompt != setup.prompt else "model"
    return say(
        "language_model",
        (f"After a change of {changed}, a" if before else "A")
        + " language model ({named}) was given the criteria and the title and abstract of {records:record}"
        + (" on {first}" if first == last else " from {first} to {last}")
        + (", and gave no usable answer for {unanswered}." if "" in labels else "."),
        named=_named(setup),
        records=len(labels),
        unanswered=labels.count(""),
        **dates,
    )


def _trial(setup: Setup) -> Iterator[Sentence]:
    draws = list(setup.trials.exclude(finished_at=None).order_by("pk"))
    if not draws:
        yield say("no_model_trial", "Its accuracy was not measured.")
        return
    trial = draws[-1]
    results = [
        _result("kept", "relevant", "sensitivity", trial.kept, trial.relevant, trial),
        _result("would have excluded", "irrelevant", "specificity", trial.excluded, trial.irrelevant, trial),
    ]
    yield say(
        "model_trial",
        "It was tried on {cases:record} that people had settled, without being shown their decisions"
        + (", and gave no usable answer for {unanswered}." if trial.unanswered else "."),
        cases=trial.relevant + trial.irrelevant + trial.unanswered,
        unanswered=trial.unanswered,
    )
    if found := [each for each in results if each]:
        yield say("model_accuracy", "With unclear answers counted as kept, it {results}.", results=found)
    if draws[1:]:
        yield say(
            "model_trial_enlarged",
            "This trial was enlarged {times:time} after a result had been seen.",
            times=len(draws) - 1,
        )


def _result(verb: str, kind: str, measure: str, right: int, cases: int, trial: Trial) -> Sentence | None:
    if not cases:
        return None
    return clause(
        f"{verb} {{right}} of {{cases:{kind} record}} "
        f"({measure} {{share:%}}, exact 95% confidence interval {{low:%}} to {{high}})",
        right=right,
        cases=cases,
        share=right / cases,
        low=getattr(trial, f"{measure}_low"),
        high=upper_percent(getattr(trial, f"{measure}_high")),
    )


def _role(review: Review, setups: list[Setup]) -> Iterator[Sentence]:
    if any(setup.led_second_look for setup in setups):
        yield say("model_second_look", "Exclusions that it disputed were put first in line to be read again.")
    if not (votes := review.settled_by_model):
        yield say("model_no_vote", "No decision on a record rests on a vote of the language model.")
        return
    labels, threshold = Counter(vote.label for vote in votes), min(vote.threshold for vote in votes)
    yield say(
        "model_votes",
        "Once the lower limit of its sensitivity had reached a threshold of {threshold}%, it acted as second "
        "reviewer. It agreed with the one person who had read the record for {records:record} ({excluded} "
        "excluded and {kept} kept), and no second person voted on {records:it|them}. It could not overrule a "
        "person, and its votes are not counted in the reviewers' agreement.",
        threshold=threshold,
        records=len(votes),
        excluded=labels[Label.IRRELEVANT],
        kept=labels[Label.RELEVANT],
    )
    trials = Trial.objects.filter(setup__trials__in={vote.trial_id for vote in votes})
    if (planned := max(trial.threshold for trial in trials)) > threshold:
        yield say(
            "model_threshold", "The threshold had been {planned}% when the trial began.", planned=planned
        )


def passages(review: Review) -> Iterator[Sentence]:
    files = review.project.full_text_files.values_list("digest", "citation")
    sought = set(review.report.ids("sought"))
    for setup in review.project.setups.order_by("pk"):
        searches = setup.passage_searches.exclude(finished_at=None).values_list("digest", "passages")
        found = {digest for digest, passages in searches if passages}
        if reports := len({pk for digest, pk in files if digest in found} & sought):
            yield say(
                "model_passages",
                "In {reports:report}, a language model ({named}) picked out passages on the criteria for "
                "reviewers to consult. It gave no opinion on any full text.",
                reports=reports,
                named=_named(setup),
            )


def prompts(review: Review) -> list[tuple[str, str]]:
    found = [(f"Titles and abstracts ({_named(setup).text})", setup.prompt) for setup in review.setups]
    searching = review.project.setups.filter(passage_searches__lines_read__gt=0).distinct().order_by("pk")
    return found + [(f"Full texts ({_named(setup).text})", setup.passage_prompt) for setup in searching]
