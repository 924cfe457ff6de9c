import threading
from multiprocessing.connection import Listener
from wsgiref.util import setup_testing_defaults

import pytest

from screening.web import handover, page_process


def application(name, parts=(b"one ", b"", b"two")):
    def answer(environ, start_response):
        start_response("200 OK", [("X-From", name), ("X-Query", environ.get("QUERY_STRING", ""))])
        for part in parts:
            if isinstance(part, Exception):
                raise part
            yield part

    return answer


def ask(address, path, method="GET"):
    environ, started = {"REQUEST_METHOD": method, "PATH_INFO": path, "QUERY_STRING": "q=1"}, []
    setup_testing_defaults(environ)
    body = b"".join(
        handover.Handover(application("web"), address)(environ, lambda *given: started.extend(given))
    )
    return started[0], dict(started[1]), body


@pytest.fixture
def pages():
    """Starts a page process's side of one request."""
    with Listener(authkey=handover.key()) as listener:

        def start(answer):
            threading.Thread(
                target=lambda: page_process.answer(answer, listener.accept()), daemon=True
            ).start()
            return listener.address

        yield start


@pytest.mark.parametrize("path", ["/projects/1/report/", "/api/v1/projects/1/export/"])
def test_pages_and_exports_are_made_by_the_page_process(pages, path):
    assert ask(pages(application("pages")), path) == (
        "200 OK",
        {"X-From": "pages", "X-Query": "q=1"},
        b"one two",
    )


@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("PUT", "/api/v1/projects/1/citations/1/decision/"),
        ("POST", "/api/v1/projects/1/next/"),
        ("GET", "/projects/1/screen/"),
        ("GET", "/healthz"),
        ("GET", "/static/js/site.js"),
    ],
)
def test_what_a_reviewer_waits_for_is_not(method, path):
    assert not handover.is_handed_over({"REQUEST_METHOD": method, "PATH_INFO": path})


def test_without_a_page_process_the_web_process_answers():
    assert ask(handover.new_address(), "/projects/1/report/")[1]["X-From"] == "web"


def test_an_export_that_breaks_off_is_never_taken_for_the_whole(pages):
    with pytest.raises(EOFError):
        ask(pages(application("pages", [b"half", RuntimeError()])), "/api/v1/projects/1/export/")


def test_a_page_process_that_fails_before_answering_gives_a_503(pages):
    status, headers, body = ask(pages(lambda *given: 1 / 0), "/projects/1/report/")
    assert (status[:3], headers["Retry-After"], b"has stopped" in body) == ("503", "5", True)


def test_past_the_limit_a_page_is_refused_at_once(monkeypatch):
    monkeypatch.setattr(handover, "MAX_HANDED_OVER", 0)
    assert ask(handover.new_address(), "/projects/1/report/")[0][:3] == "503"
