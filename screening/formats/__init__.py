"""Bytes to citation records and back. Nothing here knows Django."""

from .columns import FIELDS
from .earlier_work import EarlierWork, Proposal, WorkColumn, extract_work, propose_work
from .errors import FormatError, UnclearTableError
from .exports import EXPORTS, Export
from .reading import Reading, read
from .record import Problem, Record
from .screened import Layout, Screened
from .terms import read_terms, write_terms
from .writers.delimited import write_csv
from .writers.xlsx import write_xlsx

__all__ = [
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
