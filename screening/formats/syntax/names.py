"""Authors' names, from lists as exporters write them."""

import re

_INITIALS = re.compile(r"(?:[A-ZÀ-Þ][.\s-]*){1,4}|Jr\.?|Sr\.?")
# As PubMed writes a name: "van der Dask PJ". "Berg III, Ada K" is one person.
_SURNAME_AND_INITIALS = re.compile(
    r"(?=[^,]{0,9}[a-zß-ÿ])[^,]{1,60} (?!II|IV\b)[A-ZÀ-Þ](?:-?[A-ZÀ-Þ]){0,3}(?: Jr| Sr| 2nd| 3rd)?"
)
_GROUP = re.compile(
    r"\b(?:academy|administration|agency|alliance|associat\w+|board|bureau|cent(?:er|re)s?|coalition"
    r"|collaborat\w+|college|commission|committee|consortium|contributors|council|department|federation"
    r"|force|foundation|groupe?s?|health|hospital|inc|initiative|institut\w*|investigators|ltd|ministry"
    r"|network|office|organi[sz]ation|panel|partnership|party|program(?:me)?|project|registry|researchers"
    r"|services?|society|study|team|trial(?:ists)?|union|universit\w+)\b",
    re.IGNORECASE,
)
_PERSON = re.compile(r"[^\s,]+ [A-Z]{1,2}")
_NO_NAME = re.compile(
    r"\.\.\.|…|\[?\bet\.? al\b\.?\]?|(?:^|\band )others$|[(<\[]?[\w.+-]{1,64}@[\w.-]+[)>\]]?"
)


def bare_names(authors: list[str]) -> list[str]:
    """One person each, without e-mail addresses or marks for the authors left out."""
    names = []
    for author in authors:
        if "@" in author or "…" in author or "..." in author or " al" in author or "others" in author:
            author = _NO_NAME.sub("", author).strip(" ,")
        author = author.removesuffix(",")  # which marks a group in RIS and EndNote
        if _lists_several(author):
            names += [name.strip() for name in author.removesuffix(".").split(",")]
        elif author:
            names.append(author)
    return names


def is_group(author: str) -> bool:
    """An organisation or a team. "Board, Tim" and "Board T" are people."""
    before_comma = author.partition(",")[0]
    return " " in before_comma and bool(_GROUP.search(author)) and not _PERSON.fullmatch(author)


def _lists_several(author: str) -> bool:
    parts = author.removesuffix(".").split(",")
    return len(parts) > 1 and " " in parts[0] and all(map(_SURNAME_AND_INITIALS.fullmatch, parts))


def split_authors(text: str) -> list[str]:
    if ";" in text:
        return [text]
    parts = re.split(r"\s(?:and|&)\s|[|\n]", text)
    return [name for part in parts for name in _split_on_commas(part)]


def _split_on_commas(text: str) -> list[str]:
    """A comma parts "Ito K, Berg A", but not "Ito, K." or "Ito, Ken A."."""
    parts = [part.strip() for part in text.split(",") if part.strip()]
    if len(parts) == 2 and not all(" " in part for part in parts):
        return [", ".join(parts)]
    names: list[str] = []
    for part in parts:
        if names and _INITIALS.fullmatch(part):
            names[-1] += f", {part}"
        else:
            names.append(part)
    return names
