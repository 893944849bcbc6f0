"""`crowley init` and `crowley progress`, and whole workbooks through the grader."""

import json
import re
from hashlib import sha256
from pathlib import Path

import pytest

from crowleylib.checks.catalogue import sheets
from crowleylib.course.workbook import material, update_workbook

POSSIBLE = sum(exercise.points for exercises in sheets().values() for exercise in exercises)


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_text() for path in folder.glob("*/*.ipynb")
    }


def test_upgrades_never_lose_an_edit(tmp_path, lay_out):
    names = ["notebooks/a.ipynb", "exercises/a.ipynb", "exercises/b.ipynb", "solutions/a.ipynb"]
    course, workbook = (
        lay_out(tmp_path / "course", dict.fromkeys(names, "one")),
        tmp_path / "my wörk",
    )
    update_workbook(workbook, source=course)
    assert contents(workbook) == dict.fromkeys(names[:3], "one")

    lay_out(workbook, {"exercises/a.ipynb": "my answer"})
    assert not update_workbook(workbook, source=course).beside

    lay_out(course, dict.fromkeys(names, "two"))
    twin = "exercises/" + update_workbook(workbook, source=course).beside["exercises/a.ipynb"]
    assert contents(workbook) == dict.fromkeys([*names[:3], twin], "two") | {
        "exercises/a.ipynb": "my answer"
    }

    lay_out(workbook, {twin: "my second answer"})
    (workbook / ".crowley" / "workbook.json").write_text("damaged")
    update_workbook(workbook, source=course)
    lay_out(course, dict.fromkeys(names, "three"))
    update_workbook(workbook, source=course, solutions=True)
    assert sorted(contents(workbook).values()) == ["my answer", "my second answer", *["three"] * 4]


def test_a_format_1_record_is_understood(tmp_path, lay_out):
    record = json.dumps({"format": 1, "files": {"notebooks/a.ipynb": sha256(b"old").hexdigest()}})
    workbook = lay_out(
        tmp_path / "w", {"notebooks/a.ipynb": "old", ".crowley/workbook.json": record}
    )
    update_workbook(workbook, source=lay_out(tmp_path / "course", {"notebooks/a.ipynb": "new"}))
    assert contents(workbook) == {"notebooks/a.ipynb": "new"}


def test_the_courses_own_folder_is_no_workbook():
    with pytest.raises(ValueError, match="another folder"):
        update_workbook(material())


def test_progress_gives_the_score_and_the_next_step(tmp_path, sheet, lay_out, crowley):
    assert "crowley init" in crowley("progress", cwd=tmp_path, succeeds=False)
    crowley("init", "--solutions", cwd=tmp_path)
    exercises = tmp_path / "workbook" / "exercises"
    lay_out(exercises, {"05_kernel_density.ipynb": sheet().swap("(M * w**D)", "(M * w)")})
    report = crowley("progress", cwd=exercises)
    assert re.search(r"05_kernel_density +7 of +9 +1 to mend", report)
    assert report.count("not started") == len(sheets()) - 1
    assert re.search(rf"Total +7 of {POSSIBLE}\n", report)
    assert (
        "Next: parzen_density in exercises/05_kernel_density.ipynb. This is right for D = 1"
        in report
    )


def test_solutions_earn_everything_and_lessons_are_not_sheets(tmp_path, lay_out, crowley, rows):
    for student, folder in {"solver": "solutions", "reader": "notebooks"}.items():
        notebooks = Path(material(), folder).glob("*.ipynb")
        lay_out(tmp_path / "in" / student, {path.name: path.read_bytes() for path in notebooks})
    crowley("grade", tmp_path / "in", "--out", tmp_path / "out")
    grades = rows(tmp_path / "out" / "grades.csv")
    assert (grades["solver"]["total"], grades["solver"]["status"]) == (str(POSSIBLE), "graded")
    assert grades["reader"]["status"].startswith("not graded; no sheet")
    results = json.loads(next((tmp_path / "out" / "results").glob("solver*")).read_bytes())
    assert not [sheet["mishaps"] for sheet in results["sheets"].values() if sheet["mishaps"]]


def test_init_inside_a_workbook_makes_no_second_one(tmp_path, crowley):
    update_workbook(tmp_path)
    assert "0 files added" in crowley("init", cwd=tmp_path / "exercises")
