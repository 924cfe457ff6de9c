from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import OperationalError

from screening.database.upgrades import upgrade
from screening.errors import Refused


class WinnowCommand(BaseCommand):
    """A command whose failure is one clear message and a non-zero exit."""

    requires_system_checks: list[str] = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except Refused as refusal:
            raise CommandError(str(refusal)) from None
        except BrokenPipeError:
            return None  # whatever read the output, such as `head`, has seen enough
        except OSError as error:
            raise CommandError(
                f"{error.filename}: {error.strerror}" if error.filename else str(error)
            ) from None
        except OperationalError as error:
            raise CommandError(f"Cannot use the database: {' '.join(str(error).split())}") from None

    def migrate(self) -> None:
        if backup := upgrade():
            self.stderr.write(f"The database was upgraded. A backup from before is at {backup}")
