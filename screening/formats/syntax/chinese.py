"""Lists, as Chinese databases write them."""

import re
from collections.abc import Iterable

# A comma or a space separates items only between Chinese characters: "Berg, Ada" is one person.
_SEPARATOR = re.compile(r"[;；、]|(?<=[\u4e00-\u9fff]{2})[,，\s]+(?=[\u4e00-\u9fff]{2})")


def listed(texts: Iterable[str]) -> list[str]:
    return [item for text in texts for item in _SEPARATOR.split(text)]
