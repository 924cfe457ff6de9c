"""A client for PubMed, through NCBI's E-utilities. Nothing here knows Django."""

from .client import Fetch, Progress, PubMed, Search
from .connection import NCBI_URL
from .errors import BadQueryError, PubMedError, RefusedError, UnavailableError

__all__ = [
    "NCBI_URL",
    "BadQueryError",
    "Fetch",
    "Progress",
    "PubMed",
    "PubMedError",
    "RefusedError",
    "Search",
    "UnavailableError",
]
