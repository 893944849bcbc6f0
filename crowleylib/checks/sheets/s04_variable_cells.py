"""Sheet 04: variable-sized cells, and S/(MV)."""

import operator
from collections.abc import Callable, Iterator

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from ..exercise import Case, Choice, Value, exercise

merged_block_by_hand = Value(
    "merged_block_by_hand",
    12 / (200 * 3),
    mistakes={
        "That is S/M, the probability of the block. A density also divides by V.": 12 / 200,
        "That is the probability of each cell. Measure V in mm², not in cells.": 12 / (200 * 6),
        "You divide by the area of one cell. V is the area of the whole block.": 12 / (200 * 0.5),
        "That is S/V, in penguins per mm². Divide by M too.": 12 / 3,
        "You added the block's sides. Its area is their product.": 12 / (200 * 6.5),
    },
    hints=["Work out the block's two sides in mm, and from them its area V."],
)

density_per_square_cm = Value(
    "density_per_square_cm",
    0.015 * 100,
    mistakes={
        "S and M do not change with the unit, but V does, and so the density does.": 0.015,
        "That converts one of the two axes. V is an area.": 0.15,
        "A square centimetre holds more penguins than a square millimetre, not fewer.": 0.00015,
        "V is an area, so both axes count; and a larger unit holds more penguins.": 0.0015,
        "A probability cannot exceed 1, but a density can.": 1,
    },
    hints=["Take a block of 1 mm². What is its probability, and what is its area in cm²?"],
)


def _block_cases(rng: Generator) -> Iterator[Case]:
    for B, D in [(2, 2), (4, 1), (5, 2), (3, 3), (6, 3)]:
        sides = rng.choice([0.5, 1.5, 2.5, 4], (B, D))
        lower = sides.cumsum(axis=0) + rng.integers(1, 5)
        yield rng.integers(3, 20, B), lower, lower + sides


@exercise(
    points=2,
    cases=_block_cases,
    mistakes={
        "That is S/M, each block's probability. Divide by its volume.": lambda S, low, up: (
            S / S.sum()
        ),
        "Your estimate integrates to M. Divide by the number of samples.": lambda S, low, up: (
            block_densities(S, low, up) * S.sum()
        ),
        "You divide by the number of blocks. M is the number of samples.": lambda S, low, up: (
            block_densities(S, low, up) * S.sum() / len(S)
        ),
        "This is right for D = 1 only. A volume is the product of the sides, not their sum.": (
            lambda S, low, up: S / S.sum() / (up - low).sum(axis=1)
        ),
        "You use the first side only. A block has D of them.": lambda S, low, up: (
            S / S.sum() / (up - low)[:, 0]
        ),
        "You multiply the sides of all the blocks together. Give np.prod an axis.": (
            lambda S, low, up: S / S.sum() / (up - low).prod()
        ),
        "Your product runs down the blocks. It should run along the features.": (
            lambda S, low, up: S / S.sum() / (up - low).prod(axis=0)
        ),
        "Your densities add up to 1. It is density times volume that must.": lambda *case: (
            block_densities(*case) / block_densities(*case).sum()
        ),
    },
    hints=["upper - lower holds every side, shape (B, D). M is not given, but the counts know it."],
)
def block_densities(counts: NDArray, lower: NDArray, upper: NDArray) -> NDArray:
    return counts / (counts.sum() * (upper - lower).prod(axis=1))


def _merge_cases(rng: Generator) -> Iterator[Case]:
    least = int(rng.integers(3, 7))
    yield np.array([1, least - 1, least + 2, least - 2, 3, 1]), least
    yield np.array([least, 0, least + 1, 0, 0]), least
    yield np.array([1, 0, 1]), least
    yield np.array([2, least, 1, least]), least
    for N in (10, 20):
        yield rng.poisson(3, N), int(rng.integers(5, 10))


def _closings(
    counts: NDArray, min_count: int, enough: Callable = operator.ge, carry: bool = False
) -> list[int]:
    """Return 0, and each edge at which a block has gathered enough."""
    edges, S = [0], 0
    for edge, count in enumerate(counts, 1):
        S += count
        if enough(S, min_count):
            edges.append(edge)
            S = S - min_count if carry else 0
    return edges


def _to_the_end(edges: list[int], N: int) -> list[int]:
    return [0, *edges[1:-1], N]


