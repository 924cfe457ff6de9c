import json
from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from django.conf import settings
from django.core.management import CommandError

from learning.evidence import Evidence
from learning.optional import why_missing
from learning.options import ConstraintForm, Options, Ordering, Solver
from learning.simulation.replay import replay
from learning.simulation.stops import stops
from learning.text.documents import Document
from learning.text.embedding_file import EmbeddingFile
from learning.text.embeddings import Embedder, EmbeddingsUnavailable, embed_all, stack
from learning.text.features import Features
from learning.text.terms import rows_with_terms
from screening.management.base import WinnowCommand
from screening.management.simulation import report, team
from screening.management.simulation.review import Review, read_review, read_term_list

_CHART_TYPES = (".svg", ".png", ".pdf")


class Command(WinnowCommand):
    help = "Replay a finished review through the live ranking, to see how much reading it would have saved."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add, defaults = parser.add_argument, Options()
        add("file", type=Path, help="citations with their decisions, in any format that Winnow imports")
        add("--label-column", required=True, metavar="NAME", help="the column of decisions: 1 or 0")
        add("--start", default="", metavar="ID,ID", help="citations to screen first")
        add("--seed", type=int, default=defaults.seed, metavar="N")
        add("--terms", type=Path, metavar="FILE", help="labelled terms: a term and its level on each line")
        add("--description", default="", metavar="TEXT", help="what the review is about")
        add("--semantic", action="store_true", help="add sentence embeddings; downloads a model once")
        add(
            "--ordering",
            action="append",
            choices=[ordering.value for ordering in Ordering],
            help=f"repeat it to compare several (default: {defaults.ordering})",
        )
        add("--form", choices=[form.value for form in ConstraintForm], default=defaults.form)
        add("--solver", choices=[solver.value for solver in Solver], default=defaults.solver)
        add("--chart", type=Path, metavar="FILE", help="save the recall curves as SVG, PNG or PDF")
        add("--json", action="store_true", help="print the order of screening and the stops as JSON")
        team.add_arguments(parser)

    def handle(self, *args: Any, **given: Any) -> None:
        options = Options(form=given["form"], solver=given["solver"], seed=given["seed"])
        orderings = given["ordering"] or [options.ordering]
        chart = given["chart"]
        if options.seed < 0:
            raise CommandError("--seed cannot be negative.")
        if options.solver == Solver.CVXOPT and (missing := why_missing("cvxopt")):
            raise CommandError(missing)
        if given["json"] and len(orderings) > 1:
            raise CommandError("--json prints one order: give one --ordering.")
        if chart and chart.suffix.lower() not in _CHART_TYPES:
            raise CommandError(f"--chart needs a name that ends in one of {', '.join(_CHART_TYPES)}.")
        team.check(given)

        review = read_review(given["file"], given["label_column"])
        for warning in review.warnings:
            self.stderr.write(warning)
        start = review.rows_of([part.strip() for part in given["start"].split(",") if part.strip()])
        evidence = self._evidence(review, given)
        features = Features(review.documents)
        if given["team"]:
            options = replace(options, ordering=orderings[0])
            self.stdout.write(team.compare(features, review.relevant, start, evidence, options, given))
            return
        replays = {
            ordering: replay(features, review.relevant, start, evidence, replace(options, ordering=ordering))
            for ordering in orderings
        }

        if given["json"]:
            only = replays[orderings[0]]
            self.stdout.write(
                json.dumps({"order": [review.ids[row] for row in only.order], "stops": stops(only)})
            )
        else:
            self.stdout.write(report.figures(replays, features, evidence, options))
            self.stdout.write(f"\n{report.stopping(replays)}")
            self.stdout.write(f"\n{report.text_chart(replays)}")
        if chart:
            report.save_chart(replays, chart)

    def _evidence(self, review: Review, given: dict[str, Any]) -> Evidence:
        terms = read_term_list(given["terms"]) if given["terms"] else []
        evidence = Evidence(
            labels=np.zeros(len(review.ids), dtype=np.int8),
            terms=dict(zip(terms, rows_with_terms(review.documents, terms), strict=True)),
            description=given["description"],
        )
        return self._with_embeddings(evidence, review) if given["semantic"] else evidence

    def _with_embeddings(self, evidence: Evidence, review: Review) -> Evidence:
        def show(done: int) -> None:
            if self.stderr.isatty():
                total = len(review.ids)
                self.stderr.write(f"Embedded {done:,} of {total:,}", str, "\n" if done == total else "\r")

        embedder = Embedder(settings.EMBEDDING_MODEL, settings.CACHE_DIR, threads=2)
        try:
            vectors = embed_all(embedder, review.documents, EmbeddingFile(settings.CACHE_DIR), show)
            text = evidence.description.strip()
            protocol = stack([embedder.embed(Document(text))])[0] if text else None
        except EmbeddingsUnavailable as error:
            raise CommandError(str(error)) from error
        return replace(evidence, embeddings=vectors, protocol_embedding=protocol)
