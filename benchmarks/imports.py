"""Importing a made-up CSV through a real server, against only reading it. Sizes may be given as arguments."""

import io
import sys
import tempfile
import time
from typing import Any

import psutil

from benchmarks.duplicates import made_up_search
from screening import formats
from tests.install import Install


def search_as_csv(size: int) -> bytes:
    rows = ([getattr(record, name) for name in formats.FIELDS] for record in made_up_search(size))
    return b"".join(formats.write_csv(formats.FIELDS, rows))


def cpu_seconds(processes: list[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def timed_import(api: Any, project: int, data: bytes, processes: list[psutil.Process]) -> str:
    began, cpu, peak = time.monotonic(), cpu_seconds(processes), 0
    report = api.call("POST", f"projects/{project}/imports/", files={"file": ("search.csv", data)})
    while report["state"] != "done":
        assert not report["error"], report["error"]
        peak = max(peak, *(process.memory_info().rss for process in processes))
        time.sleep(0.25)
        report = api.call("GET", f"projects/{project}/imports/{report['id']}/")
    return (
        f"{time.monotonic() - began:.1f} s, {cpu_seconds(processes) - cpu:.1f} s of CPU, "
        f"largest process {peak / 2**20:.0f} MB; {report['added']:,} added, {report['merged']:,} merged"
    )


def measure(size: int) -> None:
    data = search_as_csv(size)
    began = time.process_time()
    count = sum(1 for _ in formats.read(io.BytesIO(data), "search.csv"))
    seconds = time.process_time() - began
    print(f"{count:,} records, {len(data) / 2**20:.0f} MB. Reading alone: {seconds:.1f} s of CPU")
    with tempfile.TemporaryDirectory() as folder, Install(folder) as install:
        server = psutil.Process(install.serve().pid)
        api = install.account("lead")
        project = api.call("POST", "projects/", json={"name": "Benchmark"})["id"]
        print(
            "  Until screenable:",
            timed_import(api, project, data, [server, *server.children(recursive=True)]),
        )


if __name__ == "__main__":
    for size in map(int, sys.argv[1:] or ["12500", "50000"]):
        measure(size)
