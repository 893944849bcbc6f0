"""The neighbours explorer has its own search on a line, which must agree with the library's."""

import numpy as np
import pytest

from crowleylib import NeighborsDensity
from crowleylib.explorers.neighbors import NeighborsExplorer

pytestmark = pytest.mark.filterwarnings("error")
rng = np.random.default_rng(0)
SAMPLES = {
    "penguins": None,
    "two samples": [1, 2],
    "dice": rng.integers(1, 7, 200),
    "tiny unit": rng.normal(size=50) * 1e-9,
    "large offset": 1e9 + rng.normal(size=50).round(1),
    "equal but for rounding": [0.1 + 0.2, 0.3, 1],
}


@pytest.mark.parametrize("samples", SAMPLES.values(), ids=SAMPLES)
def test_the_estimate_is_the_library_s(samples):
    explorer = NeighborsExplorer(samples)
    x = np.union1d(explorer.x, explorer.samples)
    for S in (1, 2, explorer.controls["S"].max):
        expected = NeighborsDensity(S).fit(explorer.samples).pdf(x)
        np.testing.assert_allclose(explorer._estimate(x, S)[1], expected, rtol=1e-5)


def test_infinite_density_is_marked_and_reported():
    explorer = NeighborsExplorer()
    explorer.set(S=7, query=41.1)
    assert explorer.numbers["p(x) = S/(MV)"].startswith("∞")
    with explorer._drawn():
        marks = [line.get_xdata() for line in explorer.ax.lines if line.get_marker() == "^"]
    np.testing.assert_array_equal(marks, [[41.1]])


def test_a_reader_s_function_gets_columns_and_s():
    explorer = NeighborsExplorer(own=lambda x, samples, S: NeighborsDensity(S).fit(samples).pdf(x))
    assert explorer.numbers["your function"] == "the dashed red curve"
