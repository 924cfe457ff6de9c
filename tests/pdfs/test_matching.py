"""Made-up layouts, each parsed as a real PDF."""

import json

import pytest
from django.core.management import call_command

from screening.pdfs import Inspector
from screening.pdfs.fit import Candidate
from screening.pdfs.matching import Matcher
from tests.pdfs import made_up
from tests.pdfs.made_up import Text

TITLE = "Effect of reflexology on fitness and falls in older adults with type 2 diabetes"
OTHER = "Vitamin D for the prevention of fractures in care homes"
SPANISH = "Efecto de la reflexología en la forma física y las caídas de mayores con diabetes tipo 2"
DOI, OTHER_DOI = "10.5555/falls.2019.12", "10.5555/bone.2015.7"
BODY = " ".join([made_up.PROSE] * 4)
BYLINE = Text("Ann Marlowe1, Ben Okafor2 and Cai Lindqvist1", 11)
OWN = Candidate(1, TITLE + ".", authors=["Marlowe, A", "Okafor, B"])
TWINS = [
    Candidate(2, f"{TITLE}: a study protocol", authors=OWN.authors),
    Candidate(3, f"Correction to: {TITLE}", authors=OWN.authors),
    Candidate(4, TITLE.replace("2", "1"), authors=OWN.authors),
    Candidate(5, "Older adults with type 2 diabetes", authors=OWN.authors),
    Candidate(6, "Effect of reflexology on fitness and falls", authors=OWN.authors),
    Candidate(7, OTHER, OTHER_DOI, ["Quist, D"]),
    Candidate(8, "Introduction"),
]


def title(words=TITLE, size=18, **style):
    return Text(words, size, **{"bold": True} | style)


def front(*heading, before=(), after=()):
    return [*before, *(heading or [title()]), BYLINE, Text("Introduction", 12, bold=True), BODY, *after]


def numbered(form):
    lines = [title(TITLE[:42], 12), title(TITLE[43:], 12), Text(BYLINE.words, 12), *[Text(BODY[:60], 12)] * 9]
    return [line._replace(words=form.format(number=n, words=line.words)) for n, line in enumerate(lines, 1)]


