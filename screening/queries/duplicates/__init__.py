"""Citations that were merged, and those that may need to be."""
