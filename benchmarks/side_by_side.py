"""Winnow and ASReview LAB, one after the other, on the same citations: `python -m benchmarks.side_by_side`.

Each imports one CSV file and groups its duplicates. A relevant and an irrelevant decision follow at once,
and the first ranking is timed from them, so it includes any work that an import put off. The reviewer then
answers 100 citations as the review's authors did, and seven more, each timed until the ranking has learned
from it. ASReview is installed from PyPI the first time; nothing else leaves the machine.
"""

from pathlib import Path

from platformdirs import user_cache_path

from benchmarks.hosting import asreview, command, report, winnow
from benchmarks.hosting.citations import Search, write_search
from benchmarks.hosting.session import Session, Tool


def measure(tool: Tool, search: Search) -> dict[str, float]:
    timings = Session(tool, search).run()
    return {
        "Citations left after duplicates": tool.citations_kept(),
        "Import until screening can start (s)": timings.importing,
        "First ranking (s)": timings.first_ranking,
        "Decision to fresh ranking, median (s)": timings.fresh_ranking,
        **report.memory(tool.server),
    }


def main() -> None:
    parser = command.parser(__doc__)
    parser.add_argument("--size", type=command.size, default=50_000, help="citations (default: %(default)s)")
    parser.add_argument(
        "--asreview-folder",
        type=Path,
        default=user_cache_path("winnow") / f"asreview-{asreview.VERSION}",
        help="its virtual environment, kept for the next run (default: %(default)s)",
    )
    options = parser.parse_args()
    print(report.hardware())
    print(f"ASReview LAB {asreview.VERSION} and Winnow on {options.size:,} citations ({options.review})")
    with command.scratch() as folder:
        search = write_search(options.review, options.size, folder)
        program = asreview.install(options.asreview_folder.expanduser().resolve(), folder)
        report.announce("ASReview")
        with asreview.serve(program, folder) as peer:
            theirs = measure(peer, search)
        report.announce("Winnow")
        with winnow.serve(folder) as product:
            ours = measure(product, search)
    report.compare(("ASReview", "Winnow"), theirs, ours)


if __name__ == "__main__":
    main()
