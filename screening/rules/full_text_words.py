"""What users and the API call the second stage's labels and statuses, which are stored as the first's."""

from screening.rules.consensus import Label, Status

# From what is stored to its word, and back.
LABEL_WORDS: dict[str, str] = {Label.RELEVANT: "include", Label.IRRELEVANT: "exclude"}
STORED_LABELS = {word: label for label, word in LABEL_WORDS.items()}
STATUS_WORDS: dict[str, str] = {
    Status.UNSCREENED: "unscreened",
    Status.AWAITING_VOTE: "awaiting_vote",
    Status.CONFLICT: "conflict",
    Status.RELEVANT: "included",
    Status.IRRELEVANT: "excluded",
}
STORED_STATUSES = {word: status for status, word in STATUS_WORDS.items()}
# The states in which a report is not assessed. Each is stored as its word, and stands in for the status.
SET_ASIDE = ("not_retrieved", "awaiting_classification", "ongoing")
STATUSES = (*STORED_STATUSES, *SET_ASIDE)


def status_word(status: str, state: str) -> str:
    """One of `STATUSES`."""
    return state if state in SET_ASIDE else STATUS_WORDS[status]


def wording(word: str) -> str:
    """A label's or a status's word, as a page shows it."""
    return Status.AWAITING_VOTE.wording if word == "awaiting_vote" else word.replace("_", " ").capitalize()
