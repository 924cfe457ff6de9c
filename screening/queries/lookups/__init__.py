"""Asking PubMed and OpenAlex about records, and finding what the search missed."""
