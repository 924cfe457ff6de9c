"""Progress on standard error, and results on standard output."""

import os
import platform
import re
import sys
from collections.abc import Mapping
from pathlib import Path

import psutil

from benchmarks.hosting.server import SAMPLE_SECONDS, Server


def announce(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def hardware() -> str:
    model = re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text())
    return (
        f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GB; Linux {platform.release()}, "
        f"Python {platform.python_version()}; load {os.getloadavg()[0]:.1f} at the start"
    )


def memory(server: Server) -> dict[str, float]:
    return {
        "Peak memory, PSS (MB)": server.peak_pss / 2**20,
        "Peak memory, RSS (MB)": server.peak_rss / 2**20,
    }


def compare(names: tuple[str, str], first: Mapping[str, float], second: Mapping[str, float]) -> None:
    print(f"\n{'':44}{names[0]:>12}{names[1]:>12}{' / '.join(reversed(names)):>22}")
    for measure, value in first.items():
        other = second[measure]
        print(f"{measure:44}{_figure(value):>12}{_figure(other):>12}{other / value:>22.2f}")
    print(
        f"\nMemory is the sum over all of a server's processes, sampled every {SAMPLE_SECONDS} s.\n"
        "PSS counts a page that they share once, and is the figure to quote; RSS counts it in each."
    )


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.2f}"
