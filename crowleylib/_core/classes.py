"""What the densities of one classifier share."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from .._numerics.rounding import FloatArray, varying
from .inputs import require_squarable

T = TypeVar("T")


@dataclass
class Classes:
    """The samples of all the classes, which each class's density may consult as it is fitted."""

    X: Any
    columns: Sequence
    """What the user calls each feature: its name, or its place in the user's table."""
    members: Sequence[NDArray[np.intp]] = ()
    """The rows of each class. There are none for a density outside a classifier."""
    _known: dict[Hashable, Any] = field(default_factory=dict)

    def once(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Return `compute()`, worked out for the first class and kept for the others."""
        if key not in self._known:
            self._known[key] = compute()
        return self._known[key]

    def select(self, features: Sequence[int], validate: Callable = lambda X: X) -> "Classes":
        """Return the same classes with only these features, as `validate` returns them."""
        if (key := tuple(features)) not in self._known:
            columns = [self.columns[d] for d in features]
            self._known[key] = Classes(validate(self.X[:, features]), columns, self.members)
        return self._known[key]

    @property
    def names(self) -> list | None:
        """The features' names, if they have any."""
        return list(self.columns) if isinstance(self.columns[0], str) else None

    @cached_property
    def complete_rows(self) -> "Classes":
        """The same classes without the rows that have a missing value."""
        known: Any = ~np.ma.getmaskarray(self.X).any(axis=1)
        place = np.cumsum(known) - 1
        return Classes(self.X.data[known], self.columns, [place[i[known[i]]] for i in self.members])

    def samples(self) -> list[FloatArray]:
        """Return the samples of each class."""
        return [self.X[rows] for rows in self.members] or [self.X]

    def require_squarable(self) -> None:
        """Refuse samples whose variances and squared distances would not fit in a float."""
        self.once("squarable", lambda: require_squarable(self.X, self.columns))

    @cached_property
    def varying(self) -> NDArray[np.bool_]:
        """Which features can tell the classes apart, shape (D,). With no classes, all count."""
        return varying(self.X) if self.members else np.ones(self.X.shape[1], bool)

    @cached_property
    def variance(self) -> FloatArray:
        """Each feature's variance over all the classes, with M, shape (D,)."""
        return np.array([np.var(column - column[0]) for column in self.X.T])

    def spread(self, X: FloatArray) -> FloatArray:
        """Return one class's standard deviations, borrowed from all the classes where it has 0."""
        self.require_squarable()
        M = len(self.X)
        s = np.array([np.std(x - x[0], ddof=min(1, len(x) - 1)) for x in X.T])
        if (varies := varying(X) & (s > 0)).all():
            return s
        if not self.members:
            raise ValueError(
                f"Feature {self.columns[int(varies.argmin())]!r} is constant over the {M} "
                "sample(s), so a bandwidth rule has no spread to go by. "
                "Drop the feature, or give the bandwidth as a number."
            )
        return np.where(varies, s, np.sqrt(self.variance * M / (M - 1)))
