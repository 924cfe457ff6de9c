"""What only the second stage has: states, PDFs and studies. None of the product's code is used."""

from collections import defaultdict
from dataclasses import dataclass

from tests.stateful.reference import Reference

TO_ASSESS, NOT_RETRIEVED = "to_assess", "not_retrieved"
SET_ASIDE = ["awaiting_classification", "ongoing", NOT_RETRIEVED]  # in a merge, the first holds


@dataclass
class Pdf:
    citation: int
    chosen: int
    can_be_read: bool  # as the article
    removed: bool = False


class FullTexts(Reference):
    reasons_conflict = True

    def __init__(self, first):
        super().__init__()
        self.first, self.clock = first, first.clock
        self.citations, self.merged, self.undone = first.citations, first.merged, first.undone
        self.marks = defaultdict(lambda: (TO_ASSESS, 0))  # a citation's own state, and when it was set
        self.pdfs = {}  # by the file's id
        self.links = {}  # a citation's own study

    def sought(self):
        return [pk for pk in self.first.pool() if self.first.status(pk) == "relevant"]

    def pool(self):
        return [pk for pk in self.sought() if self.state(pk) == TO_ASSESS]

    def mark(self, citation, state):
        if state != self.state(citation):
            self.marks[citation] = state, next(self.clock)

    def state(self, citation):
        """A copy's mark counts for its primary, unless one with no mark has been assessed, or found."""
        marks, copies = self.marks, self.cluster(citation)[1:]
        heard = [pk for pk in copies if marks[citation][1] < max(self.merged[pk][1], marks[pk][1])]
        states = {pk: marks[pk][0] for pk in (citation, *heard)}
        unmarked = [pk for pk, state in states.items() if state == TO_ASSESS]
        if any(act.citation == pk for pk in unmarked for act in self.standing(pk).values()):
            return TO_ASSESS
        holding = set(states.values()) - ({NOT_RETRIEVED} if self._readable(unmarked) else set())
        return next((state for state in SET_ASIDE if state in holding), TO_ASSESS)

    def add_pdf(self, file, citation, can_be_read):
        self.pdfs[file] = Pdf(citation, next(self.clock), can_be_read)
        self._end_search(file)

    def remove_or_put_back(self, file):
        self.pdfs[file].removed ^= True
        self._end_search(file)

    def files(self, citation):
        return {file for file, pdf in self.pdfs.items() if pdf.citation in self.cluster(citation)}

    def article(self, citation):
        """The latest. One that a copy had before its merge is used only if there is no other."""

        def preference(file):
            pdf = self.pdfs[file]
            return pdf.citation == citation or pdf.chosen > self.merged[pdf.citation][1], pdf.chosen

        return max(self._readable(self.cluster(citation)), key=preference, default=None)

    def study(self, citation):
        """The citations in the pool that links join to this one, however indirectly."""
        found, grown = set(), {citation}
        while grown != found:
            found, studies = grown, self._studies(grown)
            grown = found | {pk for pk in self.first.pool() if studies & self._studies([pk])}
        return frozenset(found)

    def link(self, one, other, known):
        """`known` are the citations that have ever been sought, which alone can hold a link."""
        if self.study(one) != self.study(other):
            self._join(self.study(one) | self.study(other), known)

    def unlink(self, citation, known):
        if len(self.study(citation)) > 1:
            self._join(self.study(citation), known)
            for pk in self.cluster(citation):
                self.links.pop(pk, None)

    def _join(self, citations, known):
        joined, study = self._studies(citations), next(self.clock)
        self.links |= {pk: study for pk, old in self.links.items() if old in joined}
        self.links |= {pk: study for pk in citations if pk in known}

    def _studies(self, citations):
        return {self.links[pk] for each in citations for pk in self.cluster(each) if pk in self.links}

    def _readable(self, citations):
        kept = {file: pdf for file, pdf in self.pdfs.items() if pdf.can_be_read and not pdf.removed}
        return [file for file, pdf in kept.items() if pdf.citation in citations]

    def _end_search(self, file):
        """A report whose article came after it was given up is to be assessed again."""
        pdf = self.pdfs[file]
        late = [
            pk
            for pk in sorted({pdf.citation, self.primary(pdf.citation)})
            if (self.article(pk), self.state(pk)) == (file, NOT_RETRIEVED) and self.marks[pk][1] < pdf.chosen
        ]
        for pk in late:
            self.mark(pk, TO_ASSESS)
