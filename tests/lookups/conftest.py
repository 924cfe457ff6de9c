from tests.fake_openalex import openalex
from tests.fake_pubmed import fake_pubmed
from tests.fake_web import web

__all__ = ["fake_pubmed", "openalex", "web"]
