"""The same two made-up citations in every format."""

import gzip
import io
import re
import tarfile
import zipfile

from screening import formats

TITLES = ["Moss for sore knees in Tromsø", "Lichen tea and sleep"]
ABSTRACT = "We tried moss on 40% of knees. It helped."

MEDLINE = """PMID- 101
OWN - NLM
VI  - 7
IP  - 2
DP  - 2019 Feb
TI  - Moss for sore knees
      in Tromsø
PG  - 11-19
LID - S0000(19)1 [pii]
LID - 10.5555/moss.1 [doi]
AB  - We tried moss on 40% of knees.
      It helped.
FAU - Berg, Ada
AU  - Berg A
FAU - Ito, Ken
AU  - Ito K
JT  - Bog Medicine
MH  - Knee
OT  - moss

PMID- 102
OWN - NLM
TI  - Lichen tea and sleep
"""

PUBMED_XML = """<?xml version="1.0"?>
<!DOCTYPE PubmedArticleSet SYSTEM "pubmed.dtd">
<PubmedArticleSet>
<PubmedArticle><MedlineCitation><PMID>101</PMID><Article>
<Journal><JournalIssue><Volume>7</Volume><Issue>2</Issue><PubDate><Year>2019</Year></PubDate></JournalIssue>
<Title>Bog Medicine</Title></Journal>
<ArticleTitle><i>Moss</i> for sore knees in Troms&#xF8;</ArticleTitle>
<Pagination><MedlinePgn>11-19</MedlinePgn></Pagination>
<Abstract><AbstractText>We tried <b>moss</b> on 40% of knees. It helped.</AbstractText></Abstract>
<AuthorList><Author><LastName>Berg</LastName><ForeName>Ada</ForeName></Author>
<Author><LastName>Ito</LastName><ForeName>Ken</ForeName></Author></AuthorList></Article>
<MeshHeadingList><MeshHeading><DescriptorName>Knee</DescriptorName></MeshHeading></MeshHeadingList>
<KeywordList><Keyword>moss</Keyword></KeywordList></MedlineCitation>
<PubmedData><ArticleIdList><ArticleId IdType="doi">10.5555/moss.1</ArticleId></ArticleIdList></PubmedData>
</PubmedArticle>
<PubmedArticle><MedlineCitation><PMID>102</PMID><Article><ArticleTitle>Lichen tea and sleep</ArticleTitle>
</Article></MedlineCitation><PubmedData><ReferenceList><Reference><ArticleIdList>
<ArticleId IdType="doi">10.5555/cited</ArticleId></ArticleIdList></Reference></ReferenceList></PubmedData>
</PubmedArticle>
</PubmedArticleSet>
"""

PUBMED_TEXT = """1. Bog Medicine. 2019 Feb;7(2):11-19. doi: 10.5555/moss.1.

Moss for sore knees
in Tromsø

Berg A(1), Ito K(2).

Author information:
(1)Bog Institute.

Comment in
    Bog Medicine. 2019;7(3):20. doi: 10.5555/cited.

We tried moss on 40% of knees.
It helped.

Copyright © 2019 Bog Press.

DOI: 10.5555/moss.1
PMID: 101  [Indexed for MEDLINE]


2. Fen Letters. 2020;1:5.

Lichen tea and sleep

[No authors listed]

PMID: 102
"""

RIS = """TY  - JOUR
TI  - Moss for sore knees in Tromsø
AU  - Berg, Ada
AU  - Ito, Ken
AB  - We tried moss on 40% of knees. It helped.
T2  - Bog Medicine
PY  - 2019/02//
VL  - 7
IS  - 2
SP  - 11
EP  - 19
DO  - https://doi.org/10.5555/moss.1
AN  - 101
DP  - NLM
KW  - Knee
moss
ER  -

TY  - JOUR
T1  - Lichen tea and sleep
ER  -
"""

