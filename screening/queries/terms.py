from learning.terms import Term
from screening.models.projects import Project


def learning_terms(project: Project) -> list[Term]:
    """The project's terms as the model and the highlighter take them."""
    return [Term(text, level) for text, level in project.terms.values_list("text", "level")]
