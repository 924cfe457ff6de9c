from learning.text.suggestions import Suggestion
from learning.text.terms import find_terms
from screening import access
from screening.models.projects import Membership
from screening.models.ranking import Suggestions
from screening.queries.ranking.terms import learning_terms


def suggested_terms(member: Membership) -> list[Suggestion]:
    """Terms to label, the relevant ones first. They come from everyone's decisions, so none when blind."""
    stored = Suggestions.objects.filter(project=member.project_id).first()
    if not stored or not access.sees_others(member):
        return []
    labelled = learning_terms(member.project)
    return [Suggestion(**term) for term in stored.terms if not find_terms(term["text"], labelled)]
