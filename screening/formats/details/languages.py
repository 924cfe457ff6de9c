"""Languages, as ISO 639-1 codes."""

import re
from functools import lru_cache

# What exporters write, where the standard has another name.
_OTHER_NAMES = {
    "greek": "el",
    "farsi": "fa",
    "slovene": "sl",
    "deutsch": "de",
    "français": "fr",
    "español": "es",
    "português": "pt",
    "русский": "ru",
    "中文": "zh",
    "英文": "en",
}


def language_code(text: str) -> str:
    """Of the first language in "ger", "German; English" or "de-CH", or "" if it names none."""
    found = re.search(r"[^\W\d_]+", text[:100])
    # In a table, "No" and "NA" are answers. Norwegian's code is in small letters.
    return _code(found[0].lower()) if found and found[0] not in ("No", "NO", "NA") else ""


@lru_cache(maxsize=1024)
def _code(word: str) -> str:
    from iso639 import Lang, is_language

    codes = (Lang(spelling).pt1 for spelling in (word, word.title()) if is_language(spelling))
    return _OTHER_NAMES.get(word) or next(filter(None, codes), "")


@lru_cache(maxsize=256)
def language_name(code: str) -> str:
    from iso639 import Lang, is_language

    name = Lang(code).name if is_language(code, "pt1") else code
    return name.partition(" (")[0].removeprefix("Modern ")
