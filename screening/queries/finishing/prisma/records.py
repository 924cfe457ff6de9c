"""A number of the diagram, and its list."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from operator import iadd

TYPED = "typed by a lead"


@dataclass(frozen=True)
class Box:
    ids: list[int]  # of citations. A study has that of its main report
    unlisted: int | None = 0  # the part of the number that has no records here. None until it is typed
    why_unlisted: str = ""
    of_studies: bool = False

    @property
    def number(self) -> int | None:
        return None if self.unlisted is None else len(self.ids) + self.unlisted


def typed_box(number: int | None) -> Box:
    return Box([], number, TYPED)


def together(boxes: Iterable[Box]) -> Box:
    parts = list(boxes)
    unlisted = [box.unlisted for box in parts if box.unlisted is not None]
    return Box(
        reduce(iadd, (box.ids for box in parts), []),
        sum(unlisted) if len(unlisted) == len(parts) else None,
        " or ".join(dict.fromkeys(box.why_unlisted for box in parts if box.unlisted)),
        any(box.of_studies for box in parts),
    )
