import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial

from screening.formats import Record
from screening.formats.limits import MAX_CITATIONS

from .connection import NCBI_URL, Connection, Pace, alone
from .errors import BadQueryError, UnavailableError
from .replies import Hits, parse_records, parse_search

SEARCH_CAP = 9_999  # ESearch lists no more of PubMed's results, however they are paged.
FETCH_BATCH = 200
DOI_BATCH = 50
_EARLIEST, _LATEST = date(1700, 1, 1), date(3000, 1, 1)
_PMID = re.compile(r"[1-9][0-9]{0,8}")
_DOI = re.compile(r'10\.\d+/[^\s"]+')

Progress = Callable[[int, int], object]  # Called with how many are done, and of how many.


def _unwatched(done: int, total: int) -> None:
    pass


def distinct(pmids: Iterable[str]) -> list[str]:
    """Each once, as PubMed writes it."""
    return list(dict.fromkeys(pmid.strip().lstrip("0") or pmid for pmid in pmids))


@dataclass(frozen=True)
class Search:
    pmids: list[str]  # Every match.
    translation: str  # The query as PubMed understood it.
    warnings: list[str]  # For users: the parts of the query that PubMed dropped or changed.


class Fetch:
    """Records in the order asked for, to iterate once. `not_found` is complete when that ends."""

    def __init__(self, connection: Connection, pmids: Iterable[str], progress: Progress) -> None:
        self.not_found: list[str] = []
        self._connection = connection
        self._pmids = distinct(pmids)
        self._progress = progress

    def __iter__(self) -> Iterator[Record]:
        for start in range(0, len(self._pmids), FETCH_BATCH):
            batch = self._pmids[start : start + FETCH_BATCH]
            found = self._download(batch)
            # A reply says nothing of the records that it lacks, so only a second absence is believed.
            found |= self._download([pmid for pmid in batch if pmid not in found])
            self.not_found += [pmid for pmid in batch if pmid not in found]
            yield from (found[pmid] for pmid in batch if pmid in found)
            self._progress(start + len(batch), len(self._pmids))

    def _download(self, pmids: list[str]) -> dict[str, Record]:
        ids = ",".join(filter(_PMID.fullmatch, pmids))
        records = self._connection.ask("efetch", {"id": ids, "retmode": "xml"}, parse_records) if ids else []
        return {record.pmid: record for record in records}


class PubMed:
    """Every method can raise a PubMedError. `email` tells NCBI whom to warn before it blocks an address."""

    def __init__(
        self,
        base_url: str = NCBI_URL,
        api_key: str = "",
        tool: str = "winnow",
        email: str = "",
        pace: Pace = alone,
    ) -> None:
        self._connection = Connection(base_url, api_key, tool, email, pace)

    def fetch(self, pmids: Iterable[str], progress: Progress = _unwatched) -> Fetch:
        return Fetch(self._connection, pmids, progress)

    def search(self, query: str, most: int = MAX_CITATIONS, progress: Progress = _unwatched) -> Search:
        """All the PMIDs that match, or an error: never some of them."""
        if not query.strip():
            raise BadQueryError("The query is empty.")
        hits = self._hits(query)
        if hits.count > most:
            raise BadQueryError(f"The query finds {hits.count:,} citations, over the limit of {most:,}.")
        pmids: dict[str, None] = {}
        for part in [hits.pmids] if hits.count <= SEARCH_CAP else self._by_date(query, _EARLIEST, _LATEST):
            pmids |= dict.fromkeys(part)
            progress(min(len(pmids), hits.count), hits.count)
        if len(pmids) < hits.count:
            raise UnavailableError(
                f"PubMed counted {hits.count:,} citations, but listed only {len(pmids):,}."
            )
        return Search(list(pmids), hits.translation, hits.warnings)

    def find_by_doi(self, dois: Iterable[str], progress: Progress = _unwatched) -> dict[str, Record]:
        """The record, with its PMID and abstract, for each DOI that names exactly one."""
        wanted = list(dict.fromkeys(filter(_DOI.fullmatch, dois)))
        found: dict[str, Record] = {}
        for start in range(0, len(wanted), DOI_BATCH):
            batch = wanted[start : start + DOI_BATCH]
            hits = self._hits(" OR ".join(f'"{doi}"[doi]' for doi in batch))
            # PubMed loosens a phrase that it cannot find, so only a record's own DOI is believed.
            by_doi = defaultdict(list)
            for record in self.fetch(hits.pmids):
                by_doi[record.doi.lower()].append(record)
            found |= {doi: by_doi[doi.lower()][0] for doi in batch if len(by_doi[doi.lower()]) == 1}
            progress(start + len(batch), len(wanted))
        return found

    def _by_date(self, query: str, first: date, last: date) -> Iterator[list[str]]:
        """Halve a range that is over the cap. A record has one Entrez date, unlike dates of publication."""
        if first == last:
            raise BadQueryError(
                f"The query finds more than {SEARCH_CAP:,} citations that entered PubMed on {first}, and "
                "PubMed lists no more than that. Split it into narrower queries."
            )
        middle = first + (last - first) // 2
        for start, end in ((first, middle), (middle + timedelta(days=1), last)):
            hits = self._hits(query, datetype="edat", mindate=f"{start:%Y/%m/%d}", maxdate=f"{end:%Y/%m/%d}")
            if hits.count <= SEARCH_CAP:
                yield hits.pmids
            else:
                yield from self._by_date(query, start, end)

    def _hits(self, query: str, **dates: str) -> Hits:
        parameters = {"term": query, "retmode": "json", "retmax": str(SEARCH_CAP), **dates}
        return self._connection.ask("esearch", parameters, partial(parse_search, most_listed=SEARCH_CAP))
