"""Who may use each URL. Every test of the whole site starts from this table."""

from dataclasses import dataclass

from django.urls import URLResolver, get_resolver, reverse

# Each admits fewer people than the last. OWNER is whoever made the object, in the tests a lead.
ANYONE, ACCOUNT, MEMBER, LEAD, OWNER = range(5)

PAGES = {
    ANYONE: "join help help_page",
    ACCOUNT: "home account new_token delete_account api_docs new_project restore take_over",
    MEMBER: """full_texts full_text screen_full_texts
        missing_full_texts
        full_text_pdfs dropped_pdf
        project screen citations citation edit_abstract correct_citation
        terms edit_term tags export pilot pilot_round read_again
        leave""",
    LEAD: """full_text_dashboard full_text_conflicts
        key_papers add_by_hand citation_search retractions
        dashboard conflicts maybes team member trail imports import import_mapping hand_over duplicates
        log_search logged_search second_look hindsight assistant
        protocol delete_project ranking update stopping machine report report_records studies""",
}
# What a page posts to, links to or fetches.
BEHIND_PAGES = {
    ANYONE: "health readiness screen_worker invitation help_picture",
    ACCOUNT: "demo export_account revoke_token",
    MEMBER: """screen_queue screen_history screen_save decide_citation tag_citation mark_citation_duplicate
        screen_full_texts_queue screen_full_texts_history screen_full_texts_save screen_full_texts_terms
        add_full_text_file change_full_text_file clear_dropped_files
        change_full_texts decide_full_text set_full_text_state
        mark_missing_full_text save_second_look
        bulk_change undo_bulk_change change_tag import_terms remove_term""",
    LEAD: """rule_on_full_text rule_on_full_text_conflict
        archive rule rule_on_citation unmerge_duplicate judge_pair import_from_pubmed find_abstracts
        change_lookup use_key_papers remove_key_paper
        turn_on_second_look change_assistant fetch_copies library_proxy add_starter_reasons
        move_import remove_search start_update take_back_update
        name_source retry_import undo_import revoke_invitation exclude_by_machine undo_machine_run
        start_pilot end_pilot add_reason edit_reason semantic_view refresh_predictions member_unassign
        member_withdraw member_remove import_update ask_committee run_saved_search stop_saved_search
        start_from_earlier read_import_again judge_link change_study""",
}
# By who may read, and who may write.
API = {
    (ACCOUNT, ACCOUNT): "schema account projects join restores take_over",
    (
        MEMBER,
        MEMBER,
    ): """next skip decision awaiting citations citation history abstract duplicate_of notes
        full_text_pdf full_text_files full_text_file full_text_file_pdf
        missing_full_texts missing_full_texts_export
        correction citation_seeds
        pdf_drops pdf_drop dropped_pdfs discarded_pdfs dropped_pdf dropped_pdf_citation dropped_pdf_content
        pdf_drop_files refused_files
        note tags tag merge_tag citation_tags terms term term_counts term_file suggested_terms bulk_changes
        export leave undo_decision
        full_texts full_text next_full_text skip_full_text full_text_decision undo_full_text_decision
        next_second_look own_second_look model_answer
        overview full_texts_awaiting""",
    (MEMBER, LEAD): "project members reasons open_access pilots pilot",
    (LEAD, LEAD): """member member_votes assignments invitations invitation reason end_pilot maybes conflicts
        starter_reasons second_look hindsight assistant assistant_trial assistant_votes
        lookups lookup lookup_run lookup_import retraction_checks add_identifiers add_reference
        citation_searches key_papers key_paper key_paper_lookup key_paper_votes
        ruling dashboard trail trail_export imports import import_mapping import_retry pubmed_imports
        missing_abstracts duplicates possible_duplicates possible_duplicate archive stand_ins ranking
        retry_semantic explanation stopping stopping_chart predictions machine_runs machine_run
        machine_preview double_check report prisma update committee saved_search start_from_earlier
        searches logged_search import_search rounds round
        import_encoding undo_ruling report_records submission
        studies study suggested_links export_studies included_pdfs
        comments proposal full_text_comments full_text_proposal
        full_text_conflicts full_text_ruling undo_full_text_ruling full_text_assignments
        full_text_dashboard""",
    (OWNER, OWNER): "restore undo_bulk_change",
}
STATED = {
    **{name: (who, who) for table in (PAGES, BEHIND_PAGES) for who in table for name in table[who].split()},
    **{f"api:{name}": who for who in API for name in API[who].split()},
}
# django-allauth's pages concern one's own account alone, and the admin's are for site admins.
LIBRARIES = ("accounts/", "admin/")
METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"]
PAGE_METHODS = ["GET", "POST", "DELETE"]  # a page treats all other methods alike


@dataclass(frozen=True)
class Route:
    name: str
    parameters: tuple[str, ...]
    methods: tuple[str, ...]

    def url(self, arguments):
        return reverse(self.name, kwargs={name: arguments[name] for name in self.parameters})

    def admits(self, method):
        return STATED[self.name][method != "GET"]


def routes(patterns=None, namespace=""):
    for pattern in patterns or get_resolver().url_patterns:
        if isinstance(pattern, URLResolver):
            if str(pattern.pattern) not in LIBRARIES:
                yield from routes(pattern.url_patterns, f"{pattern.namespace}:" if pattern.namespace else "")
            continue
        view = getattr(pattern.callback, "cls", None)  # set for the API's views, which know their methods
        methods = [m for m in METHODS if hasattr(view, m.lower())] if view else PAGE_METHODS
        yield Route(
            f"{namespace}{pattern.name}",
            tuple(pattern.pattern.converters),
            tuple(methods),
        )


def pages(review, admitted):
    """The name and address of each page that is open to those `admitted`."""
    names = " ".join(PAGES[who] for who in admitted).split()
    waiting = review.arguments | {"import_id": review.unmapped_import}
    return {
        route.name: route.url(waiting if route.name == "import_mapping" else review.arguments)
        for route in routes()
        if route.name in names
    }
