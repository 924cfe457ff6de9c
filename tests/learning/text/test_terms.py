import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learning.text.documents import Document
from learning.text.terms import Term, find_terms, rows_with_terms, term_key
from learning.text.words import spelled_words, words

seeded = settings(derandomize=True, deadline=None, max_examples=200, database=None)
awkward = st.text("abAB éß-*=+.肺癌한½ﬁİ\u0301\u00ad\n(|\\", max_size=12)


@pytest.mark.parametrize(
    ("term", "text", "marked"),
    [
        ("gene", "Gene, genes and a transgene", ["Gene"]),
        ("gene*", "Gene, genes and a transgene", ["Gene", "genes"]),
        ("random* control*", "a randomised controlled trial", ["randomised controlled"]),
        ("lung function", "Lung\n function; lung dysfunction", ["Lung\n function"]),
        ("x-ray", "X ray, x‑ray, x-rays", ["X ray", "x‑ray"]),
        ("OR =", "men or women (OR=1.2)", ["OR="]),
        ("HER2+", "HER2- and HER2+ tumours", ["HER2+"]),
        ("CD4 cells", "CD4+ cells", ["CD4+ cells"]),
        ("cafe", "Café and cafe\u0301.", ["Café", "cafe\u0301"]),
        ("strasse", "Große Straße ok", ["Straße"]),
        ("fibrosis", "ﬁne ﬁbrosis", ["ﬁbrosis"]),
        ("zorvex", "Zorvex™ tablets", ["Zorvex"]),
        ("肺癌", "非小细胞肺癌患者", ["肺癌"]),
        ("COPD", "老年COPD患者", ["COPD"]),
        ("폐암", "폐암은 흔하다", ["폐암"]),
        ("астм*", "Бронхиальная АСТМА", ["АСТМА"]),
        ("दमा", "दमा दमादम", ["दमा"]),
        ("a.b(", "axb a.b", ["a.b"]),
        ("*", "anything", []),
    ],
)
def test_model_and_highlighter_find_the_same(term, text, marked):
    terms = [Term(term, 1)]
    assert [text[start:end] for start, end, _ in find_terms(text, terms)] == marked
    documents = [Document("other"), Document(text), Document("", text), Document("", "", [text])]
    assert rows_with_terms(documents, terms)[0].tolist() == ([1, 2, 3] if marked else [])


@seeded
@given(awkward, awkward)
def test_they_agree_on_any_text(text, term):
    terms = [Term(term, 1)]
    assert bool(find_terms(text, terms)) == bool(len(rows_with_terms([Document(text)], terms)[0]))
    assert bool(find_terms(term, terms)) == bool(term_key(term))
    assert term_key(term_key(term)) == term_key(term)
    assert [word.folded for word in spelled_words(text)] == words(text)


def test_the_longest_of_overlapping_terms_is_marked():
    proton, pump = Term("proton", 2), Term("proton pump", -1)
    assert find_terms("proton pump, proton", [proton, pump]) == [(0, 11, pump), (13, 19, proton)]


def test_a_phrase_does_not_run_across_fields():
    documents = [Document("the lung", "function of"), Document("", "", ["lung", "function"])]
    assert not len(rows_with_terms(documents, [Term("lung function", 1)])[0])


def test_spellings_of_one_term_share_a_key():
    assert {term_key(text) for text in ("X-Ray*", " x  ray** ", "“x ray*”")} == {"x ray*"}
    assert {term_key(text) for text in ("", "*", " - ", "=")} == {""}


def test_levels_become_ranks():
    assert [Term("a", level).rank for level in (2, 1, -1, -2)] == [1, 2, -2, -1]
    with pytest.raises(ValueError, match="not 0"):
        Term("a", 0)


def test_the_modules_for_the_web_process_stay_light():
    light = (
        "text.terms",
        "options",
        "forecasts.reading_time",
        "explanations",
        "text.suggestions",
        "simulation.metrics",
        "text.embeddings",
    )
    code = f"import sys, {', '.join(f'learning.{name}' for name in light)}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert not {"scipy", "sklearn", "onnxruntime", "cvxopt"} & set(loaded.stdout.split())
