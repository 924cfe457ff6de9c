"""The Celery application. Pending work lives in the database, so a message only wakes a worker."""

from celery import Celery
from django.conf import settings

RUN_DUE_JOBS = "winnow.run_due_jobs"

app = Celery("winnow", include=["screening.tasks"])
app.conf.update(
    broker_url=settings.REDIS_URL or "memory://",
    # A decision must not wait for a broker that is down: the next sweep finds the work.
    task_publish_retry=False,
    broker_transport_options={"max_retries": 0, "socket_connect_timeout": 0.5, "socket_timeout": 2},
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    broker_channel_error_retry=True,
    task_ignore_result=True,
    worker_prefetch_multiplier=1,
    worker_hijack_root_logger=False,
    worker_enable_remote_control=False,
)
