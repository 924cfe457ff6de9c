"""Bytes to citation records and back. Nothing here knows Django."""

from .columns import FIELDS
from .errors import FormatError, UnclearTableError
from .reading import Reading, read
from .record import Problem, Record
from .terms import read_terms, write_terms
from .writers.delimited import write_csv

__all__ = [
    "FIELDS",
    "FormatError",
    "Problem",
    "Reading",
    "Record",
    "UnclearTableError",
    "read",
    "read_terms",
    "write_csv",
    "write_terms",
]
