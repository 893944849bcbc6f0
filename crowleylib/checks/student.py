"""What a student calls in a sheet."""

import inspect
from collections import Counter
from collections.abc import Mapping
from html import escape
from typing import Any

import numpy as np

from .attempt import attempt
from .catalogue import find_exercise, find_sheet, sheets
from .exercise import Exercise
from .judging import Curves, Status, Verdict, draw_cases, judge

_COLOURS = {Status.RIGHT: "#009E73", Status.NOT_ATTEMPTED: "#999999"}
_WRONG, _HINT = "#D55E00", "#0072B2"
_hints_given: Counter[str] = Counter()


def check(name: str) -> None:
    """Try the answer called `name` on fresh inputs, and say what it gets right or wrong."""
    try:
        exercise = find_exercise(_as_name(name))
    except LookupError as error:
        return _say("Nothing was checked.", str(error), _WRONG)
    verdict = assess(exercise, _callers_variables())
    if verdict.status is Status.RIGHT:
        earned = f"{exercise.points} point{'s' * (exercise.points != 1)}."
        return _say(f"✓ {exercise.name}: right.", earned, _COLOURS[Status.RIGHT])
    title = f"{_mark(verdict)} {exercise.name}: {verdict.status}."
    _say(title, verdict.message, _COLOURS.get(verdict.status, _WRONG), verdict.detail)
    return _draw(verdict.curves) if verdict.curves and _in_notebook() else None


def hint(name: str) -> None:
    """Show one more of the exercise's hints each time it is called."""
    try:
        exercise = find_exercise(_as_name(name))
    except LookupError as error:
        return _say("No hint.", str(error), _WRONG)
    _hints_given[exercise.name] += 1
    for number, text in enumerate(exercise.hints[: _hints_given[exercise.name]], 1):
        _say(f"Hint {number} of {len(exercise.hints)}.", text, _HINT)
    return None


def score(sheet: str | int) -> None:
    """Check every answer of a sheet, given by number, and show the points."""
    try:
        exercises = sheets()[find_sheet(sheet)]
    except LookupError as error:
        return _say("No score.", str(error), _WRONG)
    variables = _callers_variables()
    verdicts = {exercise: assess(exercise, variables) for exercise in exercises}
    earned = {e: e.points * (verdict.status is Status.RIGHT) for e, verdict in verdicts.items()}
    width = max(len(exercise.name) for exercise in exercises)
    rows = [
        f"{_mark(verdict)} {e.name:{width}}  {earned[e]}/{e.points}  {verdict.status}"
        for e, verdict in verdicts.items()
    ]
    total, possible = sum(earned.values()), sum(exercise.points for exercise in exercises)
    colour = _COLOURS[Status.RIGHT] if total == possible else _HINT
    return _say(f"Score: {total} of {possible} points.", "", colour, "\n".join(rows))


def assess(exercise: Exercise, variables: Mapping[str, Any], seed: int | None = None) -> Verdict:
    """Return the verdict on the exercise's answer among `variables`."""
    cases = draw_cases(exercise, np.random.default_rng(seed))
    rules_out = getattr(exercise, "rules_out", ())
    return judge(exercise, cases, attempt(variables, exercise.name, cases, rules_out))


def _as_name(name: Any) -> str:
    """Accept check(parzen_density), with the quotes forgotten."""
    if not isinstance(name, str) and not hasattr(name, "__name__"):
        raise LookupError('Give the name of the exercise in quotes, as in check("parzen_density").')
    return getattr(name, "__name__", name)


def _callers_variables() -> dict[str, Any]:
    frame = inspect.stack(0)[2].frame
    return {**frame.f_globals, **frame.f_locals}


def _mark(verdict: Verdict) -> str:
    return {Status.RIGHT: "✓", Status.NOT_ATTEMPTED: "○"}.get(verdict.status, "✗")


def _in_notebook() -> bool:
    from IPython import get_ipython  # only now, so that `from crowleylib import *` stays light

    return hasattr(get_ipython(), "kernel")


def _say(title: str, message: str, colour: str, detail: str = "") -> None:
    text = f"{title} {message}".strip() + "".join(f"\n    {line}" for line in detail.splitlines())
    if not _in_notebook():
        return print(text)
    from IPython.display import display

    block = f'<pre style="margin: 0.5em 0 0; white-space: pre-wrap">{escape(detail)}</pre>'
    html = (
        f'<div class="tex2jax_ignore mathjax_ignore" style="border-left: 4px solid {colour}; '
        f'padding: 0.3em 0.8em"><b>{escape(title)}</b> {escape(message)}'
        f"{block * bool(detail)}</div>"
    )
    return display({"text/html": html, "text/plain": text}, raw=True)


def _draw(curves: Curves) -> None:
    from .. import plots

    figure, ax = plots.figure(size=(5.5, 2.6))
    ax.plot(curves.axis, curves.expected, "--", color=plots.TRUTH, label="expected")
    ax.plot(curves.axis, curves.given, color=plots.OWN, label="yours")
    ax.set(xlabel=curves.axis_name, ylabel="result", title="Both results on a longer input")
    ax.legend()
    plots.show(figure, f"Your result and the expected one, drawn against {curves.axis_name}.")
