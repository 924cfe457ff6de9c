"""The manual: the Markdown pages of docs/, as the install serves them."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings
from django.urls import reverse
from markdown_it import MarkdownIt
from markdown_it.token import Token

FOLDER: Path = settings.ASSETS_DIR / "docs"

# The contents. Pages that are not named here follow under REFERENCE.
GROUPS = {
    "Guides": "guide-reviewer guide-lead guide-admin",
    "Doing a review": (
        "importing missed-studies duplicates team second-look citations "
        "ranking-options language-model full-texts finishing updates archive"
    ),
}
REFERENCE = "Methods and reference"

# The part that Help opens from each route. Any other opens the reader's own guide.
PARTS = {
    "guide-lead#1-set-it-up": "new_project",
    "guide-reviewer": "screen",
    "guide-reviewer#terms": "terms edit_term",
    "team#the-protocol": "protocol delete_project",
    "team#members": "team member leave",
    "team#a-pilot-round": "pilot pilot_round",
    "second-look": "second_look read_again",
    "team#maybes": "maybes",
    "team#conflicts": "conflicts",
    "team#the-dashboard": "dashboard full_text_dashboard",
    "team#the-paper-trail": "trail",
    "importing": "imports import import_mapping",
    "importing#the-search-log": "log_search logged_search",
    "importing#exporting": "export",
    "missed-studies#key-papers": "key_papers",
    "missed-studies#adding-by-hand": "add_by_hand",
    "missed-studies#correcting-a-reference": "correct_citation",
    "missed-studies#citation-searching": "citation_search",
    "missed-studies#retractions": "retractions",
    "duplicates": "duplicates",
    "citations": "citations",
    "citations#one-citation": "citation edit_abstract",
    "citations#tags": "tags",
    "ranking-options": "ranking",
    "language-model": "assistant",
    "full-texts": "full_texts full_text full_text_conflicts",
    "full-texts#reading": "screen_full_texts",
    "full-texts#adding-pdfs": "full_text_pdfs dropped_pdf",
    "full-texts#finding-missing-pdfs": "missing_full_texts",
    "full-texts#studies-prisma-and-exports": "studies",
    "finishing#can-we-stop": "stopping",
    "finishing#would-stopping-have-lost-a-study": "hindsight",
    "finishing#finishing-by-machine": "machine",
    "updates": "update",
    "finishing#the-report": "report",
    "archive": "restore hand_over take_over",
    "api": "api_docs new_token",
}
_PART_FOR = {route: part for part, routes in PARTS.items() for route in routes.split()}

# The pages are Winnow's own, so their few tags, such as <kbd>, are let through.
_MARKDOWN = MarkdownIt("commonmark").enable("table")


@dataclass(frozen=True)
class Page:
    name: str
    title: str
    html: str
    sections: list[tuple[str, str]]  # each one's anchor and heading


@cache
def titles() -> dict[str, str]:
    """By the page's name."""
    texts = {path.stem: path.read_text("utf-8") for path in sorted(FOLDER.glob("*.md"))}
    return {name: text.partition("\n")[0].lstrip("# ") for name, text in texts.items()}


def contents() -> dict[str, list[tuple[str, str]]]:
    left = dict(titles())
    groups = {
        heading: [(name, left.pop(name)) for name in names.split()] for heading, names in GROUPS.items()
    }
    return groups | {REFERENCE: sorted(left.items(), key=lambda page: page[1])}


def url_for(route: str, *, is_lead: bool | None) -> str:
    """`is_lead` is None outside a project."""
    guide = {True: "guide-lead", False: "guide-reviewer", None: ""}[is_lead]
    name, mark, anchor = _PART_FOR.get(route, guide).partition("#")
    return reverse("help_page", args=[name]) + mark + anchor if name else reverse("help")


@cache
def page(name: str) -> Page:
    """`name` must be one of `titles`."""
    tokens = _MARKDOWN.parse((FOLDER / f"{name}.md").read_text("utf-8"))
    sections, anchors = [], list[str]()
    for place, token in enumerate(tokens):
        if token.type == "heading_open":
            parts = tokens[place + 1].children or []
            heading = "".join(part.content for part in parts if part.type in ("text", "code_inline"))
            # As GitHub makes them, so that one link works in both places.
            anchor = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
            token.attrs["id"] = f"{anchor}-{anchors.count(anchor)}" if anchor in anchors else anchor
            anchors.append(anchor)
            if token.tag == "h2":
                sections.append((str(token.attrs["id"]), heading))
        elif token.attrs.pop("style", None) == "text-align:right":  # the page may have no inline style
            token.attrs["class"] = "number"
        for child in token.children or []:
            _point_here(child)
    html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    html = html.replace(
        "<table>", '<div class="scrolls" tabindex="0" role="group" aria-label="Table"><table>'
    )
    html = html.replace("</table>", "</table></div>").replace("<pre>", '<pre tabindex="0">')
    return Page(name, titles()[name], html, sections)


def _point_here(token: Token) -> None:
    """Turn a link to another file of the docs into its address."""
    if token.type == "image":
        token.attrs["src"] = reverse("help_picture", args=[Path(str(token.attrs["src"])).stem])
    elif token.type == "link_open":
        link = urlsplit(str(token.attrs["href"]))
        if not link.netloc and link.path.endswith(".md"):
            anchor = link.fragment and f"#{link.fragment}"
            token.attrs["href"] = reverse("help_page", args=[Path(link.path).stem]) + anchor
