"""Send each member of a project their daily e-mail, unless another project's job has."""

from django.conf import settings

from screening.actions.team import digests
from screening.workers.leases import Lease


def run(lease: Lease) -> None:
    members = list(lease.job.project.members.able().select_related("user").order_by("pk"))
    if members and settings.MAIL_IS_SET_UP:
        for member in members:
            digests.send(member.user)
        digests.schedule(lease.job.project_id)
