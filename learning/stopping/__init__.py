"""When screening can stop: a statistical test, and an estimate. Both need only numpy."""
