from screening import blobs
from screening.models.imports import Import, ImportState


def can_be_read_again(import_: Import) -> bool:
    """In another encoding. The file of a finished import is kept only if it may have been misread."""
    is_at_rest = import_.state in (ImportState.NEEDS_MAPPING, ImportState.DONE) and not import_.is_under_way
    return is_at_rest and bool(import_.encoding and blobs.version(import_.project_id, import_.file_blob))
