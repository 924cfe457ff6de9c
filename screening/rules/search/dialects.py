"""A citation's text as the index holds it, and a parsed search in each database's language.

Folded words hold only letters, marks and digits, so none of them needs escaping.
"""

from collections.abc import Iterable

from learning.text.words import SYMBOLS, words
from screening.rules.search.parsing import All, Either, Node, Not, Phrase

# Within PostgreSQL's limits: 2 kB a word, 16,383 positions and 1 MB a vector.
MAX_WORD_LENGTH = 60
MAX_WORDS = 16_000
MAX_CHARACTERS = 150_000
_MARK = "¶"  # folding never leaves one, so no search can ask for it


def indexed_words(project_id: int, fields: Iterable[str]) -> str:
    """The project's own word, then each field's words, with a mark between so that no phrase spans two."""
    found = [_project_word(project_id)]
    for field in filter(None, fields):
        found += [word[:MAX_WORD_LENGTH] for word in words(field) if word not in SYMBOLS]
        found.append(_MARK)
    return " ".join(found[:MAX_WORDS])[:MAX_CHARACTERS].rstrip()


def for_fts5(project_id: int, tree: Node) -> str:
    everything = f'"{_project_word(project_id)}"'

    def write(node: Node) -> str:
        match node:
            case Phrase():
                return " + ".join(f'"{stem}"{"*" * is_open}' for stem, is_open in _stems(node))
            case Either(parts):
                return f"({' OR '.join(map(write, parts))})"
            case Not():
                return write(All((node,)))
            case All(parts):
                # FTS5's NOT needs something on its left.
                wanted = (
                    " AND ".join(write(part) for part in parts if not isinstance(part, Not)) or everything
                )
                unwanted = " OR ".join(write(part.part) for part in parts if isinstance(part, Not))
                return f"(({wanted}) NOT ({unwanted}))" if unwanted else f"({wanted})"

    return f"{everything} AND {write(tree)}"


def for_tsquery(project_id: int, tree: Node) -> str:
    def word(stem: str, is_open: bool, in_phrase: bool) -> str:
        if is_open:
            return f"'{stem}':*"
        # PostgreSQL keeps 256 positions of a word, so the index holds later ones as word¶1, word¶2 and so on.
        return f"('{stem}' | '{stem}{_MARK}':*)" if in_phrase else f"'{stem}'"

    def write(node: Node) -> str:
        match node:
            case Phrase(parts):
                return " <-> ".join(word(stem, is_open, len(parts) > 1) for stem, is_open in _stems(node))
            case Either(parts):
                return f"({' | '.join(map(write, parts))})"
            case Not(part):
                return f"!({write(part)})"
            case All(parts):
                return f"({' & '.join(map(write, parts))})"

    return f"'{_project_word(project_id)}' & {write(tree)}"


def _project_word(project_id: int) -> str:
    return f"{_MARK}{project_id}"


def _stems(phrase: Phrase) -> list[tuple[str, bool]]:
    return [(word.rstrip("*")[:MAX_WORD_LENGTH], word.endswith("*")) for word in phrase.words]
