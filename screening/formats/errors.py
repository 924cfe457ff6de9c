class FormatError(Exception):
    """A file cannot be read. The message is for users, and names the cause."""


class LimitError(FormatError):
    """A file passes one of the limits."""

    def __init__(self, what: str, limit: int, unit: str) -> None:
        super().__init__(f"{what} the limit of {limit:,} {unit}.")


class UnclearTableError(FormatError):
    """A table needs a column mapping. `rows` are its first rows, and `mapping` is what was recognised."""

    def __init__(
        self, cause: str, columns: list[str], rows: list[list[str]], mapping: dict[str, str]
    ) -> None:
        self._listed = ", ".join(columns[:40])[:1000]
        self._advice = f"Choose the column for each field from: {self._listed}."
        super().__init__(f"{cause} {self._advice}")
        self.columns = columns
        self.rows = rows
        self.mapping = mapping

    def without_choice(self) -> str:
        """The message for a user who has no way to give a mapping."""
        return (
            f"{str(self).removesuffix(self._advice)}In the file's header, name the column of titles “title” "
            f"and the column of abstracts “abstract”. Its columns are now: {self._listed}."
        )
