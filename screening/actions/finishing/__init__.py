"""The recall target, exclusion by machine, and the report."""
