"""The three kinds of exercise: a function to write, a value to work out, and a choice."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from keyword import iskeyword
from typing import Any

import numpy as np

Case = tuple[Any, ...]
"""The arguments of one call: numbers, text, arrays, or lists of them."""


@dataclass(frozen=True, eq=False)
class Exercise:
    """A named answer, what it is worth, and the ways in which it usually goes wrong."""

    name: str
    solution: Any
    _: KW_ONLY
    points: int = 1
    mistakes: Mapping[str, Any] = field(default_factory=dict)
    """For each message, the wrong answer that earns it, in the same form as the solution."""
    hints: Sequence[str] = ()
    task: str = ""
    """The wording on a private sheet. The course's own tasks are in its notebooks."""
    rtol: float = 1e-6
    atol: float = 1e-12

    def __post_init__(self) -> None:
        if not self.name.isidentifier() or iskeyword(self.name):
            raise ValueError(f"{self.name!r} cannot name an exercise: it must be a Python name.")
        if not self.points > 0:
            raise ValueError(f"{self.name} must be worth more than 0 points, not {self.points}.")


@dataclass(frozen=True, eq=False, kw_only=True)
class Value(Exercise):
    """A number, list or word to work out. By default three significant digits are enough."""

    rtol: float = 5e-3


@dataclass(frozen=True, eq=False, kw_only=True)
class Choice(Exercise):
    """A question whose answer is one of the letters in `options`."""

    options: str = "abcd"


@dataclass(frozen=True, eq=False, kw_only=True)
class Function(Exercise):
    """A function to write, tried on the cases that `cases(rng)` yields. See `exercise`."""

    cases: Callable[[np.random.Generator], Iterable[Case]]
    rules_out: Sequence[str] = ()
    """Ready-made functions and classes that earn nothing, such as "numpy.histogram"."""

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """Call the solution, so that a mistake can be written as a change to it."""
        return self.solution(*args, **kwargs)

    @property
    def parameters(self) -> list[str]:
        """The names of the arguments that a student's function takes."""
        signature = inspect.signature(self.solution).parameters.values()
        return [p.name for p in signature if p.kind is not p.KEYWORD_ONLY]


def exercise(**details: Any) -> Callable[[Callable], Function]:
    """Make the decorated solution into a `Function` exercise of the same name.

    Its docstring is the task. Keyword-only arguments are hidden from students, so mistakes may
    use them to vary the solution.
    """

    def define(solution: Callable) -> Function:
        task = details.pop("task", inspect.getdoc(solution) or "")
        return Function(solution.__name__, solution, task=task, **details)

    return define
