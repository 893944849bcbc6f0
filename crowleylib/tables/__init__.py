"""Turn a table as people keep it into features and labels, and say what was done to it."""

from .messages import TableError
from .preparation import Prepared, prepare
from .reading import read

__all__ = ["Prepared", "TableError", "prepare", "read"]
