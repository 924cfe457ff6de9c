"""DOIs, PMIDs and titles as people paste them, and whether they name one paper."""

import re
from typing import NamedTuple

from rapidfuzz import fuzz, utils

from screening.formats.fields import bare_doi, bare_pmid, labelled_pmid, one_line
from screening.formats.tables.columns import simplified

MIN_TITLE_LETTERS = 8
_MAX_SENTENCES = 12
_LABEL = re.compile(r"\b(?:PMID|PubMed ID|DOI)\b(?![./-]):?", re.IGNORECASE)
_YEAR = re.compile(r"(?:19|20)[0-9]{2}[.,;]?")
_LIST_MARK = re.compile(r"^(?:[-*•]|[0-9]{1,3}[.)])\s+")


class Identifiers(NamedTuple):
    doi: str = ""
    pmid: str = ""

    def __str__(self) -> str:
        return self.doi or self.pmid


def lines_of(text: str) -> list[str]:
    lines = (_LIST_MARK.sub("", one_line(line)) for line in text.replace("\0", "").splitlines())
    return list(filter(None, lines))


def in_list(text: str) -> tuple[list[Identifiers], list[str]]:
    """Each DOI and PMID once, and whatever is neither. A line may hold several, or a whole reference."""
    found: list[Identifiers] = []
    wrong: list[str] = []
    for line in lines_of(text):
        # Some DOIs hold a semicolon or a comma.
        words = re.split(
            r"\s+|[,;](?=\s|$|10\.[0-9]{3}|https?:|[0-9]{5,9}(?:$|[,;\s]))", _LABEL.sub(" ", line)
        )
        named = {word: _alone(word) for word in words if word.strip(",;")}
        others = sum(not each for each in named.values())
        has_year = others and any(_YEAR.fullmatch(word) for word in named)  # as in "Berg 2019"
        if others <= 2 and not has_year:
            found += filter(None, named.values())
            wrong += [word for word, each in named.items() if not each]
        elif any(cited := in_reference(line)):
            found.append(cited)
        else:
            wrong.append(line)
    return list({(each.doi.lower(), each.pmid): each for each in found}.values()), wrong


def in_reference(line: str) -> Identifiers:
    """A bare number counts only when it stands alone, since a reference also has a year and pages."""
    alone = _alone(bare) if " " not in (bare := _LABEL.sub(" ", line).strip()) else None
    return alone or Identifiers(bare_doi(line), bare_pmid(labelled_pmid([line.upper()])))


def possible_titles(text: str) -> set[str]:
    """Simplified. In a reference, the title is some run of whole sentences."""
    sentences = re.split(r"(?<=[.?!])[\"”]?\s+|[\"“”]", text)[:_MAX_SENTENCES]
    runs = (sentences[start:end] for end in range(len(sentences) + 1) for start in range(end))
    titles = {simplified(text), *(simplified("".join(run)) for run in runs)}
    return {title for title in titles if len(title) >= MIN_TITLE_LETTERS}


def titles_differ(ours: str, theirs: str) -> bool:
    """Plainly. A mistyped identifier names another paper, but PubMed puts a translated title in brackets."""
    if not ours or not theirs or ours.startswith("[") or theirs.startswith("["):
        return False
    return fuzz.token_set_ratio(ours[:1000], theirs[:1000], processor=utils.default_process) < 60


def _alone(word: str) -> Identifiers | None:
    if doi := bare_doi(word):
        return Identifiers(doi=doi)
    is_pmid = re.fullmatch(
        r"(?:\S+(?:pubmed\.ncbi\.nlm\.nih\.gov|/pubmed)/)?([0-9]{1,9})(?:[/.,;]|/?\?\S*)?", word
    )
    return Identifiers(pmid=pmid) if is_pmid and (pmid := bare_pmid(is_pmid[1])) else None