OVID_TAGGED = """<1. >
VN  - Ovid Technologies
DB  - Ovid MEDLINE(R)
UI  - 101
TI  - Moss for sore knees in Tromsø
SO  - Bog Medicine. 7(2):11-19, 2019 Feb.
AU  - Berg A
AU  - Ito K
MH  - Knee
KW  - moss
AB  - We tried moss on 40% of knees. It helped.
IS  - 0000-0000
DO  - https://dx.doi.org/10.5555/moss.1

<2. >
VN  - Ovid Technologies
DB  - Embase
UI  - 555
TI  - Lichen tea and sleep
"""

OVID_TEXT = """Database: Ovid MEDLINE(R)
Search Strategy:
1 moss.mp. (2)

<1>
Unique Identifier
  101
Title
  Moss for sore knees in Tromsø
Source
  Bog Medicine. 7(2):11-19, 2019 Feb.
Authors
  Berg A;  Ito K
MeSH Subject Headings
    Knee
    moss
Abstract
  We tried moss on 40% of knees. It helped.
Digital Object Identifier
  https://dx.doi.org/10.5555/moss.1

<2>
Title
  Lichen tea and sleep
"""

EMBASE_ROWS = """"TITLE","Moss for sore knees in Tromsø"
"AUTHOR NAMES","Berg A.","Ito K."
"SOURCE TITLE","Bog Medicine"
"PUBLICATION YEAR","2019"
"VOLUME","7"
"ISSUE","2"
"PAGES","11-19"
"ABSTRACT","We tried moss on 40% of knees. It helped."
"AUTHOR KEYWORDS","Knee","moss"
"MEDLINE PMID","101"
"DOI","10.5555/moss.1"

"TITLE","Lichen tea and sleep"
"""

WEB_OF_SCIENCE = """FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Berg, A
   Ito, K
TI Moss for sore knees
   in Tromsø
SO Bog Medicine
DE Knee
ID moss
AB We tried moss on 40% of knees.
   It helped.
CR Fen B, 2001, DOI 10.5555/cited
PY 2019
VL 7
IS 2
BP 11
EP 19
DI 10.5555/moss.1
PM 101
ER

PT J
TI Lichen tea and sleep
CR Fen B, 2001, DOI 10.5555/cited
ER

EF
"""

ENDNOTE_TAGGED = """%T Moss for sore knees in Tromsø
%0 Journal Article
%A Berg, Ada
%A Ito, Ken
%J Bog Medicine
%D 2019
%V 7
%N 2
%P 11-19
%R 10.5555/moss.1
%M 101
%W NLM
%K Knee
moss
%X We tried moss on 40% of knees. It helped.

%A Fen, Bo
%T Lichen tea and sleep
"""

ENDNOTE_XML = """<?xml version="1.0" encoding="UTF-8"?><xml><records><record><ref-type>17</ref-type>
<contributors><authors><author><style>Berg, Ada</style></author><author>Ito, Ken</author></authors>
<secondary-authors><author>Editor, An</author></secondary-authors></contributors>
<titles><title><style>Moss</style><style> for sore knees in Tromsø</style></title>
<secondary-title>Bog Medicine</secondary-title></titles><pages>11-19</pages><volume>7</volume>
<number>2</number><keywords><keyword>Knee</keyword><keyword>moss</keyword></keywords>
<dates><year>2019</year></dates><accession-num>101</accession-num>
<abstract>We tried moss on 40% of knees. It helped.</abstract>
<electronic-resource-num>10.5555/moss.1</electronic-resource-num>
<remote-database-provider>NLM</remote-database-provider></record>
<record><titles><title>Lichen tea and sleep</title></titles></record></records></xml>
"""

BIBTEX = r"""Exported on some day
@string{bog = "Bog Medicine"}
@ARTICLE{same,
  author = {Berg, Ada and Ito, Ken},
  title = {{Moss} for sore knees
           in Troms{\o}},
  journal = bog,
  year = 2019,
  volume = {7}, number = {2}, pages = {11--19},
  doi = {10.5555/moss.1},
  pmid = {101},
  keywords = {Knee, moss},
  abstract = {We tried \emph{moss} on 40% of knees. It helped.}
}@misc{same, title = "Lichen tea and sleep"}
"""

