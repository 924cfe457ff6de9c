import csv
import io

import pytest

from screening.formats import FormatError, UnclearTableError, write_xlsx

from ..samples import COLUMNS, CSV, ROWS, TITLES, fields, reading, records, titles

UNCLEAR = "Nr,Heading,Body\n1,Moss,It helped\n2,Lichen,It did not\n"
TABLES = {
    "clean": [COLUMNS, *ROWS],
    "upper case": [[name.upper() for name in COLUMNS], *ROWS],
    "padded header": [[f" {name.lower()} " for name in COLUMNS], *ROWS],
    "title rows": [["Search of 3 May, by title"], ["Query", "moss"], [], COLUMNS, *ROWS],
    "empty rows": [[], COLUMNS, [""] * 11, ROWS[0], [], ROWS[1], [" "] * 11],
    "repeated header": [COLUMNS, ROWS[0], COLUMNS, ROWS[1]],
    "empty columns": [["", *row, ""] for row in [COLUMNS, *ROWS]],
    "reversed": [row[::-1] for row in [COLUMNS, *ROWS]],
    "short rows": [COLUMNS, ROWS[0], ROWS[1][:1]],
}


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("separator", [",", ";", "\t", "|", "xlsx"])
def test_a_table_saved_another_way_gives_the_same_citations(name, separator):
    if separator == "xlsx":
        data = b"".join(write_xlsx([], TABLES[name]))
    else:
        text = io.StringIO()
        csv.writer(text, delimiter=separator).writerows(TABLES[name])
        data = text.getvalue()
    found = reading(data)
    assert fields(found) == fields(records(CSV))
    assert found.problems == found.warnings == []


def test_an_unclear_table_is_refused_with_its_columns_and_rows():
    with pytest.raises(UnclearTableError, match="Nr, Heading, Body") as refusal:
        reading(UNCLEAR)
    assert refusal.value.columns == ["Nr", "Heading", "Body"]
    assert refusal.value.rows == [["1", "Moss", "It helped"], ["2", "Lichen", "It did not"]]


def test_a_table_whose_titles_are_all_blank_is_refused():
    with pytest.raises(UnclearTableError, match="“title” holds no titles") as refusal:
        reading("id,title,abstract,pmid\n1,,It helped,101\n")
    assert refusal.value.mapping["abstract"] == "abstract"


def test_a_table_of_ids_needs_no_titles():
    assert [record.pmid for record in records("id,pmid\na,101\nb,102\n")] == ["101", "102"]


def test_a_total_is_no_citation():
    found = reading("id,title,pmid\n1,Moss,101\nTotal,,101\n")
    assert (len(list(found)), [str(p) for p in found.problems]) == (1, ["Line 3: The row is a total."])


def test_a_preamble_that_says_title_is_no_header():
    with pytest.raises(UnclearTableError, match="A, B, C, D, E"):
        reading("Title,Our search\nA,B,C,D,E\n" + "1,Moss,Text,Bog,2019\n" * 3)


@pytest.mark.parametrize(
    "rows",
    [
        ["Nr,Heading,Found in", "1,Moss,Embase", "2,Fern,Embase", "3,Lichen,PubMed", "4,Bog,Embase"],
        ["Nr,Heading,Found in", "a,Moss,Embase", "b,Fern,PubMed", "c,Lichen,Embase", "d,Bog,Embase"],
        ["Nr,Heading,Left out at", "1,Moss,Title", "2,Fern,Abstract", "3,Lichen,Title", "4,Bog,Title"],
        [
            "Nr,Heading,Kind,Stage",
            "1,Moss,Book,Title",
            "2,Fern,Journal,Title",
            "3,Lichen,,",
            "4,Bog,Book,Title",
        ],
        [",Heading,Found in", "1,Moss,PubMed", "2,Fern,Embase", "3,Lichen,PubMed", "4,Bog,Embase"],
    ],
)
def test_a_citation_that_holds_a_columns_name_is_no_header(rows):
    with pytest.raises(UnclearTableError) as refusal:
        reading("\n".join(rows))
    assert refusal.value.columns[1:] == rows[0].split(",")[1:]
    assert titles("\n".join(rows), mapping={"title": "Heading"}) == ["Moss", "Fern", "Lichen", "Bog"]


