"""Finding, for each criterion, the passages of an article that bear on it."""

from contextlib import suppress

from django.conf import settings
from django.utils import timezone

from screening import storage
from screening.jobs.assistant.asking import Asker, Interrupted
from screening.models.full_texts import FullTextFile
from screening.pdfs.inspecting import Inspector
from screening.rules.assistant import prompts, replies
from screening.rules.assistant.parts import PageText, by_page, parts

MAX_PAGES = 20
MAX_PART_BYTES = 20_000  # in more, small models overlook much


def search(asker: Asker, article: FullTextFile) -> None:
    setup, count = asker.setup, len(asker.setup.criteria)
    found, _ = setup.passage_searches.get_or_create(digest=article.digest)
    fit = min(prompts.bytes_that_fit(settings.LLM_CONTEXT, setup.passage_prompt, count), MAX_PART_BYTES)
    for part in parts(_lines(article)[found.lines_read :], fit):
        if not asker.reloaded().points_to_passages:
            return
        pages = by_page(part)
        message = "\n".join(text for _, text in pages)
        completion = asker.ask(setup.passage_prompt, message, prompts.passage_schema(count))
        if asker.setup_of(completion) != setup:
            raise Interrupted
        with suppress(replies.InvalidReply):
            found.passages += replies.passages(completion.content, count, pages)
        found.lines_read += len(part)
        found.save()
    found.finished_at = timezone.now()
    found.save()


def _lines(article: FullTextFile) -> list[PageText]:
    try:
        with storage.local_copy(article.project_id, article.digest) as path, Inspector() as inspector:
            pages = inspector.inspect(path, MAX_PAGES).first_pages
    except FileNotFoundError:
        return []
    return [(number, line.text) for number, page in enumerate(pages, 1) for line in page]
