"""Where a review's own included studies and key papers came in the screening, and what a stop would lose."""
