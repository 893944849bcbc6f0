"""A teacher's own exercises: loading them, and the sheet that is made of them."""

import re
import sys
from hashlib import sha256
from pathlib import Path

import mistune
import nbformat
import numpy as np
import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner
from crowley.exam_files import fingerprint
from crowley.private import cases_for, load_private, load_private_sheets
from crowley.prose import as_markdown

from crowley.command import main
from crowley.sheets import sheet_from_solution

GUIDE = Path(__file__).parents[2] / "docs" / "private-exercises.md"


def test_the_private_exercises_of_the_teachers_guide(tmp_path, lay_out, crowley, rows):
    checks = tmp_path / "exam.py"
    checks.write_text(re.search(r"```python\n(.*?)```", GUIDE.read_text("utf-8"), re.S)[1], "utf-8")
    crowley("sheet", checks)
    assert "--overwrite" in crowley("sheet", checks, succeeds=False)
    blank = (tmp_path / "exam.ipynb").read_text("utf-8")
    nbformat.validate(nbformat.reads(blank, as_version=4))
    assert not re.search(r"np\.exp|0\.75|forgot|prior of", blank)

    def answered(code, value):
        return blank.replace("...  # your code", code).replace("...  # your answer", value, 1)

    bumps = "return [np.mean(np.exp(-abs(v - samples) / w)) / {} for v in x]"
    files = {
        "Ada/exam.ipynb": answered(bumps.format("(2 * w)"), "3 / 4"),
        "Bo/exam.ipynb": answered(bumps.format("2"), "0.25"),
        "Cy/exam.ipynb": blank,
    }
    crowley("grade", lay_out(tmp_path / "in", files), "--out", tmp_path / "out", "--checks", checks)
    grades = rows(tmp_path / "out" / "grades.csv").values()
    assert [(row["exam"], row["max_total"]) for row in grades] == [
        ("4", "5"),
        ("0", "5"),
        ("0", "5"),
    ]
    assert "right for w = 1 only" in (tmp_path / "out" / "report.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = 1", "defines no exercise"),
        ("x = 1 / 0", "line 2: ZeroDivisionError"),
        ("x = Value('parzen_density', 1)", "another exercise is called parzen_density"),
        ("x = Value('a b', 1)", "must be a Python name"),
        ("x = Value('x', 1, mistakes={'close': 1.001})", "'close' would pass"),
        ("x = Choice('x', 'e')", "fails its own check: 'e' is not one of the options"),
        ("for k in 1, 2: q = Value('x', k, task=str(k))", "another exercise is called x"),
        (
            "x = Scored('x', lambda *_: [0], data=lambda: [([0], [1])] * 2, thresholds={0: 1})",
            "must meet every threshold",
        ),
        ("@exercise(cases=list, rules_out=['np.cov'])\ndef f(x): pass", "takes full names"),
        ("@exercise(cases=list, rules_out='numpy.cov')\ndef f(x): pass", "must be a list"),
        ("@exercise(cases=lambda rng: [(lambda: 1,)])\ndef f(g): return g()", "must be numbers"),
        ("@exercise(cases=lambda rng: [1, 2])\ndef f(x): return x", "must yield tuples"),
        (
            "@exercise(cases=lambda rng: [(0,)])\ndef f(x): return 1 / x",
            "solution raised ZeroDivisionError",
        ),
    ],
)
def test_a_faulty_checks_file_is_refused_before_grading(tmp_path, source, message):
    (tmp_path / "exam.py").write_text(f"from crowleylib.checks import *\n{source}")
    with pytest.raises(ValueError, match=message):
        load_private(tmp_path / "exam.py")


