"""Records for the DOIs and PMIDs that a lead pasted. They are imported as soon as all have been looked up."""

from screening.actions.locking import locked
from screening.actions.lookups import adding
from screening.formats import Record
from screening.models.lookups import Lookup
from screening.rules.identifiers import Identifiers
from screening.workers.leases import Lease

from . import found_records
from .services import Services, Store, unknown

IDENTIFIERS_A_TURN = 50


def step(lookup: Lookup, services: Services) -> Store:
    batch = [Identifiers(*each) for each in lookup.wanted[lookup.done : lookup.done + IDENTIFIERS_A_TURN]]
    settled, move_on = services.next_identifiers(lookup, batch)

    def store() -> None:
        found_records.keep(lookup, filter(None, settled.values()))
        lookup.problems += [unknown(wanted) for wanted, record in settled.items() if not record]
        move_on()

    return store


def conclude(lookup: Lookup, lease: Lease) -> None:
    if lookup.stopped and not lookup.accepted:
        return  # the lead chooses whether to go on, or to import what there is
    if records := [Record(**row.values) for row in lookup.records.order_by("pk")]:
        options, name = lookup.options, "DOIs and PMIDs"
        import_ = adding.import_by_hand(
            lookup.project, lookup.asked_by, records, name, options["kind"], options["source"]
        )
        with locked(lookup.project):
            lease.confirm()
            lookup.import_made = import_
            lookup.save(update_fields=["import_made"])
            lookup.records.all().delete()
