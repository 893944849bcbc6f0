"""The output folder, stopping and resuming, Gradescope, and the teacher's guide's example."""

import json
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import nbformat
import psutil
import pytest

from crowleylib.course.grading.folder import GradeFolder
from crowleylib.course.grading.marking import Marker
from crowleylib.course.grading.submissions import one_submission
from crowleylib.course.private import load_private, load_private_sheets

GUIDE = Path(__file__).parents[2] / "docs" / "teachers.md"


def test_earlier_grades_are_replaced_only_on_request(tmp_path, sheet, lay_out, crowley, rows):
    submissions, out = (
        lay_out(tmp_path / "in", {"Ada/05.ipynb": sheet(), "Ada/06.py": "", "Bo/x.pdf": ""}),
        tmp_path / "out",
    )
    crowley("grade", submissions, "--out", out, "--sheet", "5", "--sheet", "06")
    assert rows(out / "grades.csv")["Ada"]["06_nearest_neighbors"] == "0"
    assert rows(out / "grades.csv")["Bo"]["06_nearest_neighbors"] == ""
    assert "no sheet to grade was found in 06.py" in rows(out / "grades.csv")["Ada"]["status"]
    lay_out(out, {"my notes.txt": "keep"})
    lay_out(submissions, {"Ada/05.ipynb": sheet("exercises")})

    assert "--overwrite" in crowley("grade", submissions, "--out", out, succeeds=False)
    assert "another sheets" in crowley(
        "grade", submissions, "--out", out, "--resume", succeeds=False
    )
    assert "no earlier run" in crowley(
        "grade", submissions, "--out", tmp_path, "--overwrite", succeeds=False
    )
    assert "inside the submissions" in crowley(
        "grade", submissions, "--out", submissions / "x", succeeds=False
    )
    assert rows(out / "grades.csv")["Ada"]["total"] == "9"
    crowley("grade", submissions, "--out", out, "--overwrite")
    assert rows(out / "grades.csv")["Ada"]["total"] == "0"
    assert (out / "my notes.txt").read_text() == "keep"


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_keeps_finished_students_and_resume_goes_on(
    tmp_path, sheet, lay_out, command, crowley, rows
):
    runs, started, out = tmp_path / "runs", tmp_path / "started", tmp_path / "out"
    files = {
        "Ada/05.ipynb": sheet().early(f"print('ran', file=open({str(runs)!r}, 'a'), flush=True)"),
        "Bo/05.ipynb": sheet().early(f"open({str(started)!r}, 'w')\nwhile True: pass"),
    }
    arguments = ["grade", str(lay_out(tmp_path / "in", files)), "--out", str(out), "--jobs", "1"]
    with subprocess.Popen([*command, *arguments], stderr=subprocess.PIPE, text=True) as grader:
        deadline = time.monotonic() + 120
        while not started.exists() and time.monotonic() < deadline:
            time.sleep(0.1)
        workers = psutil.Process(grader.pid).children(recursive=True)
        for number in (signal.SIGINT, signal.SIGHUP, signal.SIGTERM, signal.SIGINT):
            grader.send_signal(number)
            time.sleep(0.005)
        message = grader.communicate(timeout=20)[1]
    assert grader.returncode == 1
    assert "Stopped after 1 of 2 students" in message
    assert workers
    assert not any(worker.is_running() for worker in workers)
    assert not (out / "grades.csv").exists()
    assert list(rows(out / "grades-unfinished.csv")) == ["Ada"]

    lay_out(tmp_path / "in", {"Bo/05.ipynb": sheet()})
    crowley(*arguments, "--resume")
    assert [row["total"] for row in rows(out / "grades.csv").values()] == ["9", "9"]
    assert runs.read_text() == "ran\n"
    assert not (out / "grades-unfinished.csv").exists()


def test_resume_grades_a_damaged_result_or_a_changed_module_again(tmp_path, sheet, lay_out):
    files = {"Ada/05.ipynb": sheet().swap('= "c"', "= open('x.txt').read()"), "Ada/x.txt": "a"}
    marker, folder = Marker.of(0, 60, 2048), GradeFolder(tmp_path / "out", None)
    with one_submission(lay_out(tmp_path, files) / "Ada") as submission:
        folder.store(marker.mark(submission))
        lay_out(tmp_path, {"Ada/x.txt": "c"})
        assert folder.stored("Ada").points == 8
        assert marker.mark(submission, earlier=folder.stored("Ada")).points == 9
    next(folder.path.glob("results/*")).write_text("")
    assert folder.stored("Ada") is None


def test_gradescope_results(tmp_path, sheet, lay_out, crowley):
    submission = lay_out(tmp_path / "submission", {"x.ipynb": sheet().swap('= "c"', '= "a"')})
    crowley("grade", submission, "--gradescope", tmp_path / "results" / "results.json")
    results = json.loads((tmp_path / "results" / "results.json").read_bytes())
    assert results["score"] == 8
    assert [(t["score"], t["max_score"]) for t in results["tests"]] == [
        (1, 1),
        (2, 2),
        (2, 2),
        (3, 3),
        (0, 1),
    ]
    assert "made of the densities alone" in results["tests"][-1]["output"]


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
        ("Value('x', 1)\ny = Value('y', 1)", "x would be left out"),
        ("q = Value('x', 1)\nq = Choice('y', 'a')", "x would be left out"),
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
