"""Dropping a folder of made-up PDFs on a real server, while a reviewer goes on deciding.

It gives the time from the first byte to the last attachment, and a decision's time before and meanwhile.
"""

import argparse
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from benchmarks.duplicates import made_up_search
from screening import formats
from screening.rules.chunks import chunks
from tests.install import Api, Install, wait_for
from tests.pdfs import made_up

MAX_SECONDS_A_PDF = 120 / 500
MAX_SLOWING = 2
FILES_A_REQUEST = 15  # as the page sends files of this size
PAGES = 10
PAUSE_SECONDS = 0.25  # between decisions
QUIET_SECONDS = 30


def write_pdfs(folder: Path, records: list[formats.Record], megabytes: float) -> list[Path]:
    """Full pages of small type. Every other one prints no DOI."""
    body = made_up.Text(" ".join([made_up.PROSE] * 24), 8)
    paths = [folder / f"download ({number}).pdf" for number in range(len(records))]
    for number, (path, record) in enumerate(zip(paths, records, strict=True)):
        doi = f"doi:{record.doi}" if number % 2 else ""
        head = made_up.Text(f"{record.journal} {record.year}; {record.volume}: {record.pages} {doi}", 7)
        front = [head, made_up.Text(record.title, 16, bold=True), made_up.Text(", ".join(record.authors), 10)]
        path.write_bytes(made_up.pdf([*front, body], *[[body]] * (PAGES - 1), padding=int(megabytes * 2**20)))
    return paths


def import_records(api: Any, project: str, records: list[formats.Record]) -> None:
    rows = ([getattr(record, name) for name in formats.FIELDS] for record in records)
    table = b"".join(formats.write_csv(formats.FIELDS, rows))
    import_id = api.call("POST", f"{project}imports/", files={"file": ("search.csv", table)})["id"]
    wait_for(
        "the import", lambda: api.call("GET", f"{project}imports/{import_id}/")["state"] == "done", 600, 1
    )


def drop(url: str, token: str, project: str, paths: list[Path]) -> tuple[float, dict[str, int]]:
    """In a process of its own, so that sending does not hold up the reviewer's clock."""
    api: Any = Api(url, token)
    began, drops = time.monotonic(), f"{project}full-texts/drops/"
    route = drops
    for part in chunks(paths, FILES_A_REQUEST):
        made = api.call("POST", route, files=[("file", (path.name, path.read_bytes())) for path in part])
        route = f"{drops}{made['id']}/files/"
    while (counts := api.call("GET", f"{drops}{made['id']}/")["counts"])["waiting"]:
        time.sleep(0.7)
    return time.monotonic() - began, counts


def decide_until(api: Any, project: str, is_over: Callable[[], bool]) -> list[float]:
    """The milliseconds that each decision took to be saved."""
    times, draws = [], random.Random(0)
    while not is_over():
        citation = api.call("POST", f"{project}next/")["id"]
        label = "relevant" if draws.random() < 0.1 else "irrelevant"
        began = time.perf_counter()
        api.call("PUT", f"{project}citations/{citation}/decision/", json={"label": label})
        times.append(1000 * (time.perf_counter() - began))
        time.sleep(PAUSE_SECONDS)
    return times


def after(seconds: float) -> Callable[[], bool]:
    ends = time.monotonic() + seconds
    return lambda: time.monotonic() > ends


def count_misplaced(api: Any, project: str, source_ids: dict[str, str]) -> int:
    attached = api.call("GET", f"{project}full-texts/dropped-pdfs/?state=attached&page_size=1000")["results"]
    return sum(
        api.call("GET", f"{project}citations/{row['citation']}/")["citation"]["source_id"]
        != source_ids[row["path"]]
        for row in attached
    )


def measure(count: int, citations: int, megabytes: float) -> bool:
    # Those with no DOI are its duplicates.
    records = [record for record in made_up_search(citations * 4 // 3) if record.doi and " " in record.title]
    for number, record in enumerate(records):
        record.source_id = str(number)
    with tempfile.TemporaryDirectory() as folder, Install.migrated(Path(folder, "data")) as install:
        paths = write_pdfs(Path(folder), records[:count], megabytes)
        install.serve()
        api = install.account("lead")
        made = api.call("POST", "projects/", json={"name": "Benchmark", "reviewers_per_citation": 1})
        project = f"projects/{made['id']}/"
        import_records(api, project, records[:count])
        api.call("POST", f"{project}bulk-changes/", json={"action": "decide", "label": "relevant"})
        import_records(api, project, records[count:])
        decide_until(api, project, after(QUIET_SECONDS))  # while the import's own background work ends
        before = decide_until(api, project, after(QUIET_SECONDS))
        with ProcessPoolExecutor(1, get_context("spawn")) as sender:
            token = api.headers["Authorization"].split()[1]
            sender.submit(time.sleep, 0).result()  # starts the process
            dropping = sender.submit(drop, install.url, token, project, paths)
            meanwhile = decide_until(api, project, dropping.done)
            seconds, counts = dropping.result()
        source_ids = {path.name: record.source_id for path, record in zip(paths, records, strict=False)}
        misplaced = count_misplaced(api, project, source_ids)
    print(f"{count} PDFs of {megabytes:g} MB among {len(records):,} citations: {seconds:.1f} s")
    print(f"  {counts['attached']} attached ({misplaced} wrongly), {counts['doubtful']} left to check")
    print(f"  {len(before)} decisions before, and {len(meanwhile)} meanwhile")
    ratios = []
    for name, place in {"median": 9, "95th percentile": 18}.items():
        quiet, busy = (statistics.quantiles(times, n=20)[place] for times in (before, meanwhile))
        ratios.append(busy / quiet)
        print(f"  A decision's {name}: {quiet:.1f} ms, then {busy:.1f} ms, or {ratios[-1]:.2f} times")
    is_whole = counts["attached"] == count and not misplaced
    return is_whole and seconds <= MAX_SECONDS_A_PDF * count and max(ratios) <= MAX_SLOWING


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pdfs", type=int, default=500)
    parser.add_argument("--citations", type=int, default=10_000)
    parser.add_argument("--megabytes", type=float, default=1)
    options = parser.parse_args()
    passed = measure(options.pdfs, options.citations, options.megabytes)
    sys.exit(None if passed else "It missed a bar: all attached, 500 in two minutes, at most twice as slow.")
