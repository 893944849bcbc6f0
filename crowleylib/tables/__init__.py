"""Turn a table as people keep it into features and labels, and say what was done to it.

`preparation` leads. `header` checks the column names, `cells` reads single values, and `labels`
finds the classes. `screening` rejects useless columns, `numeric` and `categorical` make features of
the others, and `wording` phrases the notes.
"""

from .preparation import Prepared, prepare

__all__ = ["Prepared", "prepare"]
