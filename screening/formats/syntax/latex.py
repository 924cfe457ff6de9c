"""Plain text from a BibTeX value.

Databases write %, & and $ bare, where LaTeX would drop text, so only commands go to the LaTeX library.
"""

import re
from functools import cache, lru_cache
from typing import Any

_MATH = re.compile(
    r"(?<!\\)\$("
    r"[\\^_{][^$]{0,200}"
    # "$<$", "$p$" and "$n = 40$", but not the "$5 to $" between two prices.
    r"|[A-Za-z+-]|[\w .]{0,8}(?:[<>=^]|\\[A-Za-z])[^$]{0,20}(?<!\s)(?<!\bUS)| ?[<>=] ?"
    r")\$"
)
_MARKUP = re.compile(
    r"""\\["'`^~=.] ?(?:\{\\?[A-Za-z]\}|\\[ij]\b|[A-Za-z])"""
    r"|\\[cvuHkrdb](?:\{\\?[A-Za-z]\}| [A-Za-z])"
    r"|\\[A-Za-z]+(?:\{(?!\}))?|\\[&%$#_{}]|[{}]"
)
_FONTS = {r"\it", r"\em", r"\bf", r"\rm", r"\sc", r"\tt", r"\relax"}


def plain_text(value: str) -> str:
    return _MARKUP.sub(lambda found: _replacement(found[0]), _MATH.sub(r"\1", value))


@lru_cache(maxsize=4096)
def _replacement(markup: str) -> str:
    if markup in "{}" or markup in _FONTS:
        return ""
    if not markup[-1].isalpha() and len(markup) == 2:
        return markup[1]
    try:
        text: str = _converter().latex_to_text(markup + "}" * markup.endswith("{"))
    except Exception:  # The library fails in many ways on commands that lack their arguments.
        text = ""
    return text if text or markup.endswith("{") else _symbols().get(markup, markup)


@cache
def _symbols() -> dict[str, str]:
    """The library writes more commands than it reads, such as \\textless."""
    from pylatexenc.latexencode import get_builtin_uni2latex_dict

    written = sorted(get_builtin_uni2latex_dict().items(), reverse=True)
    symbols = {re.sub(r"^\\ensuremath|[{}]", "", command): chr(code) for code, command in written}
    return symbols | {r"\textless": "<", r"\textgreater": ">", r"\textbar": "|", r"\lt": "<", r"\gt": ">"}


@cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text

    return LatexNodes2Text()
