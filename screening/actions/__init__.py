"""Writes, one transaction each. Pages, the API, commands and jobs all call these."""
