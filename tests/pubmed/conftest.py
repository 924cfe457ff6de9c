from tests.fake_pubmed import fake_pubmed

__all__ = ["fake_pubmed"]
