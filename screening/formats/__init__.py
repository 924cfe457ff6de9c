"""Bytes to citation records and back. Nothing here knows Django."""

from .details import DETAILS
from .encoding import ENCODINGS
from .errors import FormatError, UnclearTableError
from .reading import Reading, read
from .record import Problem, Record
from .tables.columns import FIELDS
from .terms import read_terms, write_terms
from .work.earlier_work import EarlierWork, FiledDecision, WorkColumn, extract_work
from .work.survey import Proposal, Survey
from .writers.delimited import write_csv
from .writers.exports import EXPORTS, Export
from .writers.screened import Assessed, Layout, ReportList, Screened
from .writers.xlsx import write_xlsx

__all__ = [
    "DETAILS",
    "ENCODINGS",
    "EXPORTS",
    "FIELDS",
    "Assessed",
    "EarlierWork",
    "Export",
    "FiledDecision",
    "FormatError",
    "Layout",
    "Problem",
    "Proposal",
    "Reading",
    "Record",
    "ReportList",
    "Screened",
    "Survey",
    "UnclearTableError",
    "WorkColumn",
    "extract_work",
    "read",
    "read_terms",
    "write_csv",
    "write_terms",
    "write_xlsx",
]
