"""Names for studies, and which reports may be of the same one."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, count, islice, product
from string import ascii_lowercase
from typing import NamedTuple

from screening.rules.duplicates.content import WholeRecord, registrations
from screening.rules.duplicates.text import words
from screening.rules.wording import listed

MAX_AUTHORS_COMPARED = 30
MAX_SURNAME_LENGTH = 60
MAX_NAMES_SHOWN = 4
# A name or a number on more reports than this says little, and would make very many pairs.
MAX_REPORTS_SHARING = 50
MIN_AUTHORS_SHARED = 2

_INITIALS = re.compile(r"(?:[^\W\d_]\.?-?){1,4}")
_SUFFIX = re.compile(r",? (?:Jr|Sr|2nd|3rd)\.?$")
_GROUP = re.compile(r"\b(?:group|investigators|collaborat\w+|consortium|committee|network|team)\b", re.I)
_NOBODY = re.compile(r"\W*(?:anon(?:ymous)?|unknown|no authors? listed)?\W*", re.IGNORECASE)
_OF_A_REVIEW = ("CRD", "INPLASY")


class Name(NamedTuple):
    surname: str
    given: str


def split_name(author: str) -> Name:
    """From "Marlowe, Jane", "Marlowe JK", or "Jane van Marlowe". A group's name stays whole."""
    author = _SUFFIX.sub("", author.strip())
    if _GROUP.search(author):
        return Name(author, "")
    if "," in author:
        surname, _, given = author.partition(",")
        return Name(surname.strip(), given.strip())
    parts = author.split()
    end = len(parts)
    while end > 1 and parts[end - 1].isupper() and _INITIALS.fullmatch(parts[end - 1]):
        end -= 1
    if end < len(parts):
        return Name(" ".join(parts[:end]), " ".join(parts[end:]))
    start = next((place for place, part in enumerate(parts) if part.islower()), len(parts) - 1)
    return Name(" ".join(parts[start:]), " ".join(parts[:start]))


def proposed_name(authors: Sequence[str], year: int | None, title: str) -> str:
    """Such as "Marlowe 2019". A report with no author goes by the start of its title."""
    named = split_name(authors[0]).surname if authors and not _NOBODY.fullmatch(authors[0]) else ""
    start = named or " ".join(title.split()[:4]) or "Untitled"
    return f"{start[:MAX_SURNAME_LENGTH].strip()} {year or '(no year)'}"


def distinct_names(wanted: Sequence[tuple[str, bool]]) -> list[str]:
    """Each comes with whether a person chose it. Those that are alike get letters: 2019a, 2019b."""
    names, keys = [name for name, _ in wanted], [name.casefold() for name, _ in wanted]
    times, taken, alike = Counter(keys), set[str](), []
    for place, (key, (_, is_chosen)) in enumerate(zip(keys, wanted, strict=True)):
        if (is_chosen or times[key] == 1) and key not in taken:
            taken.add(key)
        else:
            alike.append(place)
    unused: dict[str, Iterator[str]] = {}  # each name's letters, so that none is tried twice
    for place in alike:
        if (key := keys[place]) not in unused:
            unused[key] = islice(_letters(), key in taken, None)
        joint = "" if key[-1].isdigit() else " "
        while key + (ending := joint + next(unused[key])) in taken:
            pass
        names[place] += ending
        taken.add(key + ending)
    return names


def trial_numbers(record: WholeRecord) -> list[str]:
    return sorted(number for number in registrations(record).mentioned if not number.startswith(_OF_A_REVIEW))


def sharing_a_number(numbers: Mapping[int, list[str]]) -> dict[tuple[int, int], str]:
    """The pairs of reports, each with the evidence in words."""
    return {pair: f"Both mention {_some(shared)}" for pair, shared in _shared(numbers).items()}


def sharing_authors(authors: Mapping[int, dict[str, str]]) -> dict[tuple[int, int], str]:
    """Pairs that share half of the shorter list: three people, or two of whom one is a first author.

    Each report comes with its `people`.
    """
    found = {}
    for (one, other), shared in _shared(authors).items():
        if len(shared) < MIN_AUTHORS_SHARED:  # as most pairs do
            continue
        is_led = any(next(iter(authors[pk])) in shared for pk in (one, other))
        shorter = min(len(authors[one]), len(authors[other]))
        if len(shared) >= max(MIN_AUTHORS_SHARED + (not is_led), shorter / 2):
            names = [surname for key, surname in authors[one].items() if key in shared]
            found[one, other] = f"Both are by {_some(names)}"
    return found


def people(authors: Sequence[str]) -> dict[str, str]:
    """Surnames, under what every database's spelling of the person has: the surname and an initial."""
    names = (split_name(author) for author in authors[:MAX_AUTHORS_COMPARED] if not _NOBODY.fullmatch(author))
    return {f"{''.join(words(n.surname))} {''.join(words(n.given))[:1]}": n.surname for n in names}


def _shared(keys: Mapping[int, Iterable[str]]) -> dict[tuple[int, int], list[str]]:
    holders, shared = defaultdict(list), defaultdict(list)
    for pk in sorted(keys):
        for key in keys[pk]:
            holders[key].append(pk)
    for key, ids in holders.items():
        if len(ids) <= MAX_REPORTS_SHARING:
            for pair in combinations(ids, 2):
                shared[pair].append(key)
    return shared


def _some(names: list[str]) -> str:
    more = len(names) - MAX_NAMES_SHOWN
    return listed(names if more <= 0 else [*names[:MAX_NAMES_SHOWN], f"{more} more"])


def _letters() -> Iterator[str]:
    return ("".join(letters) for size in count(1) for letters in product(ascii_lowercase, repeat=size))
