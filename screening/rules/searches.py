"""Which imports of a search count."""

from collections.abc import Collection, Mapping


def replaced(successors: Mapping[int, int | None], done: Collection[int]) -> dict[int, int]:
    """For each replaced import, the one that counts in its place.

    `successors` gives each import's `replaced_by`. One that is not done passes the place on to its own.
    """
    found = {}
    for pk in done:
        passed, later = {pk}, successors[pk]
        while later is not None and later not in passed:
            if later in done:
                found[pk] = later
            passed.add(later)
            later = successors.get(later)
    return found
