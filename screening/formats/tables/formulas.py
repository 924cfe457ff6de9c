"""Keeping text that starts like a formula as text in a spreadsheet.

An apostrophe goes in front. Text that already has apostrophes before such a start gets one more, so that
reading can always take exactly one away.
"""

import re

_LIKE_A_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])")


def defuse(text: str) -> str:
    return f"'{text}" if _LIKE_A_FORMULA.match(text) else text


def restore(text: str) -> str:
    return text[1:] if text.startswith("'") and _LIKE_A_FORMULA.match(text) else text
