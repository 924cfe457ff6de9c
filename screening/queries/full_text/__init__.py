"""The second stage: which reports are sought, their PDFs, and the studies that they belong to."""
