"""Which tables a project archive holds. They are found from the models, so a new one needs no code here."""

from functools import cache
from graphlib import TopologicalSorter

from django.apps import apps
from django.db import models

from screening.models.accounts import ApiToken, User
from screening.models.blobs import Blob, BlobPart
from screening.models.jobs import Job
from screening.models.projects import Project

Table = type[models.Model]

_OF_THE_INSTALL = (User, ApiToken, Job, Blob, BlobPart)


@cache
def archived_tables() -> list[Table]:
    """Project first, and each table after those that it refers to."""
    tables = [model for model in apps.get_app_config("screening").get_models() if not is_left_out(model)]
    needs = {
        table: [target for target in references(table).values() if target not in (table, User)]
        for table in tables
    }
    return list(TopologicalSorter(needs).static_order())


def is_left_out(table: Table) -> bool:
    return table in _OF_THE_INSTALL or getattr(table, "derived", False) or getattr(table, "local", False)


def columns(table: Table) -> dict[str, models.Field]:
    return {field.attname: field for field in table._meta.concrete_fields}


def references(table: Table) -> dict[str, Table]:
    """The table that each foreign key points to."""
    return {name: f.related_model for name, f in columns(table).items() if isinstance(f, models.ForeignKey)}


def rows_of(table: Table, project_id: int) -> models.QuerySet:
    return table._base_manager.filter(**{"__".join([*_path(table), "pk"]): project_id})


def _path(table: Table) -> list[str]:
    """The shortest chain of required foreign keys that leads to the project."""
    paths: list[tuple[Table, list[str]]] = [(table, [])]
    for reached, path in paths:
        if reached is Project:
            return path
        for name, target in references(reached).items():
            if not (field := columns(reached)[name]).null and field.name not in path:
                paths.append((target, [*path, field.name]))
    raise LookupError(f"{table.__name__} reaches no project. Mark it as derived or local.")