REFWORKS = """RT Journal Article
A1 Berg, Ada;Ito, Ken
T1 Moss for sore knees in Tromsø
JF Bog Medicine
YR 2019
VO 7
IS 2
SP 11
OP 19
K1 Knee;moss
AB We tried moss on 40% of knees. It helped.
DO 10.5555/moss.1
PMID 101

RT Journal Article
T1 Lichen tea and sleep
"""

COCHRANE_TEXT = """Record #1 of 2
ID: CN-1
AU: Berg A
AU: Ito K
TI: Moss for sore knees in Tromsø
SO: Bog Medicine
YR: 2019
VL: 7
NO: 2
PG: 11-19
XR: PUBMED 101
KY: Knee; moss
DOI: 10.5555/moss.1
AB: We tried moss on 40% of knees. It helped.

Record #2 of 2
ID: CN-2
TI: Lichen tea and sleep
"""

EBSCO_XML = """<records>
<rec resultID="1"><header shortDbName="ccm" longDbName="CINAHL Complete" uiTerm="900001"><controlInfo>
<bkinfo /><dissinfo /><jinfo><jtl>Bog Medicine</jtl></jinfo>
<pubinfo><dt year="2019" month="02" day="01">Feb2019</dt><vid>7</vid><iid>2</iid></pubinfo>
<artinfo><ui>900001</ui><ui type="pmid">NLM101</ui><ui type="doi">10.5555/moss.1</ui>
<ppf>11</ppf><ppct>9</ppct><tig><atl>Moss for sore knees in Tromsø</atl></tig>
<aug><au>Berg, Ada</au><au>Ito, Ken</au><affil>Bog University</affil></aug>
<sug><subj type="major">Knee</subj></sug><keyword>moss</keyword>
<ab>We tried moss on 40% of knees. It helped.</ab></artinfo></controlInfo></header></rec>
<rec resultID="2"><header shortDbName="ccm" uiTerm="900002"><controlInfo>
<artinfo><tig><atl>Lichen tea and sleep</atl></tig></artinfo></controlInfo></header></rec>
</records>
"""

CSL_JSON = """[
  {
    "id": "berg2019",
    "type": "article-journal",
    "title": "Moss for sore knees in Tromsø",
    "abstract": "We tried moss on 40% of knees. It helped.",
    "author": [{"family": "Berg", "given": "Ada"}, {"family": "Ito", "given": "Ken"}],
    "container-title": "Bog Medicine",
    "issued": {"date-parts": [["2019", 2]]},
    "volume": 7, "issue": "2", "page": "11–19",
    "DOI": "10.5555/moss.1",
    "note": "PMID: 101",
    "keyword": "Knee, moss"
  },
  {"id": "lichen", "type": "article-journal", "title": "Lichen tea and sleep"}
]
"""

NOTEEXPRESS = """{Reference Type}: Journal Article
{Title}: Moss for sore knees in Tromsø
{Author}: Berg, Ada;Ito, Ken;
{Journal}: Bog Medicine
{Year}: 2019
{Volume}: 7
{Issue}: 2
{Pages}: 11-19
{Keywords}: Knee;moss
{Abstract}: We tried moss on 40% of knees. It helped.
{DOI}: 10.5555/moss.1
{Accession Number}: 101
{Database Provider}: PubMed

{Reference Type}: Journal Article
{Title}: Lichen tea and sleep
"""

CNKI = """DataType: 1
Title-题名: Moss for sore knees in Tromsø
Author-作者: Berg, Ada;Ito, Ken;
Source-刊名: Bog Medicine
Year-年: 2019
Keyword-关键词: Knee;;moss
Summary-摘要: We tried moss on 40% of knees. It helped.
Roll-卷: 7
Period-期: 2
PageCount-页数: 9
Page-页码: 11-19
DOI-DOI: 10.5555/moss.1

DataType: 1
Title-题名: Lichen tea and sleep
"""

