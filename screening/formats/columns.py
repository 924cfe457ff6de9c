"""What the databases call each field in their tables."""

import re
from collections.abc import Sequence

# Best first. A record takes the first of these that it has filled, but keywords from all.
_NAMES = {
    "source_id": "source_id|(source) id|id|record_id|key|covidence #|eid|ut|ut (unique wos id)|reference id"
    "|refid|record number|rec-number|central id|cochrane review id|lens id|publication id|nct number"
    "|trialid|itemid|embase accession id|accession number|an|ui|storeid|pui",
    "title": "title|article title|document title|item title|primary title|title primary|paper title"
    "|study title|display_name|public title|brief title|titles|ti|t1|titel|titre|título|titolo|标题|题名",
    "abstract": "abstract|abstract note|abstracts|abstract text|notes_abstract|ab|n2|brief summary|summary"
    "|résumé|resumen|resumo|zusammenfassung|摘要",
    "authors": "authors|author|author names|author(s)|authors, primary|author full names|first_authors"
    "|author/s|creators|au|af|a1|autoren|auteurs|autores|autor|作者",
    "year": "year|publication year|published year|pub year|year published|year of publication|py|yr|jahr"
    "|année|año|ano|年份|publication date|date published|date of publication|pub date|date",
    "journal": "journal|journal title|journal name|source title|publication title|journal/book"
    "|periodical full|secondary title|pubtitle|periodical|publication|proceedings title|booktitle|venue|jn"
    "|source|so|jf|jo|t2|zeitschrift|revue|revista|期刊",
    "volume": "volume|journal volume|vol|vl|vo",
    "issue": "issue|journal issue|issue number|is|ip",
    "pages": "pages|pagination|page range|page(s)",
    "doi": "doi|item doi|digital object identifier|doi link|doi url|di|do",
    "pmid": "pmid|pubmed id|medline pmid|pubmed|pmids|pm",
    "keywords": "keywords|keyword|key words|author keywords|index keywords|keywords plus|mesh|mesh terms"
    "|mesh headings|ieee terms|emtree drug index terms (major focus)|emtree drug index terms"
    "|emtree medical index terms (major focus)|emtree medical index terms|manual tags|automatic tags"
    "|subjects|subject terms|de|kw|mh|关键词",
    "first_page": "start page|page start|first page|beginning page|bp|sp",
    "last_page": "end page|page end|last page|ending page|other pages|ep",
}
FIELDS = tuple(name for name in _NAMES if not name.endswith("_page"))


def simplified(column: str) -> str:
    """A name without the case, spacing and punctuation in which files differ."""
    return re.sub(r"[\W_]", "", column).casefold()


_MEANINGS = {
    simplified(name): (field, rank)
    for field, names in _NAMES.items()
    for rank, name in enumerate(names.split("|"))
}


def recognised(header: Sequence[str]) -> dict[str, list[int]]:
    """For each field, the positions of the columns that can fill it, best first."""
    names = [simplified(cell) if len(cell) < 100 else "" for cell in header]
    meanings = _MEANINGS
    if {"ti", "ut"} <= set(names):
        # Web of Science's ID holds keywords.
        meanings = _MEANINGS | {"id": ("keywords", 100)}
    found: dict[str, list[int]] = {}
    for (field, _), position in sorted((meanings[n], p) for p, n in enumerate(names) if n in meanings):
        found.setdefault(field, []).append(position)
    return found
