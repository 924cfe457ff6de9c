"""Finds the labelled terms in a page of a PDF, with the matcher that highlights abstracts."""

import re
from collections.abc import Sequence

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from learning.text.terms import Match, Term, find_terms
from screening.queries.ranking.terms import learning_terms
from screening.stages import FULL_TEXTS
from screening.views.screen.owner import OwnedView

MAX_PAGE_LENGTH = 50_000  # characters; a dense page has a fifth of that
LINE_END_HYPHEN = re.compile("[-\u2010\u00ad]\n")


class PageSerializer(serializers.Serializer):
    text = serializers.CharField(max_length=MAX_PAGE_LENGTH, trim_whitespace=False)


class PdfTerms(OwnedView):
    stage = FULL_TEXTS

    def post(self, request: Request) -> Response:
        found = find_in_lines(self.validated(PageSerializer)["text"], learning_terms(self.member.project))
        return Response({"terms": [[start, end, term.level] for start, end, term in found]})


def find_in_lines(text: str, terms: Sequence[Term]) -> list[Match]:
    """A hyphen at the end of a line may break one word or join two, so both readings count."""
    # The matcher passes over soft hyphens, and two keep every offset.
    joined = find_terms(LINE_END_HYPHEN.sub("\u00ad\u00ad", text), terms)
    taken = {place for start, end, _ in joined for place in range(start, end)}
    return joined + [
        each for each in find_terms(text, terms) if taken.isdisjoint(range(each.start, each.end))
    ]