def test_a_citation_that_holds_two_names_begins_no_table():
    assert titles("Title,Kind,Stage\nMoss,Book,\nFern,Journal,Title\nBog,Book,\n") == ["Moss", "Fern", "Bog"]


def test_the_number_of_columns_is_limited():
    with pytest.raises(FormatError, match="limit of 20,000 columns"):
        reading("title,abstract" + ",x" * 20_000 + "\nMoss,Text")


def test_a_mapping_reads_an_unclear_table():
    found = reading(UNCLEAR, mapping={"title": "Heading", "abstract": "Body"})
    assert found.mapping == {"title": "Heading", "abstract": "Body"}
    first, _ = found
    assert (first.title, first.abstract, first.original) == ("Moss", "It helped", {"Nr": "1"})


def test_a_mapping_corrects_or_blanks_single_fields():
    first, _ = records(CSV, mapping={"journal": "Pages", "abstract": "", "pages": ""})
    assert (first.title, first.journal, first.abstract, first.pages) == (TITLES[0], "11-19", "", "")
    assert first.original["Journal"] == "Bog Medicine"


@pytest.mark.parametrize(
    ("mapping", "cause"), [({"title": "Name"}, "no column “Name”"), ({"x": "DOI"}, "no field")]
)
def test_a_wrong_mapping_is_refused(mapping, cause):
    with pytest.raises(FormatError, match=cause):
        reading(CSV, mapping=mapping)


def test_a_table_without_a_header_keeps_its_first_row():
    assert titles(UNCLEAR.partition("\n")[2], mapping={"title": "Column 2"}) == ["Moss", "Lichen"]
    assert titles("1,Moss,\n2,Fern,PubMed\n3,Bog,x\n", mapping={"title": "Column 2"}) == [
        "Moss",
        "Fern",
        "Bog",
    ]


def test_other_columns_stay_as_they_stood_and_are_never_decisions():
    (record,) = records("id,title,included,included,year\n7,Moss,1,,May 2019\n")
    assert (record.source_id, record.year) == ("7", 2019)
    assert record.original == {"included": "1", "included (4)": "", "year": "May 2019"}


def test_rows_that_say_nothing_are_named_or_kept():
    table = "id,title,label\n1,Moss,1\n2,,0\n"
    found = reading(table)
    assert (len(list(found)), [problem.line for problem in found.problems]) == (1, [3])
    assert [record.original["label"] for record in records(table, keep_empty=True)] == ["1", "0"]


def test_quotation_marks_in_an_unquoted_table_are_text():
    assert titles('title\tyear\n"Moss" works\t2019\n"Open\t2020\nLast\t2021\n') == [
        '"Moss" works',
        '"Open',
        "Last",
    ]


def test_an_unclosed_quotation_mark_swallows_no_other_row():
    found = reading('title,abstract\n"Moss,one, two\nLichen,three\n"Fern","four"\n')
    assert [record.title for record in found] == ["Lichen", "Fern"]
    assert [problem.line for problem in found.problems] == [2]


def test_two_stray_quotation_marks_merge_no_tabbed_rows():
    found = reading('title\tabstract\tyear\n"Open\ta\t2020\nMid\tb\t2020\nSay 5"\tc\t2021')
    assert [(r.line, r.title, r.abstract) for r in found] == [
        (2, '"Open', "a"),
        (3, "Mid", "b"),
        (4, 'Say 5"', "c"),
    ]
    assert found.problems == found.warnings == []


