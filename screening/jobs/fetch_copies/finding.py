"""Finding the best open-access copy of one report, and making sure that it is that report."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from time import monotonic
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError

from screening import storage
from screening.actions.outside import Fetcher
from screening.models.citations import Citation
from screening.models.full_texts import FullTextFile
from screening.models.open_access import Outcome, web_address
from screening.models.projects import Project
from screening.outside import open_access
from screening.outside.client import Reply, host_of
from screening.outside.errors import RequestFailed, Throttled, Unavailable
from screening.outside.open_access import PUBLISHED, VERSIONS, Copy, Listing
from screening.pdfs import Contents, Inspector, Problem
from screening.pdfs.matching import Matcher
from screening.queries.full_text.matcher import matcher_of

MAX_COPIES_TRIED = 5
MAX_DOWNLOAD_BYTES = 100_000_000
# For all the requests about one report, during which no other background work is done.
MAX_LOOK_SECONDS = 30
MIN_REQUEST_SECONDS = 2  # which covers the pause between two requests to a site
MAX_WAIT_FOR_BETTER_SECONDS = 900  # with a lesser version to hand

_SENT_INSTEAD = {
    Problem.EMPTY: "an empty file",
    Problem.WEB_PAGE: "a web page in place of the PDF",
    Problem.NOT_PDF: "a file that is not a PDF",
    Problem.DAMAGED: "a damaged PDF",
    Problem.LOCKED: "a PDF that is locked with a password",
}


@dataclass
class Finding:
    """A copy that is ready to attach, or why there is none."""

    found: tuple[Copy, storage.Stored, Contents] | None = None
    outcome: Outcome = Outcome.NO_COPY
    causes: list[str] = field(default_factory=list)
    link: str = ""
    # For each failure that may pass: the best version that it could have given, and the wait asked for.
    passing: list[tuple[str, float]] = field(default_factory=list)

    def note(self, outcome: Outcome, cause: str, link: str = "") -> None:
        """A doubtful copy says more than a failure, and a failure more than no copy."""
        order = [Outcome.NO_COPY, Outcome.FAILED, Outcome.DOUBTFUL]
        if not self.link or order.index(outcome) > order.index(self.outcome):
            self.link = safe_link(link) or self.link
        self.outcome = max(self.outcome, outcome, key=order.index)
        if cause not in self.causes:
            self.causes.append(cause)

    def note_failure(self, error: RequestFailed, version: str, link: str = "") -> None:
        self.note(Outcome.FAILED, str(error), link)
        if isinstance(error, Unavailable):
            self.passing.append((version, error.seconds if isinstance(error, Throttled) else 0))

    def better_may_come(self, version: str) -> bool:
        return any(
            VERSIONS.index(other) < VERSIONS.index(version) and seconds <= MAX_WAIT_FOR_BETTER_SECONDS
            for other, seconds in self.passing
        )


def safe_link(url: str) -> str:
    """Empty unless a page may link to it."""
    with suppress(ValidationError):
        web_address(url)
        return url
    return ""


class Finder:
    def __init__(self, project: Project, inspector: Inspector, folder: Path) -> None:
        self.project, self.inspector, self.download = project, inspector, folder / "copy.pdf"
        self.fetcher = Fetcher([settings.OPENALEX_URL, settings.UNPAYWALL_URL, settings.PMC_URL])
        self._look_ends = 0.0

    @cached_property
    def matcher(self) -> Matcher:
        return matcher_of(self.project)

    def find(self, citation: Citation, last_try: bool) -> Finding:
        finding, self._look_ends = Finding(), monotonic() + MAX_LOOK_SECONDS
        listings = self._listings(citation, finding)
        copies = {copy.url: copy for listing in listings for copy in listing.copies}.values()
        best = sorted(copies, key=lambda copy: VERSIONS.index(copy.version))[:MAX_COPIES_TRIED]
        for copy in best:
            if finding.found or (finding.better_may_come(copy.version) and not last_try):
                break
            try:
                self._try(citation, copy, finding, is_last=copy is best[-1])
            except RequestFailed as error:
                finding.note_failure(error, copy.version, copy.url)
        if copies:
            return finding
        if pages := [page for listing in listings for page in listing.pages]:
            finding.note(Outcome.NO_COPY, "It is free to read, but no link to a PDF is listed.", pages[0])
        elif listings:
            finding.note(Outcome.NO_COPY, "No open-access copy is listed.")
        elif not finding.causes:
            finding.note(Outcome.NO_COPY, "Its DOI or PMID was not found. Check that it is right.")
        return finding

    def _listings(self, citation: Citation, finding: Finding) -> list[Listing]:
        """PMC's first, since publishers often turn programs away."""
        listings: list[Listing] = []

        def ask(service: Callable[..., Listing | None], *arguments: str) -> list[Listing]:
            try:
                return list(filter(None, [service(self._get, *arguments)]))
            except RequestFailed as error:
                finding.note_failure(error, PUBLISHED)
                return []

        doi, pmid = citation.doi, citation.pmid
        listings += ask(open_access.ask_openalex, settings.OPENALEX_URL, settings.OPENALEX_API_KEY, doi, pmid)
        if settings.UNPAYWALL_EMAIL and doi:
            listings += ask(open_access.ask_unpaywall, settings.UNPAYWALL_URL, settings.UNPAYWALL_EMAIL, doi)
        pmcid = next((listing.pmcid for listing in listings if listing.pmcid), "")
        return [*(ask(open_access.ask_pmc, settings.PMC_URL, pmcid) if pmcid else []), *listings]

    def _get(self, url: str, *, is_last: bool = False, **options: Any) -> Reply:
        """Given half of the time that is left, so that a slow site does not keep the next from its turn."""
        seconds = (self._look_ends - monotonic()) / (1 if is_last else 2)
        return self.fetcher.get(url, max_seconds=max(seconds, MIN_REQUEST_SECONDS), **options)

    def _try(self, citation: Citation, copy: Copy, finding: Finding, *, is_last: bool) -> None:
        reply = self._get(copy.url, is_last=is_last, max_bytes=MAX_DOWNLOAD_BYTES)
        self.download.write_bytes(reply.check())
        contents, host = self.inspector.inspect(self.download), host_of(copy.url)
        doubt = partial(finding.note, Outcome.DOUBTFUL, link=copy.url)
        if contents.problem == Problem.SCANNED:
            doubt(f"{host} has a scan, so Winnow cannot tell whether it is this report.")
        elif contents.problem:
            raise RequestFailed(f"{host} sent {_SENT_INSTEAD.get(contents.problem, 'an unreadable PDF')}.")
        elif not (match := self.matcher.match(contents)).is_certain or match.keys[0] != citation.pk:
            doubt(f"{host} has a PDF, but it may be another article, so it was not attached.")
        else:
            with self.download.open("rb") as file:
                stored = storage.put(citation.project_id, file)
            if FullTextFile.with_removed.filter(citation=citation, digest=stored.digest).exists():
                doubt(f"{host} has a PDF that someone here has already removed or discarded.")
            else:
                finding.found = copy, stored, contents
