"""The libraries that are not built for every kind of computer. Each serves one option."""

from importlib.util import find_spec

OPTIONS = {"cvxopt": "The exact solver", "onnxruntime": "The semantic view"}


def why_missing(library: str) -> str:
    """Empty if it is installed. It is not loaded, so the web process can ask too."""
    if find_spec(library):
        return ""
    return (
        f"{OPTIONS[library]} needs {library}, which is not installed on this computer. "
        "The rest of Winnow works without it."
    )