REFERENCES = [
    Text("References", 10, bold=True),
    Text(f"1. Quist D. {OTHER}. Bone 2015;7:1-9.\ndoi:{OTHER_DOI}", 8),
]
COVER = [
    Text("Northfield University Research Repository", 22, bold=True),
    f"This is a repository copy of {TITLE}. See the terms of use.",
]
ARTICLES = {
    "plain": [front()],
    "broken lines": [
        front(title("Effect of reflexology on fitness and falls\nin older adults with type 2 dia-\nbetes"))
    ],
    "ligatures": [front(title(TITLE.replace("fi", "ﬁ").replace("fl", "ﬂ")))],
    "lost ligatures": [front(title(TITLE.replace("fi", " ").replace("fl", " ").replace("ff", " ")))],
    "small capitals": [front(title(TITLE.title(), small_capitals=True))],
    "capitals with a footnote": [front(title(TITLE.upper() + "*", 11))],
    "several footnotes": [front(title(TITLE, mark="1,2"))],
    "larger banner": [
        front(before=[Text("The Northern Journal of Medicine", 28), Text("Original Article", 12)])
    ],
    "bare journal name": [front(title(size=14, space_before=60), before=[Text("Gait & Balance", 20)])],
    "long journal name": [
        front(
            title(size=13, space_before=60),
            before=[
                Text("Diabetes Care and Clinical Practice", 14),
                Text("journal homepage: example.org", 8),
            ],
        )
    ],
    "double spacing": [
        [*(title(part, 12, space_before=12) for part in (TITLE[:21], TITLE[22:58], TITLE[59:])), BYLINE, BODY]
    ],
    "label in the same type": [front(title(f"Research Article\n{TITLE}"))],
    "running head of another": [front(before=[Text(OTHER, 8)])],
    "previous article's references": [front(before=[BODY, *REFERENCES])],
    "cites another": [front(after=[f"See {OTHER} (https://doi.org/{OTHER_DOI})."])],
    "cover sheet": [COVER, front()],
    "two cover sheets": [["Interlibrary loan 4471. Copyright notice: for private study."], COVER, front()],
    "blank first page": [[], front()],
    "translation below": [front(title(), title(SPANISH, 14))],
    "translation above": [front(title(SPANISH), title(size=14))],
    "translation in the same type": [front(title(SPANISH, 14), title(size=14, space_before=14))],
    "typescript": [[Text(f"Title: {TITLE}", 12), Text(BYLINE.words, 12), Text(BODY, 12, space_before=30)]],
    "authors in the title's type": [[title(f"{TITLE}\n{BYLINE.words}", 12), Text(BODY, 12)]],
    "spaced masthead": [front(title(space_before=60), before=[Text("The n ew journa l of walking", 26)])],
    "numbered lines": [numbered("{number} {words}")],
    "numbers after the lines": [numbered("{words} {number}")],
    "review's cover": [front(title(f"{TITLE} (Review)"))],
    "logo in the title's line": [
        front(title(f"Gait Open {TITLE}"), after=["Marlowe A. Gait Open 2019;9:e12"])
    ],
    "two parts": [front(title("Effect of reflexology on fitness and falls"), title(TITLE[43:], 14))],
}
# With the twin that each may be attached to, if any.
NOT_THE_ARTICLE = {
    "protocol": ([front(title(f"{TITLE}:\na study protocol"))], 2),
    "protocol in smaller type": ([front(title(), Text("A Study Protocol", 13))], 2),
    "protocol by its label": ([front(before=[Text("STUDY PROTOCOL", 12)])], None),
    "correction": ([front(title(f"Correction to:\n{TITLE}"), after=[f"doi:{DOI}"])], 3),
    "erratum by its label": ([front(before=[Text("Erratum", 12)], after=[f"doi:{DOI}"])], 3),
    "spaced label": ([front(before=[Text("C O R R I G E N D U M", 9)])], 3),
    "reply": ([front(title(f"{TITLE} - Reply"), after=[f"doi:{DOI}"])], None),
    "supplement": ([front(before=[Text("Supplementary Material", 14)], after=[f"doi:{DOI}"])], None),
    "supplement's cover": ([[title("Supplementary Appendix"), f"Supplement to: {TITLE}"], front()], None),
    "supplement by its tables": ([front(after=["Table S1. Falls by clinic"])], None),
    "meeting abstract": ([front(before=[Text("Poster presentations", 9)])], None),
    "other number": ([front(title(TITLE.replace("2", "1")))], 4),
    "longer title": ([front(title(f"{TITLE}\nand neuropathy"))], None),
    "review's protocol": ([front(title(f"{TITLE} (Protocol)"))], None),
    "words before it": ([front(title(f"Gait Open {TITLE}"))], None),
    "subtitle": ([front(title(), Text("Five years on", 14))], None),
    "subtitle like a name": ([front(title(), Text("Among University Staff", 12))], None),
    "subtitle in small type": ([front(title(), Text("Five years on"))], None),
    "second of two letters": ([[title("Sore feet"), BODY, *front()]], None),
    "first of two letters": ([front(after=[title("Sore feet"), Text("Dee Quist, Eli Roth", 11)])], None),
    "series in smaller type": ([front(title("What nurses told us of the", 14), title())], None),
    "it is the subtitle": ([front(title("Feet first"), title(size=14))], None),
    "other authors": ([[title(), Text("Dee Quist and Eli Roth", 11), BODY]], None),
    "comment on it": ([front(title("Should we rub the feet of those who fall?"), title(size=11))], None),
    "running head": ([[Text(TITLE, 8), BODY, title(OTHER), Text("Dee Quist", 11), BODY]], 7),
    "next article": ([[title("A letter about something else entirely"), BODY], front()], None),
    "page of letters": ([[title("A letter about something else entirely"), BODY, *front()]], None),
    "table of contents": (
        [[title("Contents"), title(OTHER, 11), "Dee Quist", title(size=11), BYLINE, BODY]],
        None,
    ),
}


@pytest.fixture(scope="module")
def parsed(tmp_path_factory):
    path = tmp_path_factory.mktemp("pdfs") / "made-up.pdf"
    with Inspector() as inspector:

        def parse(*pages):
            path.write_bytes(made_up.pdf(*pages))
            return inspector.inspect(path)

        yield parse


