"""Reading one title and abstract. The request holds nothing else of the project but its protocol."""

import hashlib

from django.db import transaction

from screening.jobs.assistant.asking import Asker
from screening.models.assistant import Answer
from screening.models.citations import Citation
from screening.outside.chat import NoAnswer
from screening.queries.assistant.unread import open_cases
from screening.rules.assistant import prompts, replies

_COPIED = ["label", "no_answer", "by_criterion"]


def read(asker: Asker, citation: Citation) -> None:
    message = prompts.record_message(citation.title, citation.abstract)
    digest = hashlib.sha256(message.encode()).hexdigest()
    answer = asker.setup.answers.filter(digest=digest).first() or _asked(asker, citation, message)
    # Whoever holds the job by now, this has been paid for.
    with transaction.atomic():
        stored, _ = Answer.objects.get_or_create(
            setup=answer.setup,
            citation=citation,
            text_version=citation.edited_in,
            defaults={"digest": digest, **{name: getattr(answer, name) for name in _COPIED}},
        )
        open_cases(answer.setup).filter(citation=citation).update(answer=stored)


def _asked(asker: Asker, citation: Citation, message: str) -> Answer:
    criteria = asker.setup.asked
    completion = asker.ask(asker.setup.prompt, message, prompts.screening_schema(len(criteria)))
    setup = asker.setup_of(completion)
    if completion.no_answer:
        return Answer(setup=setup, no_answer=completion.no_answer)
    try:
        given = replies.criterion_answers(
            completion.content, len(criteria), [citation.title, citation.abstract]
        )
    except replies.InvalidReply:
        return Answer(setup=setup, no_answer=NoAnswer.INVALID)
    return Answer(setup=setup, label=replies.label_of(criteria, given), by_criterion=given)
