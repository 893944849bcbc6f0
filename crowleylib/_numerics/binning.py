"""The kernel estimate on a grid: share each sample among its nearest nodes, then convolve."""

from collections.abc import Callable
from functools import reduce
from itertools import product

import numpy as np
from scipy.fft import set_workers

from .blocks import CACHE_VALUES, cores, in_blocks, slices
from .kernel_shapes import Kernel
from .rounding import TOLERANCE, FloatArray

_MAX_NODES = 2**22
_GAUSSIAN_REACH = 6  # the mass beyond is 2e-9


def at_nodes(function: Callable[[FloatArray], FloatArray], axes: list[FloatArray]) -> FloatArray:
    """Return the function's value at every node of the grid, a block of nodes at a time."""
    shape = [len(axis) for axis in axes]

    def values(rows: slice) -> FloatArray:
        nodes = np.unravel_index(np.arange(rows.start, rows.stop), shape)
        return function(np.column_stack([a[i] for a, i in zip(axes, nodes, strict=True)]))

    return in_blocks(values, int(np.prod(shape)), CACHE_VALUES, threads=False).reshape(shape)


def can_be_binned(kernel: Kernel) -> bool:
    """Return whether the kernel has a known reach, and no step for binning to blur.

    Repeated values on the edge of a flat window would count by half.
    """
    return kernel.gaussian or (kernel.reach < np.inf and not kernel.flat)


def binned_estimate(
    samples: FloatArray, kernel: Kernel, width: FloatArray, axes: list[FloatArray]
) -> FloatArray | None:
    """Return the estimate on the grid, or None where binning would be coarse or no quicker."""
    from scipy.signal import fftconvolve  # slow to import, and needed only here

    M, D = samples.shape
    reach = _GAUSSIAN_REACH if kernel.gaussian else kernel.reach
    lengths = np.array([len(axis) for axis in axes])
    if not can_be_binned(kernel) or M * lengths.prod() <= 2**21:
        return None
    start = np.array([axis[0] for axis in axes])
    axis_step = (np.array([axis[-1] for axis in axes]) - start) / (lengths - 1)
    sigma = width * np.sqrt(kernel.variance(D))

    # Bins finer than the axes keep the error low. Among many samples it averages out anyway.
    choices = (16, 8, 4) if not kernel.gaussian else (4, 2) if M >= 10**5 else (16, 8, 4, 2)
    for bins_per_sigma in choices:
        refinement = np.ceil(bins_per_sigma * np.abs(axis_step) / sigma)
        step = axis_step / refinement
        margin = np.ceil(reach * width / np.abs(step)) + 1  # samples outside the axes count too
        shape = (lengths - 1) * refinement + 1 + 2 * margin
        if shape.prod() <= _MAX_NODES:
            break
    else:
        return None

    counts = _linear_binning(samples, start, step, margin, shape.astype(int))
    offsets = [np.arange(-m, m + 1) * s for m, s in zip(margin, step / width, strict=True)]
    u = np.moveaxis(np.array(np.meshgrid(*offsets, indexing="ij")), 0, -1)
    heights = np.exp(kernel.log_shape(u, np.array(TOLERANCE)))
    with set_workers(cores()):
        sums = fftconvolve(counts, heights / heights.sum(), mode="valid")
    sums = sums[tuple(slice(None, None, int(every)) for every in refinement)]
    # What lies below the FFT's own noise is zero.
    return np.where(sums > 1e-13 * counts.max(), sums, 0) / (M * np.abs(step).prod())


def _linear_binning(
    samples: FloatArray, start: FloatArray, step: FloatArray, margin: FloatArray, shape: np.ndarray
) -> FloatArray:
    padded = shape + 3  # a spare node before and two after collect the samples out of reach
    strides = np.array([padded[d + 1 :].prod() for d in range(len(shape))])
    counts = np.zeros(padded.prod())
    for rows in slices(len(samples), CACHE_VALUES // 4):
        first = 0
        shares = []
        for d, values in enumerate(samples[rows].T):
            place = ((values - start[d]) / step[d] + (margin[d] + 1)).clip(0, shape[d] + 1)
            node = place.astype(np.intp)
            place -= node
            first = first + node * strides[d]
            shares.append((1 - place, place))
        for corner in product((0, 1), repeat=len(shape)):
            weights = reduce(np.multiply, [shares[d][side] for d, side in enumerate(corner)])
            np.add.at(counts[strides @ corner :], first, weights)
    return counts.reshape(padded)[(slice(1, -2),) * len(shape)]
