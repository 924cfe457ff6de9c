from tests.pubmed_stand_in import pubmed_stand_in

__all__ = ["pubmed_stand_in"]
