"""What the databases call each field in their tables."""

import re
from collections.abc import Sequence

# Best first.
_NAMES = {
    "source_id": "source_id|id|record_id|key|covidence #|eid|ut|ut (unique wos id)|reference id|refid"
    "|record number|rec-number|central id|cochrane review id|lens id|publication id|nct number|trialid"
    "|itemid|embase accession id|accession number|an|ui|storeid|pui|external_id|entrezuid",
    "title": "title|article title|document title|item title|primary title|title primary|paper title"
    "|study title|display_name|public title|brief title|official title|title of article|titles|ti|t1"
    "|titel|titre|título|titulo|titolo|название|标题|题名|title-题名",
    "abstract": "abstract|abstract note|abstracts|abstract text|notes_abstract|ab|n2|brief summary|summary"
    "|résumé|resumen|resumo|zusammenfassung|аннотация|摘要|summary-摘要",
    "authors": "authors|author|author names|authors, primary|author full names|first_authors|creators"
    "|contributors|authorships.author.display_name|au|af|a1|autoren|auteurs|autores|autor|авторы|作者"
    "|author-作者",
    "year": "year|publication year|published year|pub year|year published|year of publication|py|yr|y1|jahr"
    "|année|año|ano|год|年份|year-年|publication date|date published|date of publication|pub date"
    "|early access date|ea|date",
    "journal": "journal|journal title|journal name|source title|publication title|journal/book"
    "|source title/anthology title"
    "|periodical full|secondary title|pubtitle|periodical|primary_location.source.display_name"
    "|proceedings title|booktitle|venue|jn|jf|jo|t2|zeitschrift|revue|revista|журнал|期刊|source-文献来源"
    "|publication|source|so",
    "volume": "volume|journal volume|biblio.volume|vol|vl|vo",
    "issue": "issue|journal issue|issue number|issue no|biblio.issue|ip|is",
    "pages": "pages|pagination|page range|page_info",
    "doi": "doi|item doi|article doi|digital object identifier|doi number|di|do|doi link|doi url",
    "pmid": "pmid|pubmed id|medline pmid|pubmed|ids.pmid|pmids|pm",
    "keywords": "keywords|keyword|key words|author keywords|index keywords|keywords plus|mesh|mesh terms"
    "|mesh headings|ieee terms|emtree drug index terms (major focus)|emtree drug index terms"
    "|emtree medical index terms (major focus)|emtree medical index terms|manual tags|automatic tags"
    "|subjects|subject terms|de|kw|mh|schlagwörter|mots-clés|palabras clave|关键词|keyword-关键词",
    # These are no fields themselves, but help to fill one.
    "first_page": "start page|page start|first page|beginning page|biblio.first_page|bp|sp",
    "last_page": "end page|page end|last page|ending page|other pages|biblio.last_page|ep",
    "accession": "accession number|an|ui|external_id|entrezuid",
    "database": "database provider|name of database|database|longdbname|db|source",
    "link": "url|link|article url|ur",
    "extra": "extra",
    "reference": "shortdetails",
}
# A record takes these from the first column that it has filled, but keywords from all.
_FROM_SEVERAL = {"year", "journal", "doi", "keywords", "database"}
# These count only when a table has no better column for the field.
_VAGUE = {"source", "so", "publication", "date"}
FIELDS = tuple(_NAMES)[: tuple(_NAMES).index("first_page")]
HINTS = tuple(_NAMES)[len(FIELDS) :]


def simplified(column: str) -> str:
    """A name without the case, spacing and punctuation in which files differ."""
    return re.sub(r"[\W_]", "", column).casefold()


def _meanings() -> dict[str, list[tuple[str, int]]]:
    meanings: dict[str, list[tuple[str, int]]] = {}
    for field, names in _NAMES.items():
        for rank, name in enumerate(names.split("|")):
            meanings.setdefault(simplified(name), []).append((field, rank))
    return meanings


_MEANINGS = _meanings()
_IN_WEB_OF_SCIENCE = _MEANINGS | {"id": [("keywords", 100)]}
_IN_OVID = _MEANINGS | {"is": [], "id": [("keywords", 100)], "pg": [("pages", 100)], "sp": [], "ep": []}
_IN_OLDER_PUBMED = _MEANINGS | {"description": [("authors", 0)], "details": [("reference", -1)]}


def recognised(header: Sequence[str]) -> dict[str, list[int]]:
    """For each field, the positions of the columns that can fill it, best first."""
    names = [simplified(cell) if len(cell) < 100 else "" for cell in header]
    meanings = _MEANINGS
    if "ti" in names and "ut" in names:
        meanings = _IN_WEB_OF_SCIENCE
    elif "ti" in names and ("orn" in names or "vn" in names):
        meanings = _IN_OVID
    elif "entrezuid" in names:
        meanings = _IN_OLDER_PUBMED
    found: dict[str, list[int]] = {}
    for (field, _), position in sorted(
        (m, p) for p, name in enumerate(names) for m in meanings.get(name, ())
    ):
        if field not in found or (field in _FROM_SEVERAL and names[position] not in _VAGUE):
            found.setdefault(field, []).append(position)
    return found