def attached(contents, *candidates, linked=None):
    match = Matcher(candidates).match(contents, linked)
    return match.keys[0] if match.is_certain else None


@pytest.mark.parametrize("layout", ARTICLES)
def test_an_article_goes_to_its_own_citation_or_to_none(parsed, layout):
    contents = parsed(*ARTICLES[layout])
    assert attached(contents, OWN, *TWINS) == 1
    assert attached(contents, *TWINS) is None


@pytest.mark.parametrize("layout", NOT_THE_ARTICLE)
def test_what_only_repeats_the_title_is_not_taken_for_the_article(parsed, layout):
    pages, twin = NOT_THE_ARTICLE[layout]
    contents = parsed(*pages)
    assert attached(contents, OWN) is None
    assert attached(contents, OWN, *TWINS) == twin
    assert attached(contents, OWN._replace(doi=DOI)) is None


def test_only_a_doi_or_a_link_chooses_between_equal_titles(parsed):
    abstract, article = OWN._replace(key=9), OWN._replace(doi=DOI)
    assert attached(parsed(front()), article, abstract) is None
    assert attached(parsed(front()), article, abstract, linked=9) == 9
    with_doi = parsed(front(before=[Text("https://doi.org/10.5555/falls.\n2019.12", 8)]))
    assert attached(with_doi, article, abstract) == 1
    assert attached(with_doi, article, abstract, linked=9) is None


@pytest.mark.parametrize(
    "differs", [{"doi": DOI + ".pub2"}, {"doi": DOI[:-1]}, {"year": 2012}, {"volume": "40", "pages": "S77"}]
)
def test_another_publication_with_the_same_title_is_a_suggestion(parsed, differs):
    contents = parsed(front(before=[Text(f"Falls 2019; 12: 101-109. doi:{DOI}", 8)]))
    assert attached(contents, OWN._replace(year=2019, volume="12", pages="101-9")) == 1
    match = Matcher([OWN._replace(**differs)]).match(contents)
    assert (match.keys, match.is_certain) == ([1], False)


def test_a_large_masthead_is_passed_over_if_the_citation_names_it_or_has_the_only_doi(parsed):
    def under_masthead(*after):
        return parsed(
            front(title(space_before=90), before=[title("Medicine and Science in Gait", 22)], after=after)
        )

    assert attached(under_masthead(), OWN._replace(journal="Med Sci Gait")) == 1
    assert attached(under_masthead(), OWN._replace(journal="Med Sci Sports")) is None
    assert attached(under_masthead(f"doi:{DOI}"), OWN._replace(doi=DOI)) == 1
    assert attached(under_masthead(f"doi:{DOI}", f"doi:{OTHER_DOI}"), OWN._replace(doi=DOI)) is None


@pytest.mark.parametrize(
    "layout", ["comment on it", "page of letters", "first of two letters", "table of contents"]
)
def test_its_doi_on_the_page_does_not_make_it_the_article(parsed, layout):
    [page], _ = NOT_THE_ARTICLE[layout]
    assert attached(parsed([*page, f"doi:{DOI}"]), OWN._replace(doi=DOI)) is None


def test_a_link_is_followed_unless_the_pdf_is_another_article(parsed):
    assert attached(parsed([], []), OWN, linked=1) == 1
    assert attached(parsed(front(title(OTHER))), OWN, linked=1) is None
    match = Matcher([OWN, *TWINS]).match(parsed(front()), linked=7)
    assert (match.keys[:2], match.is_certain) == ([1, 7], False)


def test_the_command_answers_for_every_file(tmp_path, capsys):
    files = {"a.pdf": made_up.article(TITLE), "b.pdf": made_up.article(TITLE + " too"), "c.pdf": b"<html>"}
    for name, content in {**files, "list.csv": f"id,title\nx1,{TITLE}\n".encode()}.items():
        (tmp_path / name).write_bytes(content)
    call_command("match_pdfs", tmp_path / "list.csv", *(tmp_path / name for name in [*files, "gone.pdf"]))
    printed = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [(row["source_id"], row["certain"]) for row in printed] == [
        ("x1", True),
        ("x1", False),
        (None, False),
        (None, False),
    ]
    assert "web page" in printed[2]["reason"]
