"""How Winnow's times and memory grow with a project: `python -m benchmarks.scale`.

At each size a new install goes through the session of `benchmarks.side_by_side`, then exports CSV. No ratio
should pass that of the citations, and that of a decision should be near 1. The padding brings no new words,
so a real search of the same size has a larger vocabulary.
"""

import csv
from pathlib import Path

from benchmarks.hosting import command, report, winnow
from benchmarks.hosting.citations import write_search
from benchmarks.hosting.session import Session, seconds
from screening.formats.limits import MAX_FILE_BYTES, MEGABYTE

MAX_UPLOAD_BYTES = MAX_FILE_BYTES - MEGABYTE  # leaves room for the form around the file


def rows_in(path: Path) -> int:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return sum(1 for _ in csv.DictReader(file))


def measure(review: str, size: int) -> dict[str, float]:
    report.announce(f"{size:,} citations")
    with command.scratch() as folder:
        search = write_search(review, size, folder, MAX_UPLOAD_BYTES)
        with winnow.serve(folder) as tool:
            timings = Session(tool, search).run()
            report.announce("  exporting")
            exporting = seconds(lambda: tool.export(folder / "export.csv"))
            kept = tool.citations_kept()
        if (exported := rows_in(folder / "export.csv")) < kept:
            raise RuntimeError(f"The export holds {exported:,} of {kept:,} citations.")
    return {
        "Citations": size,
        "Citations left after duplicates": kept,
        "Import until screening can start (s)": timings.importing,
        "First ranking (s)": timings.first_ranking,
        "Decision to fresh ranking, median (s)": timings.fresh_ranking,
        "CSV export (s)": exporting,
        "Decision and next citation, median (ms)": timings.next_citation * 1000,
        **report.memory(tool.server),
    }


def main() -> None:
    parser = command.parser(__doc__)
    parser.add_argument(
        "--sizes",
        type=command.size,
        nargs=2,
        default=[50_000, 500_000],
        metavar=("SMALL", "LARGE"),
        help="citations (default: 50000 500000)",
    )
    options = parser.parse_args()
    print(report.hardware())
    print(f"Winnow at two sizes ({options.review})")
    small, large = (measure(options.review, size) for size in options.sizes)
    report.compare(("Small", "Large"), small, large)


if __name__ == "__main__":
    main()