def test_checks_files_must_agree_with_each_other_and_with_the_seed(tmp_path, lay_out):
    source = (
        "from crowleylib.checks import *\n"
        "@exercise(cases=lambda rng: [(int(rng.bit_generator.seed_seq.entropy[0]),)])\n"
        "def f(seed): return 1 / (seed - 7)"
    )
    lay_out(tmp_path, dict.fromkeys(["a.py", "b.py", "old/a.py", "a.ipynb"], source))
    for names, seed, message in [
        (["a.py", "b.py"], 0, "another file has an exercise called f"),
        (["a.py", "old/a.py"], 0, "are called a"),
        (["a.ipynb"], 0, "is a notebook"),
        (["a.py"], 7, "with seed 7, the solution raised ZeroDivisionError"),
    ]:
        with pytest.raises(ValueError, match=message):
            load_private_sheets([tmp_path / name for name in names], seed)


START = "from crowleylib.checks import *\n"


def make_sheet(path, *options):
    done = CliRunner().invoke(main, ["sheet", str(path), *map(str, options)])
    assert done.exit_code == 0, done.output
    return nbformat.read(path.with_suffix(".ipynb"), 4), done.output


def test_questions_are_found_wherever_they_are_made(tmp_path, lay_out):
    source = """
from dataclasses import replace
from bank import picked
first = Value("first", 1)
first = replace(first, points=2)
for k in 1, 2:
    q = Value(f"loop_{k}", k)
parts = {"a": [Value("listed", 1)]}
Value("bare", 1)
last = Value("last", 1)
"""
    bank = "picked, other = Value('picked', 1), Value('other', 1)"
    lay_out(tmp_path, {"exam.py": START + source, "bank.py": START + bank})
    found = {exercise.name: exercise.points for exercise in load_private(tmp_path / "exam.py")}
    assert list(found) == ["picked", "first", "loop_1", "loop_2", "listed", "bare", "last"]
    assert found["first"] == 2


def test_each_exam_gets_its_own_helpers(tmp_path, lay_out):
    source = START + "import helper\nx = Value('x', helper.N)"
    for number in 1, 2:
        files = {"exam.py": source, "helper.py": "from lib.n import N", "lib/n.py": f"N = {number}"}
        folder = lay_out(tmp_path / str(number), files)
        assert load_private(folder / "exam.py")[0].solution == number
        assert str(folder) not in sys.path  # or a student could import the exam
    assert fingerprint(tmp_path / "1/exam.py") != fingerprint(tmp_path / "2/exam.py")
    assert fingerprint(folder / "lib/n.py") == sha256(b"N = 2").hexdigest()  # as in earlier runs

    for out in "exam.py", "lib/../helper.py":
        arguments = ["sheet", f"{folder}/exam.py", "--out", f"{folder}/{out}", "--overwrite"]
        lay_out(folder, {"exam.py": source.replace("helper.N", "helper.N, task='?'")})
        assert "is a source" in CliRunner().invoke(main, arguments).output
    lay_out(folder, {"lib/n.py": "\nN = 1 / 0"})
    with pytest.raises(ValueError, match=r"n\.py, line 2: ZeroDivisionError"):
        load_private(folder / "exam.py")
    uses_class = "import helper\n@exercise(cases=lambda rng: [(helper.A(),)])\ndef f(a): return 1"
    lay_out(folder, {"helper.py": "class A: pass", "exam.py": START + uses_class})
    with pytest.raises(ValueError, match="must be numbers"):
        load_private(folder / "exam.py")


@pytest.mark.parametrize(
    "text",
    [
        "a*x*x + b*x",
        "x**2 + y**2, (a)*(b)*(c) and a * b * c",
        "f(*args, **kwargs) in __init__ and _a or b_c_",
        "if a<b and b>c, or x<y>z",
        "f[i](x) is ~a~ or ~~b~~",
        "$5 or a*b*c for $10",
    ],
)
def test_a_formula_is_shown_as_typed(text):
    render = mistune.create_markdown(escape=False, plugins=["strikethrough", "math"])
    assert BeautifulSoup(render(as_markdown(text)), "html.parser").get_text().strip() == text


