import sys

import pytest

from screening.pdfs import Inspector, Problem, inspecting, limits
from tests.pdfs import made_up


@pytest.fixture
def saved(tmp_path):
    def save(content, name="a.pdf"):
        (tmp_path / name).write_bytes(content)
        return tmp_path / name

    return save


def test_each_bad_file_is_named_and_the_next_is_read(saved):
    whole = made_up.article("Walking after stroke", pages=5)
    files = {
        b"": Problem.EMPTY,
        made_up.web_page(): Problem.WEB_PAGE,
        b"PK\x03\x04 a Word file": Problem.NOT_PDF,
        made_up.damaged(): Problem.DAMAGED,
        whole[:-30]: Problem.DAMAGED,
        made_up.locked(): Problem.LOCKED,
        made_up.scanned(): Problem.SCANNED,
        made_up.pdf(*[["Downloaded from the library of a university on 3 May"]] * 3): Problem.SCANNED,
        made_up.scanned(limits.MAX_PAGES + 1): Problem.TOO_MANY_PAGES,
        b"\n" + whole + b"\0" * 3000: None,
    }
    with Inspector() as inspector:
        assert [inspector.inspect(saved(content)).problem for content in files] == list(files.values())
        contents = inspector.inspect(saved(whole, "Müller 2019 – copy.pdf"))
    assert contents.pages == 5
    title = contents.first_pages[0][1]
    assert (title.text, title.size, title.bold) == ("Walking after stroke", 18, True)


FAULTY_PARSER = """
import os, time
from screening.pdfs import parser
def parse(path, first_pages):
    if path.stem == "crashes":
        os._exit(11)
    while path.stem == "spins":
        pass
    if path.stem != "good":
        kept = b"x" * (300_000_000 if path.stem == "swells" else 1)
        time.sleep(600)
    return parser.Contents(os.getpid())
parser.parse = parse
parser.main()
"""


def test_a_file_that_stops_the_parser_costs_only_itself(saved, monkeypatch):
    monkeypatch.setattr(inspecting, "PARSER", [sys.executable, "-c", FAULTY_PARSER])
    monkeypatch.setattr(limits, "MAX_PARSING_BYTES", 100 * limits.MEGABYTE)
    with Inspector() as inspector:

        def inspect(name):
            return inspector.inspect(saved(made_up.scanned(), f"{name}.pdf"))

        assert inspect("crashes").problem == Problem.DAMAGED
        assert inspect("swells").problem == Problem.TOO_MUCH_MEMORY
        child = inspect("good").pages
        assert child and inspect("good").pages == child
        monkeypatch.setattr(limits, "MAX_PARSING_CPU_SECONDS", 0.1)
        assert inspect("spins").problem == Problem.TOO_SLOW
        monkeypatch.setattr(limits, "MAX_PARSING_SECONDS", 0.1)
        assert inspect("hangs").problem == Problem.TOO_SLOW
