"""Text that has changed since its writer's page showed it."""

from screening.actions.deciding.outbox import ClashError


class TextClashError(ClashError):
    def __init__(self, theirs: str) -> None:
        super().__init__("It has been changed elsewhere.")
        self.theirs = theirs


def require_seen(stored: str, seen: str | None, new: str) -> None:
    """`seen` is the text that the page showed. A caller that names none replaces whatever is stored."""
    if seen is not None and stored.split() not in (seen.split(), new.split()):
        raise TextClashError(stored)
