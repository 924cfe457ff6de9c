"""What the text says of who read what."""

import pytest
from django.core.exceptions import PermissionDenied

from screening import __version__
from screening.actions.abstracts import pilots
from screening.actions.citations import bulk_changes
from screening.actions.deciding.decisions import decide
from screening.actions.deciding.discussions import propose
from screening.actions.deciding.rulings import rule
from screening.actions.deciding.serving import serve
from screening.actions.duplicates.by_hand import mark_duplicate
from screening.actions.ranking.options import choose
from screening.actions.team.projects import change_settings
from screening.models.decisions import Origin
from screening.queries.finishing.methods import methods, methods_paragraph
from screening.stages import ABSTRACTS
from tests.finishing import arrive, screen
from tests.methods import SEARCHES, said
from tests.support import import_text
from tests.team import join


def test_a_plain_review_claims_no_model_and_no_stopping_rule(lead, project, citations):
    project.searches.update(source="Embase", platform="Ovid", searched_on="2024-03-05")
    choose(lead, ordering="random")
    screen(lead, citations[:2], "relevant")
    screen(lead, citations[2:], "irrelevant")
    choose(lead, ordering="uncertainty")
    written = methods(lead)
    assert written.text == (
        "The search identified 12 records from Embase (Ovid, searched on 5 March 2024). "
        "No duplicates were removed in Winnow. "
        f"Titles and abstracts were screened in Winnow, version {__version__}. "
        "One reviewer (Lead) screened 12 records. Winnow presented 12 records in random order. "
        "Every record was read by at least one person. "
        "In the end, people excluded 10 records, and 2 reports were to be sought for retrieval."
    )
    assert not written.references
    assert "machine-learning" not in written.automation.text


def test_only_a_lead_reads_it(reviewer):
    with pytest.raises(PermissionDenied):
        methods(reviewer)


def test_users_text_is_never_a_template(lead, project, citations):
    project.searches.update(source="{records} {0.x}", platform="{")
    lead.user.name = "{name}}"
    lead.user.save()
    screen(lead, citations)
    assert "from {records} {0.x} ({)" in methods_paragraph(lead)
    assert "One reviewer ({name}})" in methods_paragraph(lead)


def test_duplicates_are_told_by_how_they_were_removed(lead, project, citations):
    import_text(lead, "title,doi\nA trial of tai chi,10.5555/1\nA trial of tai chi,10.5555/1\n", "new.csv")
    mark_duplicate(lead, citations[0], citations[1])
    citations[0].batch.search.duplicates_removed = 7
    citations[0].batch.search.save()
    assert said(lead, "duplicates", SEARCHES) == [
        {"duplicates": 9, "before_import": 7, "automatically": 1, "by_hand": 1}
    ]


def test_an_exclusion_in_bulk_is_no_reading(lead, project):
    citations = arrive(project, 200)
    screen(lead, citations[:15])
    change = bulk_changes.apply(lead, {"status": "unscreened"}, "decide", label="irrelevant")
    assert said(lead, "readers") == [{"name": "Lead", "records": 15}]
    assert said(lead, "in_bulk") == [{"records": 185, "excluded": 185, "kept": 0}]
    assert "Every record" not in methods_paragraph(lead)
    assert "rejected" not in methods_paragraph(lead)
    bulk_changes.undo(lead, change)
    assert (said(lead, "in_bulk"), said(lead, "unscreened")) == ([], [{"records": 185}])


def test_imported_decisions_are_no_reading_here(lead, citations):
    screen(lead, citations)
    citations[0].decisions.update(origin=Origin.IMPORTED)
    assert said(lead, "readers") == [{"name": "Lead", "records": 11}]
    assert said(lead, "imported") == [{"records": 1}]
    assert "Every record" not in methods_paragraph(lead)


def test_agreement_is_of_first_votes_and_each_way_of_resolving_is_told_as_it_happened(lead, citations):
    ann, bo, expert = join(lead, "ann"), join(lead, "bo"), join(lead, "expert", 50)
    change_settings(lead, reviewers_per_citation=2, conflicts_resolved_by="consensus")
    screen(ann, citations[:6], "relevant")
    screen(ann, citations[6:10], "irrelevant")
    screen(bo, citations[:2], "relevant")
    screen(bo, citations[2:10], "irrelevant")
    for member in (ann, bo):
        propose(ABSTRACTS, member, citations[2], "relevant")
    change_settings(lead, conflicts_resolved_by="third_reviewer")
    rule(ABSTRACTS, expert, citations[3], "relevant")
    change_settings(lead, conflicts_resolved_by="leads")
    rule(ABSTRACTS, lead, citations[4], "relevant")
    rule(ABSTRACTS, lead, citations[11], "irrelevant")
    decide(ABSTRACTS, bo, citations[5], "relevant")
    assert (
        "In all, 2 reviewers screened 10 records (10 by Ann and 10 by Bo). Each was read by two reviewers. "
        "Each reviewer voted independently, with the others' votes hidden. Before any vote was revised, the "
        "reviewers agreed in 6 of 10 pairs of first votes (60.0%; kappa 0.29; Cohen 1960). They later "
        "changed 1 of these first votes. Disagreement on 3 records was resolved: 1 by consensus of the "
        "reviewers, 1 by a third reviewer and 1 by a review lead. A review lead made the final decision on "
        "1 other record."
    ) in methods_paragraph(lead)


def test_votes_are_called_hidden_only_if_they_were_when_cast(lead, reviewer, citations):
    change_settings(lead, reviewers_per_citation=2, blind_leads=False)
    screen(reviewer, citations[:5])
    screen(lead, citations[:2])
    change_settings(lead, blind_leads=True)
    for member in (reviewer, lead):
        screen(member, citations[5:8])
    change_settings(lead, blind=False)
    assert said(lead, "partly_blind") == [{"blind": 8, "votes": 10, "not_blind": 2, "members": ["Lead"]}]


def test_a_pilot_is_told_as_it_ended_and_a_change_of_criteria_with_its_moment(lead, reviewer, citations):
    change_settings(lead, inclusion_criteria="A draft")
    pilots.start_pilot(lead, 3)
    for member, labels in (
        (lead, "relevant irrelevant irrelevant"),
        (reviewer, "relevant relevant irrelevant"),
    ):
        drawn = sorted(serve(ABSTRACTS, member, 3), key=lambda citation: citation.pk)
        for citation, label in zip(drawn, labels.split(), strict=True):
            decide(ABSTRACTS, member, citation, label)
    pilots.end_pilot(lead)
    change_settings(lead, inclusion_criteria="Trials")
    decide(ABSTRACTS, reviewer, drawn[1], "irrelevant")
    assert said(lead, "pilot") == [{"reviewers": 2, "drawn": 3}]
    assert [(each["agreed"], each["pairs"]) for each in said(lead, "pilot_agreement")] == [(2, 3)]
    assert [(each.old, each.new, each.screened) for each in methods(lead).criteria_changes] == [
        ("A draft", "Trials", 3)
    ]
