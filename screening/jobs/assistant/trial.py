"""Working out a trial's figures."""

from collections import Counter

from django.utils import timezone
from scipy.stats import binomtest

from screening.actions import events
from screening.actions.locking import locked
from screening.models.assistant import Setup, TrialCase
from screening.models.projects import Project
from screening.queries.assistant.setups import latest_trial
from screening.queries.assistant.unread import open_cases
from screening.rules.assistant.trials import CONFIDENCE
from screening.rules.consensus import Label


def conclude(project: Project, setup: Setup) -> None:
    """End the trial if every case is read. One with no answer is left out, as it would get no vote."""
    trial = latest_trial(setup)
    if not trial or trial.finished_at or open_cases(setup).exists():
        return
    cases = list(TrialCase.objects.filter(trial__setup=setup).values_list("label", "answer__label"))
    answered = Counter(settled for settled, given in cases if given)
    excluded = Counter(settled for settled, given in cases if given == Label.IRRELEVANT)
    trial.relevant, trial.irrelevant = answered[Label.RELEVANT], answered[Label.IRRELEVANT]
    trial.kept, trial.excluded = trial.relevant - excluded[Label.RELEVANT], excluded[Label.IRRELEVANT]
    trial.unanswered = len(cases) - answered.total()
    trial.sensitivity_low, trial.sensitivity_high = exact_interval(trial.kept, trial.relevant)
    trial.specificity_low, trial.specificity_high = exact_interval(trial.excluded, trial.irrelevant)
    trial.finished_at = timezone.now()
    with locked(project):
        trial.save()
        events.record(
            project,
            None,
            "language model trial ended",
            relevant_kept=f"{trial.kept} of {trial.relevant}",
            irrelevant_excluded=f"{trial.excluded} of {trial.irrelevant}",
            no_answer=trial.unanswered,
        )


def exact_interval(successes: int, cases: int) -> tuple[float, float]:
    """Clopper and Pearson's."""
    if not cases:
        return 0, 1
    low, high = binomtest(successes, cases).proportion_ci(CONFIDENCE, "exact")
    return float(low), float(high)
