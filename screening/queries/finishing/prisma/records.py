"""A number of the diagram, and its list."""

from collections.abc import Iterable
from dataclasses import dataclass, field

TYPED = "typed by a lead"


@dataclass(frozen=True)
class Box:
    ids: list[int]  # of citations. A study has that of its main report
    unlisted: int | None = 0  # the part of the number that has no records here. None until it is typed
    why_unlisted: str = ""
    studies: dict[int, str] = field(default_factory=dict)  # for a box of studies, their names by id

    @property
    def number(self) -> int | None:
        return None if self.unlisted is None else len(self.ids) + self.unlisted


def typed_box(number: int | None) -> Box:
    return Box([], number, TYPED)


def together(boxes: Iterable[Box]) -> Box:
    parts = list(boxes)
    unlisted = [box.unlisted for box in parts if box.unlisted is not None]
    return Box(
        [pk for box in parts for pk in box.ids],
        sum(unlisted) if len(unlisted) == len(parts) else None,
        " or ".join(dict.fromkeys(box.why_unlisted for box in parts if box.unlisted)),
        {pk: name for box in parts for pk, name in box.studies.items()},
    )
