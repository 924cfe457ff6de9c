"""Which of a full text's PDFs is its article.

It is worked out afresh from the files after every change, so removing, merging and unmerging can come in
any order. It is the readable one that was chosen last. A merge alone never replaces a primary's own,
and a file that has yet to be inspected replaces none.
"""

from collections import defaultdict
from collections.abc import Collection

from django.utils import timezone

from screening.actions import events
from screening.models.citations import Citation
from screening.models.full_texts import FullTextDecision, FullTextFile, FullTextStatus
from screening.models.projects import Project
from screening.queries.duplicates.clusters import Cluster, clusters
from screening.rules.chunks import chunks


def refresh(project: Project, citation_ids: Collection[int]) -> None:
    """Needs the project's lock."""
    if _has_files(project):
        _derive(project, clusters(citation_ids))


def after_merge(project: Project, merged: list[Cluster]) -> None:
    if _has_files(project):
        _derive(project, merged)


def _has_files(project: Project) -> bool:
    return FullTextFile.with_removed.filter(project=project).exists()


def _derive(project: Project, merged: list[Cluster]) -> None:
    cluster_of = {citation.pk: cluster for cluster in merged for citation in cluster}
    own: dict[int, list[FullTextFile]] = defaultdict(list)
    full_texts: list[FullTextStatus] = []
    for chunk in chunks(cluster_of):
        for file in FullTextFile.objects.filter(citation__in=chunk, is_supplement=False):
            own[file.citation_id] += [file] if file.is_readable else []
        full_texts += FullTextStatus.objects.filter(pk__in=chunk).select_related("article")
    for full_text in full_texts:
        cluster = cluster_of[full_text.pk]
        citations = cluster if cluster[0].pk == full_text.pk else [c for c in cluster if c.pk == full_text.pk]
        trusted = {
            each.pk: [
                file for file in own[each.pk] if not file.awaits_inspection or file == full_text.article
            ]
            for each in citations
        }
        article = _chosen_last(citations, trusted) or _chosen_last(citations, own)
        if article != full_text.article:
            _change(project, full_text, article)


def _chosen_last(citations: list[Citation], own: dict[int, list[FullTextFile]]) -> FullTextFile | None:
    first, *copies = citations
    brought = [(file, copy.merged_at) for copy in copies for file in own[copy.pk]]
    chosen_here = own[first.pk] + [
        file for file, merged_at in brought if merged_at and file.chosen_at > merged_at
    ]
    files = chosen_here or [file for file, _ in brought]
    return max(files, key=lambda file: (file.chosen_at, file.pk), default=None)


def _change(project: Project, full_text: FullTextStatus, new: FullTextFile | None) -> None:
    """Votes stay. If they were cast on other bytes, that is noted until those bytes are back."""
    old, action = full_text.article, ""
    if old and (not new or new.digest != old.digest) and _has_votes_on_its_article(full_text):
        # Votes on two earlier files cannot both be on the article again.
        full_text.voted_on = "" if full_text.replaced_at else old.digest
        full_text.replaced_at = timezone.now()
        action = "PDF replaced after votes" if new else "PDF removed after votes"
    elif new and new.digest == full_text.voted_on:
        full_text.voted_on, full_text.replaced_at = "", None
        action = "PDF voted on is back"
    full_text.article = new
    full_text.save(update_fields=["article", "voted_on", "replaced_at"])
    if action:
        names = {"old": old.name if old else None, "new": new.name if new else None}
        # In no one's name: blind members see their own acts, and this one tells that someone has voted.
        events.record(project, None, action, citation=full_text.citation, **names)  # type: ignore[arg-type]


def _has_votes_on_its_article(full_text: FullTextStatus) -> bool:
    votes = FullTextDecision.objects.standing().filter(citation=full_text.pk)
    return (votes.filter(created_at__gt=full_text.replaced_at) if full_text.replaced_at else votes).exists()
