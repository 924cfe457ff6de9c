"""What is in a PDF, and which citation it belongs to. No Django."""

from screening.pdfs.contents import Contents, Line, Problem, evident_problem
from screening.pdfs.inspecting import Inspector, inspect

__all__ = ["Contents", "Inspector", "Line", "Problem", "evident_problem", "inspect"]
