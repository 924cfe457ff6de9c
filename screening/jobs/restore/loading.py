"""Writing an archive's rows under new ids.

A reference is looked up only among rows that this archive brought, so none can reach into another project.
"""

from collections import defaultdict
from typing import Any

from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, transaction
from django.utils import timezone

from screening.actions import bulk_sql
from screening.actions.archives import stand_ins
from screening.actions.archives.restores import TOO_NEW
from screening.actions.batches import paced
from screening.actions.team import members
from screening.database.older_imports import log_searches
from screening.database.older_records import fill_in_details
from screening.errors import Refused
from screening.formats import limits
from screening.formats.work.blinding import set_work_aside
from screening.models.accounts import User
from screening.models.citations import BIBLIOGRAPHIC, Citation
from screening.models.full_texts import FullTextFile
from screening.models.imports import Import
from screening.models.projects import Membership, Project
from screening.models.restores import Restore
from screening.models.searches import Search
from screening.queries.archives.tables import Table, archived_tables, columns, references
from screening.queries.archives.writing import PDFS, PEOPLE
from screening.workers.leases import Lease

from .pdfs import PdfLoader, check_file
from .reading import Row, checker, damaged

MAX_PEOPLE = 5_000


class Loader:
    def __init__(self, restore: Restore, lease: Lease) -> None:
        self.restore, self.lease = restore, lease
        self.waiting: list[int] = []  # accounts that are members, but are kept out until the end
        self._tables = {table._meta.model_name: table for table in archived_tables()}
        self._ids: dict[Table, dict[Any, int]] = defaultdict(dict)
        self._pdfs = PdfLoader(restore.project_id, lease)
        self._accounts: set[int] = set()
        self._lacks_details = False
        self._sources: dict[Any, str] = {}
        self._own_links: dict[tuple[Table, str], dict[int, Any]] = defaultdict(dict)

    def load(self, name: str, rows: list[Row]) -> None:
        try:
            if name == PEOPLE:
                self._load_people(rows)
                return
            if name == PDFS:
                self._pdfs.load(rows)
                return
            table = self._tables.get(name)
            if table is Import and "source" in rows[0]:  # from before the search log
                check = checker(columns(Search)["source"])
                self._sources |= {row["id"]: check(row.pop("source")) for row in rows}
            if table is Citation and "retracted" not in rows[0]:
                self._lacks_details = True
            if table is None or rows[0].keys() - columns(table).keys():
                raise Refused(TOO_NEW)  # leaving out what is not understood would lose work in silence
            self._load_rows(table, rows)
        except (DataError, IntegrityError, KeyError, OverflowError, TypeError, ValueError, ValidationError):
            raise damaged(f"a row of “{name}” is not valid.") from None

    def finish(self) -> None:
        """A row may point at a later one of its own table, so those links come last."""
        if not self._ids[Project]:
            raise damaged("it holds no project.")
        self._pdfs.finish()
        for (table, name), links in self._own_links.items():
            for chunk in paced(links.items()):
                bulk_sql.update(
                    table, [name], [{"id": pk, name: self._new_id(table, old)} for pk, old in chunk]
                )
        if self._sources:
            sources = {self._ids[Import][old]: source for old, source in self._sources.items()}
            with transaction.atomic():
                self.lease.confirm()
                log_searches(apps, self.restore.project_id, sources)
        if self._lacks_details:
            fill_in_details(apps, self.restore.project_id)
        if self.restore.project.citations.in_pool().count() > limits.MAX_CITATIONS:
            raise Refused(f"The archive holds more than the limit of {limits.MAX_CITATIONS:,} citations.")

    def _load_people(self, rows: list[Row]) -> None:
        """A file can name anyone, so it gives work to no account but the one that uploaded it."""
        if len(self._ids[User]) + len(rows) > MAX_PEOPLE:
            raise Refused(f"The archive names more than the limit of {MAX_PEOPLE:,} people.")
        restore = self.restore
        for row in rows:
            name, email = (checker(columns(User)[field])(row[field]) for field in ("name", "email"))
            account = (
                members.account_of(email) if restore.link_accounts or email == restore.user.email else None
            )
            if account and account.pk not in self._accounts:
                self._accounts.add(account.pk)
            else:
                account = stand_ins.make_account(restore.project, name or email)
            if self._ids[User].setdefault(row["id"], account.pk) != account.pk:
                raise damaged("a person is listed twice.")

    def _load_rows(self, table: Table, rows: list[Row]) -> None:
        fields, targets = columns(table), references(table)
        key = table._meta.pk.attname
        old_ids = [row[key] for row in rows]
        own_links = {
            name: [row.pop(name, None) for row in rows] for name in targets if targets[name] is table
        }
        for name in rows[0].keys() - targets.keys():
            check = checker(fields[name])
            for row in rows:
                row[name] = check(row[name])
        for name in rows[0].keys() & targets.keys():
            for row in rows:
                row[name] = None if row[name] is None else self._new_id(targets[name], row[name])
        self._ids[table].update(zip(old_ids, new_ids := self._write(table, rows), strict=True))
        for name, links in own_links.items():
            self._own_links[table, name] |= {pk: to for pk, to in zip(new_ids, links, strict=True) if to}

    def _write(self, table: Table, rows: list[Row]) -> list[int]:
        if table is Project:
            if self._ids[Project] or len(rows) > 1:
                raise damaged("it holds more than one project.")
            del rows[0]["id"]
            with transaction.atomic():
                self.lease.confirm()
                Project.objects.filter(pk=self.restore.project_id).update(**rows[0])
            return [self.restore.project_id]
        if table is Membership:
            for row in rows:
                if row["user_id"] in self._accounts and not row.get("left_at"):
                    self.waiting.append(row["user_id"])
                    row["left_at"] = timezone.now()
        if table is FullTextFile:
            for row in rows:
                check_file(row)
        if table is Citation:
            for row in rows:
                _check_citation(row)
                set_work_aside(row)  # release 1.0.0 left it in the fields
        with transaction.atomic():
            self.lease.confirm()
            return bulk_sql.insert(table, rows)

    def _new_id(self, table: Table, old: Any) -> int:
        if type(old) is not int or old not in self._ids[table]:
            raise damaged(f"it refers to a row of “{table._meta.model_name}” that it does not hold.")
        return self._ids[table][old]


def _check_citation(row: Row) -> None:
    """Every page and job reads these lists, so their insides are checked too."""
    imported = row.get("as_imported", {})
    for name, value in imported.items():
        checker(columns(Citation)[name])(value)
    names = ("authors", "keywords", "publication_types", "registrations", "edited")
    lists = [values.get(name, []) for values in (row, imported) for name in names]
    texts = [*(item for items in lists for item in items), *row.get("original", {}).values()]
    if imported.keys() - BIBLIOGRAPHIC or not all(isinstance(text, str) for text in texts):
        raise ValidationError("A citation's lists must hold text.")
