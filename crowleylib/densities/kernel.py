"""The kernel density estimator: fix the volume, and count the samples in it."""

from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._core.constants import ContinuousDensity
from .._core.inputs import Seed, one_of, per_feature
from .._core.parameters import as_axes, as_bounds, require_within
from .._numerics.binning import at_nodes
from .._numerics.kernel_shapes import Kernel
from .._numerics.kernel_sums import KernelSums
from .._numerics.logarithms import log_sum_exp
from .._numerics.own_kernel import own_kernel
from .._numerics.reflection import ReflectedSums
from .._numerics.rounding import FloatArray
from .bandwidth import RULES
from .kernels import KERNELS


def log_kernel_sum(
    k: Kernel, X: FloatArray, samples: FloatArray, w: FloatArray, slack: FloatArray
) -> FloatArray:
    """Return log S = log Σₘ k((x − xₘ) / w) for each query, with `slack` for rounding at an edge.

    This is the definition, which small jobs and your own kernels run. A large job takes a quicker
    way to the same numbers.
    """
    u = (X[:, None] - samples) / w  # shape (n, M, D)
    return log_sum_exp(k.log_shape(u, slack[:, None]))


class KernelDensity(ContinuousDensity):
    """p(x) = S / (M V), where S = Σₘ k((x − xₘ) / w) and V is the volume under one kernel.

    Parameters
    ----------
    kernel : str or callable, default "gaussian"
        "hypercube", "triangle", "pyramid", "cone", "sphere", "epanechnikov" or "gaussian". Or your
        own function k(u), from shape (n, D) to (n,), with k ≥ 0 and ∫k = 1.
    bandwidth : float, array_like of shape (D,) or str, default "silverman"
        The width w, or a rule for it: "scott", "silverman", "sheather-jones", "likelihood-cv" or
        "least-squares-cv". w is the side of a hypercube, the base of a triangle, pyramid or cone,
        the radius of a sphere or an Epanechnikov kernel, and the σ of a Gaussian.
    bounds : (low, high) or a list of D such pairs, optional
        The limits of a feature, with None for an open end. What a kernel spills over a limit is
        reflected back, so the mass is 1 inside and 0 outside. A bandwidth rule ignores them.

    Attributes
    ----------
    bandwidth_ : ndarray of shape (D,)
        The widths in use.

    Examples
    --------
    >>> KernelDensity("hypercube", bandwidth=4).fit([0, 1, 7, 8]).pdf([2, 2.5, 4])
    array([0.125 , 0.0625, 0.    ])
    >>> KernelDensity("hypercube", bandwidth=4, bounds=(0, None)).fit([1]).pdf([-1, 0.5, 2])
    array([0.  , 0.5 , 0.25])
    """

    def __init__(
        self,
        kernel: str | Callable[[FloatArray], ArrayLike] = "gaussian",
        bandwidth: str | ArrayLike = "silverman",
        bounds: Sequence | None = None,
    ) -> None:
        self.kernel = kernel
        self.bandwidth = bandwidth
        self.bounds = bounds

    def logpdf(self, X: Any) -> FloatArray:
        X = self._queries(X)
        if not X.size:  # every feature is ignored
            return np.zeros(len(X))
        M, D = self._sums.samples.shape
        k = self._kernel()
        w = self._sums.width
        log_S = self._sums.log_sums(k, X, definition=log_kernel_sum)
        log_V = k.log_volume(D) + np.log(w).sum()  # V is w^D times the volume at width 1
        return log_S - (np.log(M) + log_V)

    def fit(self, X: Any, y: None = None) -> Self:
        with self._training(X) as (X, classes):
            self._fitted_kernel: Any = self.kernel
            k = self._kernel(check=True)
            D = X.shape[1]
            if isinstance(self.bandwidth, str):
                # A rule gives a Gaussian's σ. Any other kernel takes the width of equal variance.
                rule = RULES[one_of(self.bandwidth, "bandwidth rule", RULES)]
                w = rule(X, classes.spread(X)) / np.sqrt(k.variance(D)) if D else np.empty(0)
                self.bandwidth_ = self._with_constants(w, fill=1)
            else:
                self.bandwidth_ = per_feature(self.bandwidth, "bandwidth", self.n_features_in_)
                w = self._without_constants(self.bandwidth_)
            if self.bounds is None:
                self._sums = KernelSums(X.copy(), w)
            else:
                bounds = as_bounds(self.bounds, self.n_features_in_)
                columns = self._names() or range(self.n_features_in_)
                require_within(self._with_constants(X), bounds, self.bandwidth_, columns)
                self._sums = ReflectedSums(X.copy(), w, self._without_constants(bounds), k)
        return self

    def _kernel(self, *, check: bool = False) -> Kernel:
        k = self._fitted_kernel
        if callable(k):
            return own_kernel(k, int(self.used_features_.sum()), check=check)
        return k if isinstance(k, Kernel) else KERNELS[one_of(k, "kernel", KERNELS)]

    def _marginal(self, kept: NDArray[np.intp]) -> Self:
        k = self._kernel().marginal(len(self._sums.width) - len(kept))
        sums = self._sums.marginal(self._among_used(kept))
        return self._with(len(kept), _fitted_kernel=k, _sums=sums)

    def sample(self, n: int = 1, random_state: Seed = None) -> FloatArray:
        n, rng = self._generator(n, random_state)
        if not self.used_features_.any():
            return np.tile(self._constants, (n, 1))
        return self._with_constants(self._sums.draw(self._kernel(), n, rng))

    def _interval(self, low: float, high: float) -> float:
        return self._sums.mass_between(self._kernel(), low, high)

    def pdf_grid(self, *axes: ArrayLike) -> FloatArray:
        """Return p(x) on a grid, quickly.

        A large job bins the samples. That is within about 2% of the peak, and says nothing of far
        tails. The hypercube, the sphere and your own kernels are never binned.

        Parameters
        ----------
        *axes : array_like
            Evenly spaced values for each feature, of which there may be up to three.

        Returns
        -------
        ndarray of shape (len(a), len(b), ...)
            For the axes a and b, entry [i, j] is the density at (a[i], b[j]).

        Examples
        --------
        >>> KernelDensity("hypercube", 2).fit([[0, 0]]).pdf_grid([0, 2], [0, 1, 2])
        array([[0.25, 0.25, 0.  ],
               [0.  , 0.  , 0.  ]])
        """
        self._require_fitted()
        grid = as_axes(axes, self.n_features_in_)
        binned = self._sums.on_grid(self._kernel(), grid) if self.used_features_.all() else None
        return at_nodes(self.pdf, grid) if binned is None else binned
