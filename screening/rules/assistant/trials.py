"""When a language model has earned a vote."""

import math

CONFIDENCE = 0.95
DEFAULT_THRESHOLD, MIN_THRESHOLD, MAX_THRESHOLD = 95, 50, 99  # percent
# A model that never excludes has perfect sensitivity, and would pass on that alone.
MIN_SPECIFICITY = 0.25
CASES_OF_EACH_KIND = 100  # in one draw, unless the threshold needs more


def passes(sensitivity_low: float, specificity_low: float, threshold: int) -> bool:
    return sensitivity_low >= threshold / 100 and specificity_low >= MIN_SPECIFICITY


def relevant_needed(threshold: int) -> int:
    """The fewest relevant citations with which a model that misses none can pass."""
    return math.ceil(math.log((1 - CONFIDENCE) / 2) / math.log(threshold / 100))
