"""What a page that serves both stages needs to know of each."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponseBase

from screening.rules import full_text_words
from screening.rules.consensus import Label, Status
from screening.stages import ABSTRACTS, FULL_TEXTS, Stage
from screening.views.base import Page


@dataclass(frozen=True)
class StagePages:
    title: str
    # From what is stored to what is shown. Forms send what is stored.
    labels: dict[str, str]
    statuses: dict[str, str]
    exclude_key: str
    # The names of routes.
    listing: str
    one: str
    screen: str
    conflicts: str
    rule: str
    dashboard: str


PAGES = {
    ABSTRACTS: StagePages(
        title="Titles and abstracts",
        labels={label: label.capitalize() for label in Label},
        statuses={status: status.wording for status in Status},
        exclude_key="i",
        listing="citations",
        one="citation",
        screen="screen",
        conflicts="conflicts",
        rule="rule",
        dashboard="dashboard",
    ),
    FULL_TEXTS: StagePages(
        title="Full texts",
        labels={label: full_text_words.wording(word) for label, word in full_text_words.LABEL_WORDS.items()},
        statuses={key: full_text_words.wording(word) for key, word in full_text_words.STATUS_WORDS.items()},
        exclude_key="e",  # I would be taken for Include
        listing="full_texts",
        one="full_text",
        screen="screen_full_texts",
        conflicts="full_text_conflicts",
        rule="rule_on_full_text_conflict",
        dashboard="full_text_dashboard",
    ),
}


def stage_context(stage: Stage) -> dict[str, object]:
    return {"stage": stage, "pages": PAGES[stage], "of_full_texts": stage is FULL_TEXTS}


def of_full_texts(view: Page) -> Page:
    """The same view for the second stage. It must take a `stage`."""

    def page(request: HttpRequest, project_id: int, full_text_id: int | None = None) -> HttpResponseBase:
        named = {} if full_text_id is None else {"citation_id": full_text_id}
        return view(request, project_id, stage=FULL_TEXTS, **named)

    return page
