"""A function is ruled out under whatever name and in whatever thread, even a compiled one."""

import math
import sys
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from crowleylib.checks import Function
from crowleylib.checks.ruling_out import watching
from crowleylib.checks.student import assess
from crowleylib.checks.verdict import Status


@pytest.fixture
def status(defined_by):
    def of(rules_out, code):
        cases = [(0.5,), (2.0,)]
        exercise = Function("f", math.tanh, cases=lambda rng: cases, rules_out=[rules_out])
        variables = defined_by(f"import math, numpy as np\n{code}", stack=stack)
        return assess(exercise, variables, locate=False).status

    with ExitStack() as stack:
        yield of


@pytest.mark.parametrize(
    ("rules_out", "code"),
    [
        ("math.tanh", "f = lambda x: math.tanh(x)"),
        ("math.tanh", "f = math.tanh"),
        ("math.tanh", "f = lambda x: next(map(math.tanh, [x]))"),
        ("math.tanh", "f = lambda x: getattr(math, 'tanh')(x)"),
        ("math.tanh", "each = np.vectorize(math.tanh)\nf = lambda x: each(x)"),
        ("numpy.tanh", "f = lambda x: np.tanh(x)"),
        ("numpy.tanh", "def f(x):\n    from numpy import tanh as t\n    return t(x)"),
        ("numpy.tanh", "g = lambda x: np.tanh(x)\nf = lambda x: g(x)"),
        ("numpy.add", "f = lambda x: np.add.reduce([math.tanh(x)])"),
        (
            "scipy.special.expit",
            "from scipy import special\nf = lambda x: 2 * special.expit(2 * x) - 1",
        ),
        ("numpy.tanh", "f = lambda x: sum(np.tanh(v) for v in [x])"),
        ("numpy.tanh", "def f(x):\n    return (\n        np\n        .tanh(x)\n    )"),
        ("numpy.tanh", "f = (lambda t: lambda x: t(x))(np.tanh)"),
        ("builtins.sorted", "f = lambda x: sorted([math.tanh(x)])[0]"),
    ],
)
def test_it_is_ruled_out(status, rules_out, code):
    assert status(rules_out, code) is Status.RULED_OUT


@pytest.mark.parametrize(
    ("rules_out", "code"),
    [
        ("math.tanh", "f = lambda x: np.tanh(math.fabs(x))"),
        ("math.tanh", "f = lambda x: math.fabs(np.tanh(x))"),
        ("numpy.tanh", "from numpy import tanh\nf = lambda x: math.tanh(x)"),
        ("numpy.tanh", "g, f = lambda x: np.tanh(x), lambda x: np.sinh(x) / np.cosh(x)"),
        ("numpy.tanh", "from numpy import tanh\nf = lambda x: np.sinh(x) / np.cosh(x)"),
        ("numpy.tanh", "def f(x):\n    tanh = math.sinh(x) / math.cosh(x)\n    return tanh"),
    ],
)
def test_a_like_name_is_not(status, rules_out, code):
    assert status(rules_out, code) is Status.RIGHT


HELPER = """
import queue, statistics, threading
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.pool import ThreadPool
from joblib import Parallel, delayed
def g(x):
    return statistics.fmean([np.tanh(x)])
"""
THREADS = {
    "a thread": """def f(x):
    results = []
    thread = threading.Thread(target=lambda: results.append(g(x)))
    thread.start(), thread.join()
    return results[0]""",
    "a new executor": """def f(x):
    with ThreadPoolExecutor() as pool:
        return pool.submit(g, x=x).result()""",
    "joblib": "f = lambda x: Parallel(2, prefer='threads')([delayed(g)(x)])[0]",
    "an executor started by the first call": """pool = stack.enter_context(ThreadPoolExecutor(1))
f = lambda x: next(pool.map(g, [x]))""",
    "an executor started before": """pool = stack.enter_context(ThreadPoolExecutor(1))
pool.submit(int).result()
f = lambda x: pool.submit(g, x).result()""",
    "a pool started before": """pool = stack.enter_context(ThreadPool(1))
f = lambda x: pool.map(g, [x])[0]""",
    "joblib started before": """pool = stack.enter_context(Parallel(2, prefer="threads"))
pool([delayed(int)()])
f = lambda x: pool([delayed(g)(x)])[0]""",
    "a thread that waits on a queue": """tasks, results = queue.Queue(), queue.Queue()
def serve():
    for _ in range(2):
        results.put(g(tasks.get()))
threading.Thread(target=serve, daemon=True).start()
f = lambda x: tasks.put(x) or results.get()""",
}


@pytest.mark.parametrize("way", THREADS)
@pytest.mark.parametrize(
    ("rules_out", "expected"),
    [
        ("statistics.fmean", Status.RULED_OUT),
        ("numpy.tanh", Status.RULED_OUT),
        ("statistics.median", Status.RIGHT),
    ],
)
def test_in_another_thread(status, way, rules_out, expected):
    assert status(rules_out, HELPER + THREADS[way]) is expected


def test_no_thread_is_watched_afterwards():
    methods = dict(vars(Future))
    with ThreadPoolExecutor(1) as pool:
        with watching(None, []):
            assert pool.submit(sys.getprofile).result()
        assert pool.submit(sys.getprofile).result() is None
    assert (sys.getprofile(), threading.getprofile()) == (None, None)
    assert vars(Future) == methods
