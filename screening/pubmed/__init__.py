"""A client for PubMed, through NCBI's E-utilities. Nothing here knows Django."""

from .client import FETCH_BATCH, Fetch, Progress, PubMed, Search, distinct
from .connection import NCBI_URL
from .errors import BadQueryError, PubMedError, RefusedError, UnavailableError

__all__ = [
    "FETCH_BATCH",
    "NCBI_URL",
    "BadQueryError",
    "Fetch",
    "Progress",
    "PubMed",
    "PubMedError",
    "RefusedError",
    "Search",
    "UnavailableError",
    "distinct",
]
