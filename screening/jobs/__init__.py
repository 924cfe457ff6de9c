"""Background work, one module for each kind of job. Only workers import these.

A module has `run(lease)`, which may be cut off at any point and run again. One that should not be
retried for ever also has `give_up(job)`.
"""
