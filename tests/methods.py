"""Reading a methods text by the figures of its sentences."""

from screening.queries.finishing.methods import methods

SEARCHES, ABSTRACTS_SECTION, FULL_TEXTS_SECTION = (
    "Searches and duplicates",
    "Screening of titles and abstracts",
    "Assessment of full texts",
)


def said(lead, kind, heading=ABSTRACTS_SECTION):
    """The figures of each sentence of this kind, without its date."""
    return [
        {name: value for name, value in sentence.figures.items() if name != "day"}
        for section in methods(lead).sections
        for sentence in section.sentences
        if section.heading == heading and sentence.kind == kind
    ]
