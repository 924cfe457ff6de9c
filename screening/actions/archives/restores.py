"""Taking an archive in. screening.jobs.restore reads it."""

import gzip
import io
import json
import zlib
from typing import IO

from django.db import transaction

from screening.actions import jobs
from screening.actions.archives import uploads
from screening.errors import Refused
from screening.formats import limits
from screening.formats.source import too_large
from screening.models.accounts import User
from screening.models.jobs import JobKind, Queue
from screening.models.projects import Project
from screening.models.restores import Restore, RestoreState
from screening.queries.archives.writing import FORMAT, VERSION

RESTORE = JobKind("restore", Queue.IMPORTS)
TOO_NEW = "The archive was made by a newer Winnow. Upgrade this one, and restore it again."
CUT_SHORT = "The archive is cut short or damaged. Its download may have stopped early. Download it again."


def start_restore(user: User, file: IO[bytes], *, link_accounts: bool = False) -> Restore:
    """Always makes a new project. `link_accounts` trusts the file, so only an admin's command may set it."""
    if file.seek(0, io.SEEK_END) > limits.MAX_PROJECT_ARCHIVE_BYTES:
        raise Refused(str(too_large("The archive is", limits.MAX_PROJECT_ARCHIVE_BYTES)))
    _check_header(file)
    for failed in user.restores.filter(state=RestoreState.FAILED).select_related("project"):
        failed.project.delete()
    project = Project.objects.create(name="Archive")
    try:
        uploads.keep(project.pk, file)
        with transaction.atomic():
            jobs.request(RESTORE, project.pk)
            return Restore.objects.create(project=project, user=user, link_accounts=link_accounts)
    except Exception:
        uploads.discard(project.pk)
        project.delete()
        raise


def _check_header(file: IO[bytes]) -> None:
    file.seek(0)
    try:
        header = json.loads(gzip.GzipFile(fileobj=file, mode="rb").readline(500))
    except EOFError:
        raise Refused(CUT_SHORT) from None
    except (OSError, zlib.error, ValueError):
        header = None
    if (
        not isinstance(header, dict)
        or header.get("format") != FORMAT
        or type(header.get("version")) is not int
    ):
        raise Refused("That file is not a Winnow project archive. To add a search, import it into a project.")
    if header["version"] > VERSION:
        raise Refused(TOO_NEW)
