"""The Celery task. Celery's workers and the embedded ones both run it."""

from screening.config.celery import RUN_DUE_JOBS, app
from screening.workers.runner import run_due


@app.task(name=RUN_DUE_JOBS)
def run_due_jobs(queue: str) -> int:
    """Imports, retraining and the rest. The database says what is due, so delivery twice does no harm."""
    return run_due(queue)
