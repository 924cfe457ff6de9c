"""The two databases, tuned so that a decision never waits long."""

# Set by a worker's process. Its commits do not wait for the disk: a power cut may take the last of them, but
# with them the note that the job is done. A request's commit always waits, and so saves all before it.
in_worker = False
