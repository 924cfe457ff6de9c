"""The parts of the `simulate` command: reading a finished review, and reporting on its replay."""
