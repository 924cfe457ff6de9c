def cell_value(value: object) -> object:
    """A list fills one cell, parted by semicolons."""
    return "; ".join(map(str, value)) if isinstance(value, (list, tuple)) else value
