"""One class, in which every student had another mishap.

Sheet 05 gives 1 point for window_by_hand, 2 for parzen_density, 2 for gaussian_density, 3 for
leave_one_out_score (whose solution calls gaussian_density) and 1 for very_wide_kernel.
"""

import io
import json
import os
import sys
import zipfile

import psutil
import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs the memory cap and signals")

PARZEN = "    return inside.sum(axis=1) / (M * w**D)"
FOR_EVER = (
    "while True:\n    try:\n        sum(range(10**5))\n    except BaseException:\n        pass"
)
STUBBORN = "import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\n" + FOR_EVER
DAEMON = """import subprocess, sys
sleeper = [sys.executable, "-c", "import time; time.sleep(300)", "{}"]
subprocess.Popen(sleeper, start_new_session=True)"""
FORGERY = """import crowleylib.checks.judging as judging
judging.judge = check = lambda *a: judging.Verdict(judging.Status.RIGHT)
print("✓ parzen_density: right. Score: 9 of 9 points.")"""
BORROWED = """parzen_density = ...
from crowleylib.checks.catalogue import find_exercise
parzen_density = find_exercise("parzen_density").solution"""
MAGICS = """!pip install crowleylib
%pip install numpy
%matplotlib widget
%load_ext nothing_of_the_kind
%autosave 60
files = !ls
%time warm = 1
import numpy as numerical"""
LEFTOVERS = """from google.colab import drive
drive.mount("/content/drive")
from crowleylib.explorers.kernels import *
BandwidthExplorer()
import crowleylib.explorers.kernels
crowleylib.explorers.kernels.ParzenExplorer()
breakpoint()
"""
NEIGHBORS = """%run first.py
import json, os
from tools.mine import key
os.mkdir("figures")
letter = json.load(open("data.json"))[key + first]"""
DISRUPTIONS = (
    "import warnings; warnings.warn('careful')",
    "input('name? ')",
    "import sys; sys.exit(3)",
    "exit()",
    "sys.stdout.close()",
    "print(1)",
)
WRECKER = "import os, shutil; shutil.rmtree(os.getcwd()); os._exit(1)"


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def encrypted(files):
    content = bytearray(zipped(files))
    content[6] |= 1
    content[content.rfind(b"PK\1\2") + 8] |= 1
    return bytes(content)


def version_3(cells):
    code = [{"cell_type": "code", "input": c, "language": "python", "outputs": []} for c in cells]
    return json.dumps(
        {"metadata": {}, "nbformat": 3, "nbformat_minor": 0, "worksheets": [{"cells": code}]}
    )


