"""The XML of the WHO's International Clinical Trials Registry Platform (ICTRP)."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..details.publication_types import TRIAL_REGISTRATION
from ..fields import make_record, one_line
from ..record import Problem, Record
from ..source import Source
from ..syntax.markup import elements, has_element, text_of
from ..syntax.tagged import Entry
from . import Evidence, Signature

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

NAME = "WHO ICTRP XML"
SIGNATURE = Signature(r"<TrialID>", starts_line=False)

# A registration has no abstract. These give a reviewer, and the ranking, something to read in its place.
_SUMMARY = {
    "Scientific_title": "Scientific title",
    "Condition": "Condition",
    "Intervention": "Intervention",
    "Study_type": "Study type",
    "Study_design": "Design",
    "Phase": "Phase",
    "Target_size": "Target size",
    "Inclusion_Criteria": "Inclusion criteria",
    "Exclusion_Criteria": "Exclusion criteria",
    "Primary_outcome": "Primary outcome",
    "Secondary_outcome": "Secondary outcome",
    "Countries": "Countries",
    "Recruitment_Status": "Recruitment",
}
_LINE_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)


def recognise(source: Source) -> Evidence:
    found = has_element(source, ["Trials_downloaded_from_ICTRP", "TrialID"])
    return Evidence.SIGNATURE if found else Evidence.NONE


def records(source: Source) -> Iterator[Record | Problem]:
    for found in elements(source, ["Trial"]):
        yield found if isinstance(found, Problem) else _record(*found)


def _record(line: int, trial: "Element") -> Record:
    entry = Entry(line)
    for child in trial:
        if text := one_line(_LINE_BREAK.sub(" ", text_of(child))):
            entry.tags.setdefault(child.tag, []).append(text)
    fields = {
        "source_id": entry.take("TrialID"),
        "title": entry.take("Public_title", "Scientific_title"),
        "journal": entry.take("Source_Register"),
        "year": " ".join(entry.all("Date_registration3", "Date_registration")),
    }
    parts = ((label, "; ".join(entry.take_all(tag))) for tag, label in _SUMMARY.items())
    # The full stops keep these lines from being taken for one wrapped paragraph.
    abstract = "\n".join(f"{label}: {text.rstrip('.; ')}." for label, text in parts if text)
    sponsors = entry.take_all("Primary_sponsor")
    original = entry.rest() | {"Publication Type": TRIAL_REGISTRATION}
    return make_record(line, original, abstract=abstract, authors=sponsors, **fields)
