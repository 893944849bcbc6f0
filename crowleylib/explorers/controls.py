"""The kinds of control, all in one look."""

from collections.abc import Iterable
from typing import Any

import ipywidgets as widgets
import numpy as np


def _look(label: str, width: int = 400) -> dict[str, Any]:
    style, layout = {"description_width": "140px"}, {"width": f"{width}px", "max_width": "100%"}
    return {"description": label, "style": style, "layout": layout}


def slider(label: str, value: float, low: float, high: float, step: float) -> widgets.FloatSlider:
    """Return a slider for a real number."""
    decimals = max(0, -int(np.floor(np.log10(step) + 1e-9)))  # enough to show one step
    return widgets.FloatSlider(
        value, min=low, max=high, step=step, readout_format=f".{decimals}f", **_look(label)
    )


def whole_slider(label: str, value: int, low: int, high: int) -> widgets.IntSlider:
    """Return a slider for a whole number."""
    return widgets.IntSlider(value, min=low, max=high, **_look(label))


def log_slider(label: str, value: float, low: float, high: float) -> widgets.FloatLogSlider:
    """Return a slider on which equal moves multiply the value by equal factors."""
    start, here, end = np.log10([low, value, high])
    # The browser snaps the handle to a step, so the first value has to lie on one.
    below = round(100 * (here - start) / (end - start))
    step = (here - start) / below if below else (end - start) / 100
    return widgets.FloatLogSlider(
        value, min=start, max=end, step=step, readout_format=".3r", **_look(label)
    )


def steps(label: str, value: Any, options: Iterable[Any]) -> widgets.SelectionSlider:
    """Return a slider that stops only at the listed values."""
    return widgets.SelectionSlider(value=value, options=list(options), **_look(label))


def menu(label: str, value: Any, options: Iterable[Any]) -> widgets.Dropdown:
    """Return a drop-down list."""
    return widgets.Dropdown(value=value, options=list(options), **_look(label))


def switch(label: str, value: bool = False) -> widgets.Checkbox:
    """Return a tick box."""
    return widgets.Checkbox(value, **_look(label))
