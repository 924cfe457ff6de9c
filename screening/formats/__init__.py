"""Bytes to citation records and back. Nothing here knows Django."""

from .encoding import ENCODINGS
from .errors import FormatError, UnclearTableError
from .reading import Reading, read
from .record import Problem, Record
from .tables.columns import FIELDS
from .terms import read_terms, write_terms
from .work.earlier_work import EarlierWork, Proposal, WorkColumn, extract_work, propose_work
from .writers.delimited import write_csv
from .writers.exports import EXPORTS, Export
from .writers.screened import Layout, Screened
from .writers.xlsx import write_xlsx

__all__ = [
    "ENCODINGS",
    "EXPORTS",
    "FIELDS",
    "EarlierWork",
    "Export",
    "FormatError",
    "Layout",
    "Problem",
    "Proposal",
    "Reading",
    "Record",
    "Screened",
    "UnclearTableError",
    "WorkColumn",
    "extract_work",
    "propose_work",
    "read",
    "read_terms",
    "write_csv",
    "write_terms",
    "write_xlsx",
]
