"""The criteria as a language model is given them: each one complete, so that it can be answered alone."""

from typing import NamedTuple

from screening.rules.criteria import INCLUDE, Criterion

MAX_CRITERIA = 40


class Asked(NamedTuple):
    kind: str  # INCLUDE or EXCLUDE
    text: str


def asked(criteria: list[Criterion], question: str) -> list[Asked]:
    """Without criteria, the research question is the only one.

    Inclusion lines under one heading are joined. They may be alternatives, such as two study designs, and a
    "no" to one of them alone must not exclude.
    """
    groups: list[list[Criterion]] = []
    for each in criteria:
        first = groups[-1][0] if groups else None
        shares_heading = first and each.heading and (first.kind, first.heading) == (INCLUDE, each.heading)
        if first and first.kind == each.kind and (each.is_part or shares_heading):
            groups[-1].append(each)
        else:
            groups.append([each])
    if not groups and (question := " ".join(question.split())):
        return [Asked(INCLUDE, f"The study bears on this question: {question}")]
    return [Asked(group[0].kind, _joined(group)) for group in groups]


def _joined(group: list[Criterion]) -> str:
    text = f"{group[0].heading}: {group[0].text}" if group[0].heading else group[0].text
    for each in group[1:]:
        text += f" {each.text}" if text.endswith((":", ",", ";", ".")) else f"; {each.text}"
    return text