ICTRP_XML = """<?xml version='1.0' encoding='UTF-8' ?><Trials_downloaded_from_ICTRP>
<Trial><TrialID>NCT09900001
  </TrialID><Public_title>Moss for sore knees in Tromsø
  </Public_title><Scientific_title>Moss against rest. It helped.</Scientific_title>
<Primary_sponsor>Bog University</Primary_sponsor><Date_registration3>20190502</Date_registration3>
<Source_Register>ClinicalTrials.gov</Source_Register><web_address>https://example.org/1</web_address>
<Inclusion_Criteria>&lt;br&gt; Adults&lt;br&gt; with knees</Inclusion_Criteria>
<Condition>Knee pain</Condition>
<Secondary_ID>2019-990001-11;BOG-7</Secondary_ID></Trial>
<Trial><TrialID>ISRCTN99000002</TrialID><Scientific_title>Lichen tea and sleep</Scientific_title></Trial>
</Trials_downloaded_from_ICTRP>
"""

COLUMNS = [
    "Title",
    "Abstract",
    "Authors",
    "Journal",
    "Year",
    "Volume",
    "Issue",
    "Pages",
    "DOI",
    "PMID",
    "Keywords",
]
ROWS = [
    [
        TITLES[0],
        ABSTRACT,
        "Berg, Ada; Ito, Ken",
        "Bog Medicine",
        2019,
        7,
        2,
        "11-19",
        "10.5555/moss.1",
        101,
        "Knee; moss",
    ],
    [TITLES[1], *[""] * 10],
]
CSV = b"".join(formats.write_csv(COLUMNS, ROWS)).decode("utf-8-sig").replace("\r\n", "\n")

TEXTS = {
    "PubMed (MEDLINE)": MEDLINE,
    "PubMed XML": PUBMED_XML,
    "PubMed text": PUBMED_TEXT,
    "RIS": RIS,
    "Ovid (tagged)": OVID_TAGGED,
    "Ovid or Embase text": OVID_TEXT,
    "Embase CSV (fields by row)": EMBASE_ROWS,
    "Web of Science": WEB_OF_SCIENCE,
    "EndNote (tagged)": ENDNOTE_TAGGED,
    "EndNote XML": ENDNOTE_XML,
    "BibTeX": BIBTEX,
    "RefWorks (tagged)": REFWORKS,
    "Cochrane Library text": COCHRANE_TEXT,
    "EBSCO XML": EBSCO_XML,
    "CSL-JSON": CSL_JSON,
    "NoteExpress": NOTEEXPRESS,
    "CNKI (E-Study)": CNKI,
    "WHO ICTRP XML": ICTRP_XML,
    "CSV or TSV": CSV,
}


def reading(data, **options):
    return formats.read(io.BytesIO(data.encode() if isinstance(data, str) else data), "file.txt", **options)


def records(data, **options):
    return list(reading(data, **options))


def titles(data, **options):
    return [record.title for record in reading(data, **options)]


def fields(found, names=formats.FIELDS):
    return [{name: getattr(record, name) for name in names} for record in found]


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def tarred(members):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, text in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return buffer.getvalue()


def gzipped(text):
    return gzip.compress(text.encode(), mtime=0)


def undated(workbook):
    """The same bytes whenever it was written, so that damage to it falls in the same places."""
    with zipfile.ZipFile(io.BytesIO(workbook)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    about = re.sub(rb"\d{4}-\d\d-\d\dT[\d:]{8}", b"2020-01-01T00:00:00", members["docProps/core.xml"])
    return zipped(members | {"docProps/core.xml": about})


XLSX = undated(b"".join(formats.write_xlsx(COLUMNS, ROWS)))
FILES = {name: text.encode() for name, text in TEXTS.items()} | {"Excel workbook": XLSX}
