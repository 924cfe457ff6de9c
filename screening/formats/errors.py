class FormatError(Exception):
    """A file cannot be read. The message is for users, and names the cause."""


class LimitError(FormatError):
    """A file passes one of the limits."""

    def __init__(self, what: str, limit: int, unit: str) -> None:
        super().__init__(f"{what} the limit of {limit:,} {unit}.")


class UnclearTableError(FormatError):
    """A table needs a column mapping. `rows` are its first rows, and `mapping` is what was recognised."""

    def __init__(
        self, message: str, columns: list[str], rows: list[list[str]], mapping: dict[str, str]
    ) -> None:
        super().__init__(message)
        self.columns = columns
        self.rows = rows
        self.mapping = mapping
