"""The estimators beside their peers. Fit and evaluation both count, and results must agree."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import faiss
import numpy as np
from KDEpy import FFTKDE
from numpy.typing import NDArray
from scipy.stats import gaussian_kde
from sklearn import neighbors
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB
from statsmodels.nonparametric.kernel_density import KDEMultivariate
from threadpoolctl import ThreadpoolController

import crowleylib as cl

from .timing import best_times, print_head, print_row, working_megabytes


@dataclass
class Race:
    """One job, done by this library and by its peers."""

    ours: Callable[[], NDArray]
    peers: dict[str, Callable[[], NDArray]]
    tolerance: float = 1e-8  # of the largest value in the result


def normal(*shape: int) -> NDArray:
    return np.random.default_rng(shape).normal(size=shape)


def gaussian(D: int, scale: int) -> Race:
    X = normal(20_000 * scale, D)
    queries = normal(4_000 * scale, D)
    X -= X.mean(axis=0)  # whitened, so that SciPy's kernel is the same round one
    X = np.linalg.solve(np.linalg.cholesky(np.cov(X.T)), X.T).T.copy()
    return Race(
        lambda: cl.KernelDensity(bandwidth=0.4).fit(X).pdf(queries),
        {
            "SciPy": lambda: gaussian_kde(X.T, 0.4)(queries.T),
            "scikit-learn": lambda: np.exp(
                neighbors.KernelDensity(bandwidth=0.4).fit(X).score_samples(queries)
            ),
        },
        tolerance=1e-6,
    )


def leave_one_out(scale: int) -> Race:
    x = cl.datasets.two_humps().sample(2_000 * scale, 0)

    @np.errstate(invalid="ignore")  # its search tries negative widths
    def peer() -> NDArray:
        return KDEMultivariate(x, "c", bw="cv_ml", rng=0).bw

    return Race(
        lambda: cl.KernelDensity(bandwidth="likelihood-cv").fit(x).bandwidth_,
        {"statsmodels": peer},
        tolerance=0.01,  # statsmodels stops its search at 0.001
    )


def sphere(scale: int) -> Race:
    X = normal(100_000 * scale, 2)
    queries = normal(10_000 * scale, 2)
    peer = neighbors.KernelDensity(kernel="tophat", bandwidth=0.2)
    return Race(
        lambda: cl.KernelDensity("sphere", 0.2).fit(X).pdf(queries),
        {"scikit-learn": lambda: np.exp(peer.fit(X).score_samples(queries))},
    )


def grid(scale: int) -> Race:
    X = normal(10**6 * scale, 2)
    axis = np.linspace(-6.5, 6.5, 256)
    points = np.stack(np.meshgrid(axis, axis, indexing="ij"), axis=-1).reshape(-1, 2)
    return Race(
        lambda: cl.KernelDensity(bandwidth=0.2).fit(X).pdf_grid(axis, axis),
        {"KDEpy": lambda: FFTKDE(bw=0.2).fit(X).evaluate(points).reshape(256, 256)},
        tolerance=0.002,  # both are binned
    )


def pixels(scale: int) -> Race:
    rng = np.random.default_rng(0)
    colours = cl.datasets.photograph().reshape(-1, 3)
    X, frame = (rng.choice(colours, size * scale) for size in (2 * 10**6, 1920 * 1080))
    y = (X[:, 0] > rng.integers(0, 256, len(X), np.uint8)).astype(int)
    edges = np.arange(0, 257, 8)

    def peer() -> NDArray:
        counts = np.stack([np.histogramdd(X[y == k], [edges] * 3)[0] for k in (0, 1)], axis=-1)
        totals = counts.sum(axis=-1, keepdims=True)
        table = np.where(totals > 0, counts / totals.clip(1), np.bincount(y) / len(y))
        return table[tuple(np.digitize(frame, edges).T - 1)]

    return Race(
        lambda: cl.HistogramRatioClassifier(8).fit(X, y).predict_proba(frame),
        {"histogramdd and digitize": peer},
    )


def normals(form: str, M: int, D: int, K: int, scale: int, n: int | None = None) -> Race:
    y = np.arange(M * scale) % K
    X = normal(len(y), D) + normal(K, D)[y] / 2
    peer = QuadraticDiscriminantAnalysis() if form == "full" else GaussianNB(var_smoothing=0)
    return Race(
        lambda: cl.BayesClassifier(cl.NormalDensity(form)).fit(X, y).predict_proba(X[:n]),
        {"scikit-learn": lambda: peer.fit(X, y).predict_proba(X[:n])},
    )


def many_classes(scale: int) -> Race:
    return normals("diagonal", 15_000 * scale, 2, 3_000 * scale, 1, n=5_000)


def nearest(D: int, M: int, n: int, scale: int, *, flag: float = 0) -> Race:
    """Return the race for 15 neighbours. With a `flag`, the first feature is 0 or that value."""
    X = normal(M * scale, D)
    y = np.arange(M * scale) % 5
    queries = normal(n * scale, D)
    if flag:
        for points in X, queries:
            points[:, 0] = flag * (points[:, 0] > 0)
    peer = neighbors.KNeighborsClassifier(15, n_jobs=-1)
    peers = {"scikit-learn on all cores": lambda: peer.fit(X, y).predict_proba(queries)}

    def exact_index() -> NDArray:
        index = faiss.IndexFlatL2(D)
        index.add(X)
        return np.eye(5)[y[index.search(queries, 15)[1]]].mean(axis=1)

    if D > 8 and not flag:  # beside the flag, single precision finds the wrong neighbours
        peers["faiss"] = exact_index
    return Race(lambda: cl.NeighborsClassifier(15).fit(X, y).predict_proba(queries), peers)


# The work, and its race at a given multiple of that size.
RACES: dict[str, Callable[[int], Race]] = {
    "Exact Gaussian estimate, 20,000 × 4,000, D = 2": partial(gaussian, 2),
    "Exact Gaussian estimate, 20,000 × 4,000, D = 8": partial(gaussian, 8),
    "Leave-one-out bandwidth, M = 2,000": leave_one_out,
    "Sphere kernel, 100,000 × 10,000, D = 2": sphere,
    "Grid estimate, 10⁶ samples on 256²": grid,
    "Ratio of histograms, 2·10⁶ pixels, then a 1080p frame": pixels,
    "Normal classes, full, 200,000 × 16, K = 10": partial(normals, "full", 200_000, 16, 10),
    "Normal classes, diagonal, 200,000 × 16, K = 10": partial(normals, "diagonal", 200_000, 16, 10),
    "Normal classes, diagonal, 200 × 5,000, K = 10": partial(normals, "diagonal", 200, 5_000, 10),
    "Normal classes, diagonal, 15,000 × 2, K = 3,000, 5,000 queries": many_classes,
    "15 neighbours, 200,000 × 50,000, D = 3": partial(nearest, 3, 200_000, 50_000),
    "15 neighbours, 20,000 × 5,000, D = 64": partial(nearest, 64, 20_000, 5_000),
    "The same, with one feature that is 0 or 10,000": partial(nearest, 64, 20_000, 5_000, flag=1e4),
}


def speed() -> None:
    """Print which BLAS kernels run, and each job's time beside its fastest peer's."""
    for blas in ThreadpoolController().select(user_api="blas").info():
        print(blas["internal_api"], blas.get("architecture"), "on", blas["num_threads"], "threads")
    print_head("Work", "Fastest peer", "Peer (s)", "Ours (s)", "Ratio")
    for work, make in RACES.items():
        race = make(1)
        (ours, *theirs), (result, *expected) = best_times([race.ours, *race.peers.values()])
        for other in expected:
            np.testing.assert_allclose(result, other, 0, race.tolerance * np.abs(other).max())
        seconds, peer = min(zip(theirs, race.peers, strict=True))
        print_row(work, peer, f"{seconds:.3f}", f"{ours:.3f}", f"{seconds / ours:.1f}×")


def scale() -> None:
    """Print how time and memory grow with ten times the samples and ten times the queries."""
    print_head("Work, times ten", "Time (s)", "Growth", "Working memory (MB)")
    for work, make in RACES.items():
        large = make(10).ours
        (before, after), _ = best_times([make(1).ours, large], rounds=3)
        print_row(work, f"{after:.2f}", f"{after / before:.0f}×", f"{working_megabytes(large):.0f}")
