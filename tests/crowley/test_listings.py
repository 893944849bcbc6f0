"""Finding an answer's code, and answers that are alike."""

import pytest

from crowley.grading.alike import alike_answers
from crowley.grading.listings import listings_of
from crowley.grading.outline import Question, outline_of
from crowley.grading.results import Listing, Mark, Result, SheetResult
from crowleylib.checks.catalogue import built_in_course

LONG = """def f(x, samples, w):
    densities = []
    for point in x:
        count = 0
        for sample in samples:
            if np.all(np.abs(point - sample) <= w / 2):
                count += 1
        densities.append(count / (len(samples) * w ** x.shape[1]))
    return np.array(densities)"""
DISGUISED = (
    LONG.replace("densities", "out")
    .replace("count", "S")
    .replace("w):", 'w: float):\n    """Mine."""\n\n    # my own work')
    .replace("w / 2", "(w/2)")
)


@pytest.mark.parametrize(
    ("cells", "origins", "expected"),
    [
        (
            ["\n%time 1\n@cache\ndef f():\n    pass\ncheck('f')"],
            {},
            [(3, "@cache\ndef f():\n    pass")],
        ),
        (["def f(): 1\ndef f(): 2", "def f(: 3"], {}, [(2, "def f(): 2")]),
        (["def f(:\n    3\n"], {}, [(1, "def f(:\n    3")]),
        (["f = []\nf.append(1)\ncheck('f')"], {}, [(1, "f = []\nf.append(1)")]),
        (
            ["def f(x): return g(x) + other(np.pi)", "x = 1\ndef g(y): pass", "import numpy as np"],
            {"g": 1, "x": 1, "np": 2, "other": 1},
            [(1, "def f(x): return g(x) + other(np.pi)"), (2, "def g(y): pass")],
        ),
    ],
)
def test_the_code_has_the_line_numbers_of_its_cell(cells, origins, expected):
    listings = listings_of("f", cells, {"f": 0, **origins}, ["other"])
    assert [(listing.first, listing.text) for listing in listings] == expected


def groups(*answers, text=False):
    def result(number, answer):
        code = [Listing("f", 1, answer, False)]
        mark = Mark("f", 1, 1, "right", code=code, text=answer if text else "")
        return Result(str(number), sheets={"exam": SheetResult("", [mark], [])})

    results = [result(*pair) for pair in enumerate(answers)]
    return [students for students, _ in alike_answers(results, Question("f", 1), ["f"])]


def test_a_plots_code_is_listed_once():
    cell = "fig, ax = plt.subplots()\nax.plot([1, 2])\nax.set(title='A')\nroc = fig"
    listings = listings_of("roc", [cell], dict.fromkeys(["fig", "ax", "roc"], 0), ())
    lines = [line for listing in listings for line in listing.text.split("\n")]
    assert sorted(lines) == sorted(cell.split("\n"))


def test_names_comments_and_layout_hide_no_copy():
    others = [LONG.replace("<=", "<"), LONG.replace("np.all", "np.any"), "def f(:"]
    assert groups(LONG, *others, DISGUISED, LONG.replace("point - sample", "sample - point")) == [
        ["0", "4"]
    ]


def test_short_or_common_answers_mean_nothing():
    assert groups(*["def f(x, w):\n    return np.mean(np.abs(x) <= w / 2) / w"] * 2) == []
    assert groups(*[LONG] * 6, *["def f(): pass"] * 6) == []
    assert groups("Too few samples.", "Too few samples.", text=True) == []
    assert groups("Too few samples. " * 7, "too few\nsamples. " * 7, text=True) == [["0", "1"]]


def test_every_exercise_of_the_course_has_a_title_of_its_own():
    for questions in outline_of(built_in_course().sheets()).values():
        assert len({question.title for question in questions} - {""}) == len(questions)
        assert all(question.task for question in questions if question.by_hand)
