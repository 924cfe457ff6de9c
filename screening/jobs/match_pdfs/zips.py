"""Unpack a dropped zip into storage. No name in it is ever used as a path on disk."""

import shutil
import zipfile
from tempfile import SpooledTemporaryFile

from screening import storage
from screening.actions.full_text import drops
from screening.actions.locking import locked
from screening.errors import Refused
from screening.formats.archives import DAMAGE, ENCRYPTED, cause_of, is_wanted
from screening.formats.limits import MAX_ARCHIVE_DEPTH
from screening.models.pdf_drops import DroppedFile
from screening.pdfs.limits import MEGABYTE
from screening.workers.leases import Lease
from screening.workers.turns import Turn


def unpack(dropped: DroppedFile, lease: Lease, turn: Turn) -> bool:
    """False if it gave way before the end."""
    if dropped.path.lower().count(".zip/") >= MAX_ARCHIVE_DEPTH:
        raise Refused(f"This zip has zips inside it, deeper than the limit of {MAX_ARCHIVE_DEPTH} levels.")
    with storage.open(dropped.project_id, dropped.digest) as file:
        try:
            archive = zipfile.ZipFile(file)
        except DAMAGE as error:
            raise Refused(cause_of(error)) from error
        members = [m for m in archive.infolist() if not m.is_dir() and is_wanted(drops.tidy_path(m.filename))]
        if not members:
            raise Refused("This zip is empty.")
        left = members[dropped.unpacked :]
        # zipfile never gives more of a member than its stated size.
        drops.check_room(dropped.drop, len(left), sum(member.file_size for member in left))
        for member in left:
            arrival = _store(dropped, archive, member)
            with locked(dropped.project):
                lease.made_progress()
                drops.record(dropped.drop, [arrival])
                dropped.unpacked += 1
                dropped.save(update_fields=["unpacked"])
            if turn.gives_way():
                return False
    return True


def _store(dropped: DroppedFile, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> drops.Arrival:
    path = drops.tidy_path(f"{dropped.path}/{_name(member)}")
    if member.flag_bits & ENCRYPTED:
        return drops.Arrival(path, cause="The zip locks this file with a password. Unpack it first.")
    if cause := drops.size_refusal(path, member.file_size):
        return drops.Arrival(path, cause=cause)
    with SpooledTemporaryFile(16 * MEGABYTE) as copy:
        try:
            with archive.open(member) as packed:
                shutil.copyfileobj(packed, copy, MEGABYTE)
        except DAMAGE as error:
            return drops.Arrival(path, cause=cause_of(error))
        return drops.store(dropped.project_id, [(path, copy)])[0]


def _name(member: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 without saying so."""
    try:
        return member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename
