"""Which records describe one publication. docs/duplicates.md gives the rules."""

from .fields import Citable
from .grouping import Group, find_duplicates
from .merging import fullest_fields

__all__ = ["Citable", "Group", "find_duplicates", "fullest_fields"]
