"""The bandwidth explorer's numbers and picture, beside plain sums over the samples."""

import numpy as np
import pytest

from crowleylib.explorers.controls import limits
from crowleylib.explorers.kernels import BandwidthExplorer

pytestmark = pytest.mark.filterwarnings("error")
rng = np.random.default_rng(0)
SAMPLES = {
    "penguins": None,
    "skewed": rng.lognormal(10, 1.5, 150),
    "one far out": np.append(rng.normal(size=100), 9999),
}
SHAPES = {
    "hypercube": lambda u: np.abs(u) <= 0.5 + 1e-9,
    "triangle": lambda u: (1 - 2 * np.abs(u)).clip(0),
    "gaussian": lambda u: np.exp(-(u**2) / 2),
}


@pytest.fixture(scope="module", params=SAMPLES)
def explorer(request):
    return BandwidthExplorer(SAMPLES[request.param])


@pytest.mark.parametrize("kernel", SHAPES)
def test_the_highest_spike_is_counted_and_in_view(explorer, kernel):
    w = limits(explorer.controls["bandwidth"])[0]
    samples = explorer.samples.ravel()
    x = np.add.outer(samples, np.linspace(-w, w, 41)).reshape(-1, 1)
    S = SHAPES[kernel]((x - samples) / w).sum(axis=1).max()
    explorer.set(kernel=kernel, bandwidth=w)
    assert float(explorer.numbers["S at the highest point"]) == pytest.approx(S, abs=0.11)
    assert explorer.ax.get_ylim()[1] > S / (len(samples) * float(explorer.numbers["V"]))


@pytest.mark.parametrize("kernel", SHAPES)
def test_the_held_out_curve_and_its_dot_are_in_view(explorer, kernel):
    explorer.set(kernel=kernel)
    with explorer._drawn():
        curve, _, dot = (line.get_ydata() for line in explorer.score_ax.lines)
    low, high = explorer.score_ax.get_ylim()
    assert np.sum((low < curve) & (curve < high)) >= 2
    assert low <= dot[0] <= high


def test_a_far_sample_is_named_and_does_not_squeeze_the_rest():
    explorer = BandwidthExplorer(SAMPLES["one far out"], "cost in $ or US$")
    assert explorer.ax.get_xlim()[1] < 5
    assert explorer.ax.get_xlabel() == r"cost in \$ or US\$ (samples beyond this axis: 1)"


def test_the_readers_own_kernel():
    explorer = BandwidthExplorer([0, 0, 0, 2], kernel=lambda u: np.exp(-np.abs(u)) / 2)
    explorer.set(bandwidth=1)
    assert explorer.values["kernel"] == "your own"
    assert explorer.numbers["S at the highest point"] == f"{(3 + np.exp(-2)) / 2:.1f}"


@pytest.mark.parametrize(
    ("kernel", "message"), [("box", "hypercube"), (lambda u: np.exp(-np.abs(u)), "integrates to")]
)
def test_what_is_no_kernel_is_refused(kernel, message):
    with pytest.raises(ValueError, match=message):
        BandwidthExplorer([0, 1, 3], kernel=kernel)
