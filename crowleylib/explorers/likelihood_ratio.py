"""Five decision tasks on one problem, each solved by thresholds on the same likelihood ratio."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from scipy.special import logit

from .. import datasets, plots
from .._core.inputs import one_of
from ..decisions.bayes import BayesClassifier
from ..decisions.bayes_rule import minimum_risk
from ..decisions.strategies import Strategy, minimax, neyman_pearson, wald
from ..densities.counts import BernoulliDensity
from ..plots.cube import CORNERS, DECISION_COLOURS, NAMES
from .controls import log_slider, menu, slider
from .frame import Explorer

_TASKS = ("losses", "rejecting", "Neyman–Pearson", "minimax", "Wald")
_TASKS_USING = {
    "miss_cost": ("losses", "rejecting"),
    "referral_cost": ("rejecting",),
    "bound": ("Neyman–Pearson", "Wald"),
}


class TaskExplorer(Explorer):
    """The thresholds that each task puts on three features of a tumour. A false alarm costs 1.

    Moving a slider that the present task does not use changes to a task that does.

    Parameters
    ----------
    tasks : sequence of str, optional
        The tasks in the menu, out of "losses", "rejecting", "Neyman–Pearson", "minimax" and
        "Wald". The first is shown first, and only the sliders that they use are there.

    Examples
    --------
    >>> explorer = TaskExplorer(["minimax"])
    >>> explorer.numbers["misses"]
    '14.1%'
    """

    alt = (
        "On the left, eight corners are placed by their log likelihood ratio, and thresholds divide"
        " them. On the right is the ROC curve."
    )
    size = (9.5, 3.8)

    def __init__(self, tasks: Sequence[str] = _TASKS) -> None:
        self.tasks = [one_of(task, "task", _TASKS) for task in np.atleast_1d(tasks).tolist()]
        if not self.tasks:
            raise ValueError(f"Name at least one of the tasks: {', '.join(_TASKS)}.")
        X, y = datasets.breast_cancer()
        (X, y), _ = datasets.halves(X[:, [0, 1, 4]], np.where(y == 0, "malignant", "benign"))
        self.model = BayesClassifier(BernoulliDensity()).fit(np.median(X, axis=0) < X, y)
        self.p1, self.p2 = (density.pdf(CORNERS) for density in self.model.densities_)
        sliders = {
            "miss_cost": log_slider("cost of a miss", 10, 0.1, 100),
            "referral_cost": slider("cost of a referral", 0.4, 0.05, 1, 0.05),
            "bound": slider("error bound", 0.05, 0.01, 0.3, 0.01),
        }
        super().__init__(
            **{name: control for name, control in sliders.items() if self._tasks_using(name)},
            task=menu("task", self.tasks[0], self.tasks),
        )

    def _tasks_using(self, name: str) -> list[str]:
        return [task for task in self.tasks if task in _TASKS_USING.get(name, _TASKS)]

    def follow(self, name: str) -> dict[str, str]:
        tasks = self._tasks_using(name)
        return {} if self.values["task"] in tasks else {"task": tasks[0]}

    def layout(self, figure: Figure) -> None:
        self.ax, self.roc_ax = figure.subplots(1, 2, width_ratios=[7, 4])
        plots.draw_ratios(self.ax, self.p1, self.p2, ("benign", "malignant"))
        self.ax.set(title="Decide benign on blue, malignant on orange; refer on grey")
        figure.legend(loc="outside lower left", ncols=2)
        order = np.argsort(self.p1 / self.p2)
        curve = (np.append(0, p[order].cumsum()) for p in (self.p1, self.p2))
        self.roc_ax.plot(*curve, ".-", color=plots.FAINT)
        self.roc_ax.set(xlabel="benign above the threshold", ylabel="malignant above the threshold")
        self.roc_ax.set(aspect="equal", title="ROC curve")

    def _least_risk(self, miss: float, referral: float) -> Strategy:
        loss = [[0, 1, referral], [miss, 0, referral]]
        decisions = np.eye(3)[minimum_risk(self.model.predict_proba(CORNERS), loss)]
        low = referral / miss
        high = 1 - referral
        posteriors = [low, high] if low < high else [1 / (1 + miss)]
        given1 = self.p1 @ decisions
        given2 = self.p2 @ decisions
        return Strategy(
            tuple(logit(posteriors) - logit(self.model.priors_[1])),
            decisions,
            errors=(given1[1], given2[0]),
            undecided=(given1[2], given2[2]),
        )

    def _solve(self, task: str, settings: dict[str, float]) -> Strategy:
        match task:
            case "losses":
                return self._least_risk(settings["miss_cost"], 1)  # never cheaper than an alarm
            case "rejecting":
                return self._least_risk(settings["miss_cost"], settings["referral_cost"])
            case "Neyman–Pearson":
                return neyman_pearson(self.p1, self.p2, settings["bound"])
            case "minimax":
                return minimax(self.p1, self.p2)
            case _:
                return wald(self.p1, self.p2, (settings["bound"], settings["bound"]))

    def draw(self, task: str, **settings: float) -> dict[str, str]:
        strategy = self._solve(task, settings)
        thresholds = sorted(set(strategy.log_thresholds))
        left, right = self.ax.get_xlim()
        low, high = np.clip([thresholds[0], thresholds[-1]], left, right)
        spans = (left, low), (high, right), (low, high)
        for span, colour in zip(spans, DECISION_COLOURS, strict=True):
            self.ax.axvspan(*span, color=colour, alpha=0.15, linewidth=0)
        for threshold in thresholds:
            self.ax.axvline(threshold, color=plots.ESTIMATE, linestyle="--", linewidth=1.2)

        above = np.column_stack([strategy.decisions[:, 1], 1 - strategy.decisions[:, 0]])
        self.roc_ax.plot(self.p1 @ above, self.p2 @ above, "o", color=plots.ESTIMATE, markersize=9)

        by_coin = np.compress(~np.isclose(strategy.decisions.max(axis=1), 1), NAMES)
        return {
            "thresholds": ", ".join(f"{threshold:z.2f}" for threshold in thresholds),
            "false alarms": f"{strategy.errors[0]:.1%}",
            "misses": f"{strategy.errors[1]:.1%}",
            "referred": "{:.1%} of benign, {:.1%} of malignant".format(*strategy.undecided),
            "a coin decides at": ", ".join(by_coin) or "no corner",
        }