@pytest.mark.parametrize(
    "text",
    [
        r"$a*x*x < b_1$ and $ \mu_1 * \mu_2 $ and `a*x*x` and ``a*`*b``",
        "$$\na*b*c\n$$",
        r"\begin{align*} a*b &< c_1* \end{align*}",
        "Do **not** use *any* loop (see [the notes](https://example.org/_a_/~b)).",
        "* one\n* two",
        "So:\n\n    a*x*x\n\n```python\nb*x*x\n```",
        r"a\*x\*x<br>",
    ],
)
def test_deliberate_markdown_is_kept(text):
    assert as_markdown(text) == text


def test_texts_plots_and_models_on_a_sheet(tmp_path):
    source = re.findall(r"```python\n(.*?)```", GUIDE.read_text("utf-8"), re.S)[1]
    (tmp_path / "lab.py").write_text(source, "utf-8")
    notebook, _ = make_sheet(tmp_path / "lab.py", "--self-check")
    text = "\n".join(cell.source for cell in notebook.cells)
    for stub in ['why = r"""..."""', "def roc():", "def model(X, y, X_new):", "at most 10%"]:
        assert stub in text
    assert not re.search("empty|labelled|argmin|self_check", text)


def test_a_written_solution_is_blanked():
    cells = [nbformat.v4.new_code_cell('why = """\nSecret.\n"""\npick = "b"')]
    (cell,) = sheet_from_solution(nbformat.v4.new_notebook(cells=cells), ["why", "pick"]).cells
    exec(cell.source, answers := {})
    assert (answers["why"].strip(), answers["pick"]) == ("...", ...)


HOMEWORK = """
import numpy as np
def cases(rng):
    yield np.array([123.25]), "fixed"
    yield np.zeros(1), str(rng.integers(3))
    for n in 2, 3:
        yield rng.normal(size=(n, 2)).astype("float32"), "random"
@exercise(cases=cases, rules_out=["numpy.ptp"], mistakes={"Secret slip.": lambda x, word: (0, 0)})
def spread(x, word):
    "Return the range, and infinity."
    return np.asarray(x.max() - x.min()), np.inf
@exercise(cases=lambda rng: [(1,), (int(rng.integers(20)),)])
def double(n):
    "Return 2n."
    return 2 * n
"""


def test_the_self_check_gives_nothing_away(tmp_path, capsys):
    (tmp_path / "homework.py").write_text(START + HOMEWORK)
    notebook, said = make_sheet(tmp_path / "homework.py", "--self-check")
    assert "double has none" in said
    assert not re.search(r"x\.max|Secret|123\.25|fixed", nbformat.writes(notebook))
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    for answer, verdict in [
        ("...", "not attempted"),
        ("return x.max() - min(x.flat), np.inf", "right on the examples"),
        ("return x.max(), np.inf", "expected: ("),
        ("return np.ptp(x), np.inf", "ruled out"),
    ]:
        exec("\n".join(code).replace("...  # your code", answer), {"__name__": "__main__"})
        assert verdict in capsys.readouterr().out

    (cell,) = (source for source in code if source.startswith("self_check"))
    examples = eval(cell, {"np": np, "self_check": lambda name, examples, **_: examples})
    assert [(a["word"], a["x"].dtype) for a, _ in examples] == [("random", np.float32)] * 3


def test_a_run_that_draws_a_public_example_leaves_it_out(tmp_path):
    source = "@exercise(cases=lambda rng: [(-1,), (int(rng.integers(2000)),)], task='?')"
    (path := tmp_path / "homework.py").write_text(f"{START}{source}\ndef f(n): return 2 * n")
    shown = int(re.search(r"'n': (\d+)", make_sheet(path, "--self-check")[0].cells[-1].source)[1])
    (f,) = load_private(path)
    seed = next(seed for seed in range(50_000) if (shown,) in cases_for(f, seed))
    assert cases_for(load_private_sheets([path], seed)["homework"][0], seed) == [(-1,)]
    assert cases_for(load_private_sheets([path], 0)["homework"][0], 0) == cases_for(f, 0)
