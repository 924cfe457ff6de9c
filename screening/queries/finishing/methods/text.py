"""What a methods text is made of. A sentence keeps the figures that it states, for tests to check."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime
from string import Formatter
from typing import Any

from django.utils import timezone

from screening.queries.finishing.methods.references import Reference
from screening.rules.wording import chance, counted, day, listed, p_is, percent


@dataclass(frozen=True)
class Sentence:
    kind: str
    text: str
    figures: dict[str, Any]
    references: tuple[Reference, ...]


def say(kind: str, template: str, **values: Any) -> Sentence:
    """A sentence, or a clause of one. Numbers and users' text go in as values, never into the template.

    `{n}` gives 1,234, `{n:record}` 1,234 records, `{n:was|were}` the word alone, `{share:%}` a percentage,
    `{share:chance}` a rounder one, and `{p:p}` a p value. A value may also be a date, a reference, a clause,
    or a list of clauses or words, which `{parts:;}` parts with semicolons.
    """
    used = {name: values[name] for _, name, _, _ in Formatter().parse(template) if name}
    text = _Wording().format(template, **used)
    figures: dict[str, Any] = {}
    references: list[Reference] = []
    for name, value in used.items():
        if isinstance(value, Reference):
            references.append(value)
        elif isinstance(value, Sentence):
            figures |= value.figures
            references += value.references
        elif isinstance(value, list) and all(isinstance(each, Sentence) for each in value):
            figures[name] = [clause.figures for clause in value]
            references += [reference for clause in value for reference in clause.references]
        elif value != "":
            figures[name] = _day(value) if isinstance(value, datetime) else value
    return Sentence(kind, text, figures, tuple(references))


def clause(template: str, **values: Any) -> Sentence:
    return say("", template, **values)


def broken_down(counts: dict[str, int], wordings: dict[str, str]) -> Sentence:
    """To follow their total: ": 3 by this and 1 by that", or " by this" if that is all of them."""
    parts = {name: count for name, count in counts.items() if count}
    numbered = [f"{count:,} {wordings[name]}" for name, count in parts.items()]
    text = f": {listed(numbered)}" if len(parts) > 1 else "".join(f" {wordings[name]}" for name in parts)
    return Sentence("", text, parts, ())


class _Wording(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Sentence):
            return value.text
        if isinstance(value, Reference):
            return value.short
        if isinstance(value, list):
            parts = [self.format_field(each, "") for each in value]
            return f"{'; '.join(parts[:-1])}; and {parts[-1]}" if format_spec and parts[1:] else listed(parts)
        if isinstance(value, date):
            return day(_day(value) if isinstance(value, datetime) else value)
        if "|" in format_spec:
            return format_spec.split("|")[value != 1]
        if isinstance(value, str):
            return value
        if wording := {"%": percent, "p": p_is, "chance": chance}.get(format_spec):
            return wording(value)
        return counted(value, format_spec) if format_spec[:1].isalpha() else format(value, format_spec or ",")


def _day(time: datetime) -> date:
    return timezone.localdate(time)


@dataclass(frozen=True)
class Paragraph:
    sentences: list[Sentence]

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)


@dataclass(frozen=True)
class Section:
    heading: str
    paragraphs: list[Paragraph]

    @classmethod
    def of(cls, heading: str, *paragraphs: Iterable[Sentence]) -> "Section":
        """Without the paragraphs that have nothing to say."""
        return cls(heading, [Paragraph(each) for each in map(list, paragraphs) if each])

    @property
    def sentences(self) -> Iterator[Sentence]:
        return (sentence for paragraph in self.paragraphs for sentence in paragraph.sentences)