@exercise(
    points=3,
    cases=_merge_cases,
    rules_out=["crowleylib.VariableCellDensity"],
    mistakes={
        "A block with exactly min_count samples has enough: ≥, not >.": lambda h, m: _to_the_end(
            _closings(h, m, enough=operator.gt), len(h)
        ),
        "The cells left over at the end are lost. They join the last block.": _closings,
        "The cells left over form a block with too few samples. They join the last one.": (
            lambda h, m: sorted({*_closings(h, m), len(h)})
        ),
        "A block's surplus is carried into the next. Each block starts from 0.": lambda h, m: (
            _to_the_end(_closings(h, m, carry=True), len(h))
        ),
        "Your edges are one too low. A block whose last cell is i ends at edge i + 1.": (
            lambda h, m: _to_the_end([edge - 1 for edge in _closings(h, m)], len(h))
        ),
        "The first edge, 0, is missing.": lambda h, m: merged_cell_edges(h, m)[1:],
        "When no block ever fills, you overwrite the 0. All the cells are then one block.": (
            lambda h, m: [*_closings(h, m)[:-1], len(h)]
        ),
    },
    hints=[
        "Walk along the cells with a running total, and a list of edges that starts as [0].",
        "Whatever is left over, the last edge must be N. Is it a new edge, or a moved one?",
        "Try [1, 0, 1] with min_count = 5 by hand: no block ever closes.",
    ],
)
def merged_cell_edges(counts: NDArray, min_count: int) -> list[int]:
    return _to_the_end(_closings(counts, min_count), len(counts))


def _interval_cases(rng: Generator) -> Iterator[Case]:
    edges = np.array([0.0, 4, 6, 11]) + rng.integers(1, 5)
    for a, b in [(1, 5), (6.5, 8), (-3, 7), (5, 20), (12, 15), (0, 6)]:
        yield edges, rng.integers(3, 15, 3), edges[0] + a, edges[0] + b
    edges = rng.uniform(0.3, 3, 9).cumsum()
    yield edges, rng.integers(3, 15, 8), edges[1] + 0.1, edges[6] + 0.2


def _overlaps(edges: NDArray, a: float, b: float) -> NDArray:
    return np.diff(edges.clip(a, b))


def _shares(edges: NDArray, a: float, b: float) -> NDArray:
    return _overlaps(edges, a, b) / np.diff(edges)


@exercise(
    points=3,
    cases=_interval_cases,
    rules_out=["crowleylib.interval_probability"],
    mistakes={
        "You count the whole of every block that the interval touches. Count the part inside.": (
            lambda e, S, a, b: S @ (_shares(e, a, b) > 0) / S.sum()
        ),
        "You count only the blocks that lie wholly inside. The cut ones give a part too.": (
            lambda e, S, a, b: S @ (_shares(e, a, b) == 1) / S.sum()
        ),
        "You multiply each overlap by S/M. The height of a block is S/(MV).": lambda e, S, a, b: (
            S @ _overlaps(e, a, b) / S.sum()
        ),
        "That is a number of samples. Divide by M.": lambda e, S, a, b: S @ _shares(e, a, b),
        "A block outside the interval gets a negative overlap. It should get 0.": (
            lambda e, S, a, b: (
                S @ ((np.minimum(e[1:], b) - np.maximum(e[:-1], a)) / np.diff(e)) / S.sum()
            )
        ),
        "That is the mean density over the interval. The probability is the area itself.": (
            lambda e, S, a, b: probability_across_blocks(e, S, a, b) / (b - a)
        ),
    },
    hints=[
        "Draw three blocks, and shade the area between a and b. It is a sum of rectangles.",
        "A block's overlap with [a, b] runs from the later start to the earlier end, if at all.",
    ],
)
def probability_across_blocks(edges: NDArray, counts: NDArray, a: float, b: float) -> float:
    return float(counts @ _shares(edges, a, b) / counts.sum())


far_from_every_sample = Choice(
    "far_from_every_sample",
    "b",
    mistakes={
        "A region that grows until it holds S samples is never empty, however far it goes.": "a",
        "The other way round: it is the region of fixed size that finds nothing.": "c",
        "A region of fixed size, far enough away, holds no sample. What is S then?": "d",
    },
    hints=["For each method, ask what S is and what V is at that x."],
)
