"""The numbers under which trials and reviews are registered."""

import re
from collections.abc import Iterable
from string import ascii_uppercase, digits

# The WHO's primary registries, ClinicalTrials.gov and the registries of reviews.
_PREFIXES = "NCT ISRCTN ACTRN DRKS UMIN KCT PACTR TCTR RPCEC LBCTR ITMCTR JapicCTI CRD INPLASY"
# Matching case, with each branch starting on a fixed character, makes the search many times faster.
REGISTRATION = re.compile(
    "".join(rf"{prefix}[ :#-]{{0,3}}\d{{6,16}}|" for prefix in _PREFIXES.split())
    + r"ChiCTR[A-Z-]{0,6}\d{8,10}|IRCT ?\d{8,16}N\d+|jRCT[a-z]?\d{9,10}|CTRI/\d{4}/\d+/\d+|SLCTR/\d{4}/\d+"
    r"|RBR-\d[0-9a-z]{5,7}|NTR ?\d{3,4}\b|NL(?:-OMON\d{5}|\d{4})\b|PER-\d{3}-\d\d|U1111-\d{4}-\d{4}"
    r"|20\d\d-\d{6}-\d\d(?!\d)",
    re.ASCII,
)
_SHAPES = bytes.maketrans(f"{digits}{ascii_uppercase} /".encode(), b"0" * 10 + b"A" * 26 + b"--")
_IN_ANY_NUMBER = (b"000000", b"AA000", b"AAA-0", b"A0000-")
_AFTER_PREFIX = re.compile(r"(?<=[A-Z])[ :#-]+(?=\d)")


def registered_in(texts: Iterable[str]) -> frozenset[str]:
    text = "\n".join(texts)
    # Most texts name none, and looking for these shapes costs far less than the pattern.
    if not any(map(text.encode(errors="replace").translate(_SHAPES).__contains__, _IN_ANY_NUMBER)):
        return frozenset()
    # Keywords and links can be in lower case.
    found = REGISTRATION.findall(text.replace("nct", "NCT").replace("isrctn", "ISRCTN"))
    return frozenset(map(_closed_up, found))


def _closed_up(number: str) -> str:
    """Authors write "NCT 0123" and "NCT-0123". A few registries have hyphens of their own."""
    return number if number.startswith("RBR") or number.count("-") > 1 else _AFTER_PREFIX.sub("", number)