@pytest.mark.parametrize(
    "table",
    [
        'title,abstract,year\n"Open,a,2020\nMid,b,2020\nSay 5",c,2021',
        'title\tabstract\tyear\n"Open\ta\t2020\nMid\tb\nSay 5"\tc\t2021',
    ],
)
def test_rows_that_quotation_marks_may_have_merged_are_named(table):
    found = reading(table)
    assert len(list(found)) == 1
    (warning,) = found.warnings
    assert warning.startswith("Line 2: A quoted cell runs over lines that look like rows")


@pytest.mark.parametrize(
    ("table", "abstract"),
    [
        ('title,abstract,year\nMoss,"{}",2020', "Aims, briefly.\nMoss, fern, bog.\nIt helped, a bit."),
        ('title,abstract\nMoss,"{}"', "Aims.\nOf 1,200 knees."),
        ('title\tabstract\tyear\nMoss\t"{}"\t2020', "Aims.\n\nIt\thelped."),
    ],
)
def test_a_quoted_abstract_of_several_lines_stays_whole(table, abstract):
    found = reading(table.format(abstract))
    assert [record.abstract.split() for record in found] == [abstract.split()]
    assert found.problems == found.warnings == []


def test_a_row_with_shifted_cells_is_kept_and_named():
    found = reading("title,abstract\nMoss, lichen,It helped\n")
    assert [record.original for record in found] == [{"Further cells": "It helped"}]
    assert found.warnings[0].startswith("Line 2: The row has more cells")


def test_a_pmid_that_a_spreadsheet_rounded_is_named():
    found = reading("title,abstract,pmid\nMoss,It helped,3.88E+07\n")
    assert [record.pmid for record in found] == [""]
    assert found.warnings == ["Line 2: The value under “pmid” is unreadable."]


def test_keywords_split_on_semicolons_but_abstrackrs_on_commas():
    (usual,) = records('id,title,keywords,authors\n1,Moss,"Knee, Left","Berg, A; Ito, K"\n')
    assert (usual.keywords, usual.authors) == (["Knee, Left"], ["Berg, A", "Ito, K"])
    (abstrackr,) = records("Keywords\tID\tTitle\tAuthors\nknee,moss\t1\tMoss\tBerg A, Ito K\n")
    assert (abstrackr.keywords, abstrackr.authors) == (["knee", "moss"], ["Berg A", "Ito K"])


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (
            "Document Title,Publication Title,Start Page,End Page\nMoss,Bog,1,9",
            {"journal": "Bog", "pages": "1-9"},
        ),
        ("Key,Title,Abstract Note,Extra\nK1,Moss,Text,PMID: 101", {"abstract": "Text", "pmid": "101"}),
        ("Title,Source title,Source\nMoss,,Scopus", {"journal": ""}),
        ("Title,Author Keywords,Index Keywords\nMoss,a; b,b; c", {"keywords": ["a", "b", "c"]}),
        ('Title,Author Names,Emtree Medical Index Terms\nMoss,Berg A.,"a, b"', {"keywords": ["a", "b"]}),
        ("TI\tID\tUT\nMoss\tbog\tWOS:1", {"source_id": "WOS:1", "keywords": ["bog"]}),
        ("ORN,DB,UI,TI,IS\n1,Ovid MEDLINE(R),101,Moss,0000-0000", {"pmid": "101", "issue": ""}),
        ("ORN,DB,UI,TI\n1,Embase,101,Moss", {"pmid": ""}),
        ("longDBName,an,title,publicationDate\nMEDLINE,101,Moss,20190403", {"pmid": "101", "year": 2019}),
        (
            "NCT Number,Study Title,Brief Summary\nNCT1,Moss,Text",
            {"source_id": "NCT1", "abstract": "Text"},
        ),
        ("display_name,ids.pmid\nMoss,https://pubmed.ncbi.nlm.nih.gov/101", {"pmid": "101"}),
        (
            "CENTRAL ID,Author(s),Title,PubMed ID\nCN-1,Berg A,Moss,PUBMED 101",
            {"authors": ["Berg A"], "pmid": "101"},
        ),
    ],
)
def test_each_databases_columns(table, expected):
    assert fields(records(table), ["title", *expected]) == [{"title": "Moss", **expected}]