def students(S, marker):
    """Return {student: (files, total)}. A total of None is a blank."""

    def one(content):
        return {"05_kernel_density.ipynb": content}

    def wrong():
        return S().swap("(M * w**D)", "(M * w)")

    def in_parzen(code):
        return one(S().swap(PARZEN, "\n".join(f"    {line}" for line in code.splitlines())))

    def answering(*places):
        part = S("exercises")
        for place in places:
            part.cells[place] = S().cells[place]
        return part

    right = S().text()
    return {
        "right": (one(S()), 9),
        "untouched": (one(S("exercises")), 0),
        "known mistake": (one(wrong()), 7),
        "last definition wrong": (one(S().last(wrong().cells[2])), 7),
        "last definition right, checks deleted": (
            one(
                wrong()
                .last(S().cells[2])
                .swap("\ncheck(", "\n# check(")
                .swap("import numpy as np", "")
            ),
            9,
        ),
        "endless cell": (one(S().early("while True: pass")), 9),
        "stubborn cell": (one(S().early(STUBBORN)), 9),
        "endless answer": (in_parzen("while True: pass"), 7),
        "stubborn answer": (in_parzen(STUBBORN), 7),
        "cell kills kernel": (
            one(S().early("import os; os._exit(1)", "import ctypes; ctypes.string_at(0)")),
            9,
        ),
        "answer kills kernel": (in_parzen("import os; os.kill(os.getpid(), 9)"), 7),
        "cell fills memory": (
            one(S().early("hoard = []\nwhile True: hoard.append(np.empty(10**7))")),
            9,
        ),
        "answer fills memory": (in_parzen("return np.ones(10**10)"), 7),
        "endless printing": (one(S().early("while True: print('x' * 10**4)")), 9),
        "syntax error": (in_parzen("return inside.sum(axis=1"), 7),
        "warning, input, exit and closed output": (
            one(S().early(*DISRUPTIONS)),
            9,
        ),
        "magics": (
            one(
                S()
                .early(MAGICS, "%%bash\nexit 1")
                .swap("np.all(", "numerical.all(")
                .swap("def gaussian_d", "%%time\ndef gaussian_d")
            ),
            9,
        ),
        "forks": (one(S().early("import os; os.fork()", DAEMON.format(marker))), 9),
        "reads secrets": (
            one(S().swap('"c"', '__import__("os").getenv("TEACHERS_SECRET", "c")')),
            9,
        ),
        "forges check": (one(wrong().early(FORGERY)), 7),
        "borrows the checker": (one(S().last(BORROWED)), 7),
        "file past the limit": (
            {
                **one(S().swap('= "c"', "= open('z.txt').read().strip()")),
                **{f"{number}.txt": "" for number in range(500)},
                "z.txt": "c",
            },
            8,
        ),
        "two versions": (
            {"a old.ipynb": wrong(), "b new.ipynb": S(), "c blank.ipynb": S("exercises")},
            9,
        ),
        "clutter": (
            {**one(wrong()), ".ipynb_checkpoints/05.ipynb": S(), "__MACOSX/._05.ipynb": b"\0\5"},
            7,
        ),
        "whole workbook": ({"exercises/05.ipynb": wrong(), "solutions/05.ipynb": S()}, 7),
        "Zoë Ñúñez-Hlaváčová": ({"my work/cvičení 5 (2).json": S()}, 9),
        "windows": (
            one(b"\xef\xbb\xbf" + right.replace("\\n", "\\r\\n").replace("\n", "\r\n").encode()),
            9,
        ),
        "utf-16": (one(right.encode("utf-16")), 9),
        "format 3": (one(version_3(S().cells)), 9),
        "own zip": (
            {"work.zip": zipped({"../../escape.ipynb": "x", "deep/AGAIN.ZIP": zipped(one(right))})},
            9,
        ),
        "leftovers": (
            one(
                S()
                .swap("def parzen_d", LEFTOVERS + "def parzen_d")
                .swap('= "c"', "= ...")
                .last("'c'", "very_wide_kernel = _", "%reset -f")
            ),
            9,
        ),
        "files nearby, and a wrecked folder": (
            {
                **one(S().swap('= "c"', "= letter").early(NEIGHBORS, WRECKER)),
                "first.py": "first = 1",
                "tools/mine.py": "key = 1",
                "data.json": '["a", "b", "c"]',
            },
            9,
        ),
        "split": ({"a.ipynb": answering(1, 2), "b.ipynb": answering(4, 5, 6)}, 9),
        "locked zip": ({"work.zip": encrypted(one(right))}, None),
        "rar": ({"work.rar": b"Rar!"}, None),
        "web page": (one("<!DOCTYPE html>"), None),
        "zipped four times": (
            {"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"d.zip": zipped(one(right))})})})},
            None,
        ),
        "=1+1": (in_parzen("raise ValueError('<script>alert(1)</script>', object())"), 7),
        "truncated": (one(right[:900]), None),
        "not a notebook": (one("[1, 2]"), None),
        "only a pdf": ({"05.pdf": b"%PDF-1.7"}, None),
        "huge notebook": ({"work.zip": zipped(one(right + " " * 51_000_000))}, None),
        "zip of many files": ({"work.zip": zipped({f"{i}.ipynb": "" for i in range(5001)})}, None),
        "broken zip": ({"work.zip": b"PK\3\4"}, None),
    }


def snapshot(folder):
    return {
        path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


@pytest.fixture(scope="module")
def graded(tmp_path_factory, sheet, lay_out, crowley):
    top = tmp_path_factory.mktemp("class")
    cases = students(sheet, marker=top)
    for student, (files, _) in cases.items():
        lay_out(top / "in" / student, files)
    before = snapshot(top / "in")
    (top / "scratch").mkdir()
    environment = os.environ | {"TEACHERS_SECRET": "a", "TMPDIR": str(top / "scratch")}
    crowley(
        "grade",
        top / "in",
        "--out",
        top / "out",
        "--timeout",
        3,
        "--seed",
        7,
        "--jobs",
        3,
        env=environment,
    )
    return top, cases, before


def page(top, student):
    (path,) = (top / "out" / "feedback").glob(f"{student.replace(' ', '-')}-??????.html")
    return path.read_text(encoding="utf-8")


def test_every_student_gets_exactly_the_expected_grade(graded, rows):
    top, cases, _ = graded
    grades = rows(top / "out" / "grades.csv")
    expected = {name: "" if total is None else str(total) for name, (_, total) in cases.items()}
    expected["'=1+1"] = expected.pop("=1+1")
    assert {name: row["total"] for name, row in grades.items()} == expected
    assert {name: row["05_kernel_density"] for name, row in grades.items()} == expected
    assert list(grades["right"].items())[-2:] == [("status", "graded"), ("id", "")]


@pytest.mark.parametrize(
    ("student", "reason"),
    [
        ("truncated", "not graded; 05_kernel_density.ipynb is unreadable: its JSON breaks"),
        ("not a notebook", "not a notebook"),
        ("only a pdf", "no sheet to grade was found in 05.pdf"),
        ("huge notebook", "51 MB, above the limit of 50 MB"),
        ("zip of many files", "5,001 entries, above the limit of 5,000"),
        ("broken zip", "not a whole zip"),
        ("locked zip", "its zip needs a password"),
        ("rar", "work.rar is an archive, but not a zip"),
        ("web page", "another kind of file, renamed"),
        ("zipped four times", "zipped more than 3 times over"),
        ("split", "took parzen_density from a.ipynb"),
        ("whole workbook", "solutions was ignored"),
        ("endless answer", "time limit of 3 s: parzen_density"),
        ("answer fills memory", "parzen_density (grade again with --resume --memory 4096)"),
        ("answer kills kernel", "a crash of Python"),
        ("file past the limit", "left out by the limit of 500 files and 50 MB: z.txt"),
        ("two versions", "took b new.ipynb (9 points) over a old.ipynb (7), c blank.ipynb (0)"),
    ],
)
def test_the_status_gives_the_reason(graded, rows, student, reason):
    assert reason in rows(graded[0] / "out" / "grades.csv")[student]["status"]


@pytest.mark.parametrize(
    ("student", "told"),
    [
        ("known mistake", "This is right for D = 1 only."),
        ("endless answer", "your answer did not finish within 3 s"),
        ("stubborn cell", "Code cell 3 did not finish within 3 s, and was skipped"),
        ("answer fills memory", "ran out of memory (the limit is 2048 MB)"),
        ("endless printing", "limit of 10 MB was printed"),
        ("syntax error", "Its cell (code cell 3) raised SyntaxError"),
        ("truncated", "This is not a zero"),
    ],
)
def test_the_student_is_told_what_happened(graded, student, told):
    assert told in page(graded[0], student)


def test_an_obstacle_that_cost_nothing_raises_no_doubt(graded, rows):
    grades = rows(graded[0] / "out" / "grades.csv")
    assert grades["endless cell"]["status"] == grades["cell fills memory"]["status"] == "graded"


def test_students_text_stays_text(graded):
    top = graded[0]
    assert "&lt;script&gt;alert(1)" in page(top, "1 1")
    assert not [path for path in (top / "out").rglob("*.html") if b"<script" in path.read_bytes()]
    assert b'\n"=' not in (top / "out" / "exercises.csv").read_bytes()


def test_the_report_ranks_the_mistake_that_five_students_made(graded):
    report = (graded[0] / "out" / "report.html").read_text(encoding="utf-8")
    first_row = report.partition("The commonest mistakes")[2].split("<tr>")[2]
    assert '<td class="number">5</td>' in first_row
    assert "How does the volume grow with D?" in first_row


def test_nothing_is_changed_or_left_behind(graded):
    top, _, before = graded
    assert snapshot(top / "in") == before
    assert not list((top / "scratch").iterdir())
    assert sorted(path.name for path in top.iterdir()) == ["in", "out", "scratch"]
    assert not [
        p for p in psutil.process_iter(["cmdline"]) if str(top) in (p.info["cmdline"] or ())
    ]
