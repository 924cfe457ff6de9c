"""Searches with known records, and the diagram as its reader sees it."""

import io
from itertools import islice

from screening.actions.importing.imports import start_import
from screening.formats import write_csv
from screening.models.searches import Search
from screening.queries.finishing.methods.blindness import blindness
from screening.queries.finishing.methods.review import Review
from screening.queries.finishing.report import report
from screening.rules import demo_search
from tests.support import run_jobs

FIRST_PMID = 1000


def search_file(start, end):
    """Part of the demo's search. PMIDs make each of its look-alike records a publication of its own."""
    rows = ([*row, FIRST_PMID + n] for n, row in islice(enumerate(demo_search.demo_rows()), start, end))
    return io.BytesIO(b"".join(write_csv([*demo_search.COLUMNS, "pmid"], rows)))


def searched(lead, start, end, source, **of_search):
    import_ = start_import(lead, search_file(start, end), f"{start}-{end}.csv")
    run_jobs()
    import_.refresh_from_db()
    Search.objects.filter(pk=import_.search_id).update(source=source, **of_search)
    return import_


def pool(lead, start, end):
    """The citations of these records, whichever search brought them."""
    pmids = [str(FIRST_PMID + n) for n in range(start, end)]
    return list(lead.project.citations.in_pool().filter(pmid__in=pmids).order_by("pmid"))


def numbers(lead):
    """By key, without the zeros. Each is first checked against its list."""
    found = report(lead).numbers
    for each in found:
        assert each.item.number == (each.box.number and abs(each.box.number)), each.item
        assert len(set(each.box.ids)) == each.listed, each.item
        assert each.note or each.item.number == each.listed, each.item
    return {each.item.key: each.item.number for each in found if each.item.number != 0}


def records_in(lead, key):
    """As their places in the demo's search."""
    rows = lead.project.citations.filter(pk__in=report(lead).number(key).box.ids)
    return sorted(int(pmid) - FIRST_PMID for pmid in rows.values_list("pmid", flat=True))


def cast_blind(lead):
    return blindness(Review(lead, report(lead)).abstracts)
