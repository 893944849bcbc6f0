"""Whose files are whose, in each layout that a class arrives in."""

import sys
import zipfile

import pytest

from crowley.grading.limits import Refused
from crowley.grading.notebooks import find_notebooks
from crowley.grading.submissions import class_submissions

LAYOUTS = {
    "folders": (
        ["Ada/05.ipynb", "Bo Li/work/05.ipynb", "README.txt", "Ada/.ipynb_checkpoints/05.ipynb"],
        {"Ada": ["05.ipynb"], "Bo Li": ["work/05.ipynb"]},
    ),
    "loose notebooks": (
        ["ada.ipynb", "2026_10_bo.ipynb"],
        {"2026_10_bo": ["2026_10_bo.ipynb"], "ada": ["ada.ipynb"]},
    ),
    "one workbook": (
        ["Ada/exercises/05.ipynb", "Ada/notebooks/05.ipynb"],
        {"Ada": ["exercises/05.ipynb", "notebooks/05.ipynb"]},
    ),
    "Moodle in folders": (
        [
            "Zoë A_11_assignsubmission_file_/05.ipynb",
            "Zoë A_11_assignsubmission_onlinetext_/onlinetext.html",
            "Bo Li_12_assignsubmission_file/05.ipynb",
            "Bo Li_13_assignsubmission_file/05.ipynb",
        ],
        {
            "Bo Li (12)": ["05.ipynb"],
            "Bo Li (13)": ["05.ipynb"],
            "Zoë A": ["05.ipynb", "onlinetext.html"],
        },
    ),
    "Moodle flat": (
        ["Ada_11_assignsubmission_file_05_kernel.ipynb", "Ada_11_assignsubmission_file_06.ipynb"],
        {"Ada": ["05_kernel.ipynb", "06.ipynb"]},
    ),
    "Canvas": (
        [
            "liada_101_9001_05_kernel_density.ipynb",
            "liada_101_9002_06_nearest-1.ipynb",
            "núñezbo_LATE_102_9003_05_kernel_density.ipynb",
            "group_a_103_9004_05.ipynb",
            "LATE_anon_x7Kq2_9005_05.ipynb",
            "kimcy_104_text.html",
        ],
        {
            "anon_x7Kq2": ["05.ipynb"],
            "group_a": ["05.ipynb"],
            "kimcy": ["text.html"],
            "liada": ["05_kernel_density.ipynb", "06_nearest-1.ipynb"],
            "núñezbo": ["05_kernel_density.ipynb"],
        },
    ),
    "two wrappers and a stray file": (
        ["week 5/class/Ada/05.ipynb", "week 5/class/Bo.zip", "list.xlsx"],
        {"Ada": ["05.ipynb"], "Bo": ["Bo.zip"]},
    ),
    "one student with folders": (
        ["Ada/05.ipynb", "Ada/data/x.csv", "Ada/tools/x.py"],
        {"Ada": ["05.ipynb", "data/x.csv", "tools/x.py"]},
    ),
    "two Moodle downloads, and a student added": (
        [
            "a/Ada_11_assignsubmission_file/05.ipynb",
            "a/Cy/05.ipynb",
            "b/Bo_12_assignsubmission_file/05.ipynb",
        ],
        {"Ada": ["05.ipynb"], "Bo": ["05.ipynb"], "Cy": ["05.ipynb"]},
    ),
    "other loose work": (
        ["ada.ipynb.txt", "bo.tar.gz", "sheet_05_2026_cy.IPYNB"],
        {
            "ada": ["ada.ipynb.txt"],
            "bo": ["bo.tar.gz"],
            "sheet_05_2026_cy": ["sheet_05_2026_cy.IPYNB"],
        },
    ),
    "Moodle names with dots": (
        [
            ". A_1_assignsubmission_file/05.ipynb",
            "._2_assignsubmission_file_05.ipynb",
            ".. C_3_assignsubmission_file_/05.ipynb",
            ".. C_3_assignsubmission_file_/.DS_Store",
            "._D E_4_assignsubmission_file_05.ipynb",
            ".D E_4_assignsubmission_file_05.ipynb.icloud",
        ],
        {".": ["05.ipynb"], ". A": ["05.ipynb"], ".. C": ["05.ipynb"]},
    ),
    "Canvas names with marks and numbers": (
        [
            "สมชายใจดี_16_911_a.ipynb",
            "สมชายใจดี_16_912_b.ipynb",
            "7_101_9001_a.ipynb",
            "7_101_9002_b.ipynb",
            "team_1_102_9003_05_a.ipynb",
            "team_1_102_9004_b.py",
            "team_2_LATE_103_9005_a.ipynb",
            "liada_104_9006_2026_5_a.ipynb",
        ],
        {
            "7": ["a.ipynb", "b.ipynb"],
            "liada": ["2026_5_a.ipynb"],
            "team_1": ["05_a.ipynb", "b.py"],
            "team_2": ["a.ipynb"],
            "สมชายใจดี": ["a.ipynb", "b.ipynb"],
        },
    ),
    "Canvas with a shared file, an unpacked archive and a student added": (
        [
            "liada_101_9001_05.ipynb",
            "kimcy_102_9001_05.ipynb",
            "bo_103_9002_work.rar",
            "bo_103_9002_work/05.ipynb",
            "Dee.ipynb",
        ],
        {
            "bo": ["05.ipynb", "work.rar"],
            "Dee": ["Dee.ipynb"],
            "kimcy": ["05.ipynb"],
            "liada": ["05.ipynb"],
        },
    ),
    "Canvas in a wrapper": (["submissions/liada_101_9001_05.ipynb"], {"liada": ["05.ipynb"]}),
}


def make_zip(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def listing(path):
    with class_submissions(path) as (submissions, _):
        return {s.student: [entry.name for entry in s.entries] for s in submissions}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_folder_and_its_zip_give_the_same_students(layout, tmp_path, lay_out):
    names, expected = LAYOUTS[layout]
    files = dict.fromkeys(names, "{}")
    assert listing(lay_out(tmp_path / "class", files)) == expected
    assert listing(make_zip(tmp_path / "class.zip", files)) == expected


@pytest.mark.parametrize(
    "students",
    [
        ["hw_5_2026_Ada", "hw_5_2026_Bo"],
        ["hw_5_2026_Ada", "hw_5_2026_Adam", "hw_5_2025_Cy"],
        ["hw_5_1001_Ada", "hw_5_1002_Bo", "Cy"],
        ["ada_5_2026_hw", "bo_5_2026_hw"],
        ["hw_1001_5_Ada", "hw_1002_5_Bo"],
        ["2026_10_12_ada", "2026_10_13_bo"],
    ],
)
@pytest.mark.parametrize("ending", [".ipynb", "/05.ipynb"])
def test_numbers_in_plain_names_are_not_canvass(tmp_path, students, ending):
    path = make_zip(tmp_path / "class.zip", {name + ending: "" for name in students})
    assert set(listing(path)) == set(students)


def beside_the_notebook(tmp_path, files):
    with class_submissions(make_zip(tmp_path / "class.zip", files)) as ((student,), _):
        (notebook,) = find_notebooks(student.entries)
        return dict(notebook.companion_files()), notebook.left_out


def test_a_file_handed_in_again_also_has_its_first_name(tmp_path, sheet):
    names = ["helper-9.py", "helper-10.py", "part.csv", "part-1.csv", "data-1-2.csv.gz"]
    files = {f"ba_11_{900 + n}_{name}": name for n, name in enumerate(names)}
    found, _ = beside_the_notebook(tmp_path, {**files, "ba_11_999_05-1.ipynb": sheet().text()})
    assert found["helper.py"] == b"helper-10.py"
    assert found["part.csv"] == b"part.csv"
    assert found["data-1.csv.gz"] == b"data-1-2.csv.gz"
    assert found.keys() >= set(names)


def test_archives_that_the_code_reads_are_data(tmp_path, sheet):
    data = make_zip(tmp_path / "data.zip", {"a.csv": "1"}).read_bytes()
    images = make_zip(tmp_path / "images.zip", {f"{n}.png": "" for n in range(5001)}).read_bytes()
    beside = {"data.zip": data, "in/images.zip": images, "more.tar.gz": b"x"}
    notebook = sheet().early("open('in/images.zip'), open('more.tar.gz')").text()
    work = make_zip(tmp_path / "work.zip", {**beside, "05.ipynb": notebook})
    assert beside_the_notebook(tmp_path, {"Ada/work.zip": work.read_bytes()}) == (beside, ())


def test_files_past_the_limit_are_named(tmp_path, sheet):
    files = {f"Ada/{size}.txt": "x" * size for size in range(502)}
    found, left_out = beside_the_notebook(tmp_path, {**files, "Ada/05.ipynb": sheet().text()})
    assert (len(found), left_out) == (500, ("500.txt", "501.txt"))


def test_canvas_says_who_was_late(tmp_path, lay_out):
    with class_submissions(lay_out(tmp_path, dict.fromkeys(LAYOUTS["Canvas"][0], ""))) as (
        found,
        _,
    ):
        assert [s.student for s in found if s.late] == ["anon_x7Kq2", "núñezbo"]


@pytest.mark.parametrize(
    ("names", "remark"),
    [
        (["ada.ipynb", "bo.pdf", "cy.ipynb"], "as no student's: bo.pdf"),
        (["class/Ada/05.ipynb", "class/Bo/05.ipynb", "cy.pdf"], "as no student's: cy.pdf"),
        (["class/ada.ipynb", "class/bo.ipynb"], "the work of one student, class"),
    ],
)
def test_the_teacher_is_told_who_may_be_missing(tmp_path, lay_out, names, remark):
    with class_submissions(lay_out(tmp_path, dict.fromkeys(names, ""))) as (_, remarks):
        assert remark in "".join(remarks)


@pytest.mark.skipif(sys.platform == "win32", reason="makes symbolic links")
def test_only_a_link_at_the_top_is_followed(tmp_path, lay_out):
    lay_out(tmp_path, {"elsewhere/05.ipynb": "", "class/Bo/05.ipynb": ""})
    (tmp_path / "class" / "Ada").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "class" / "Bo" / "up").symlink_to(tmp_path)
    assert listing(tmp_path / "class") == {"Ada": ["05.ipynb"], "Bo": ["05.ipynb"]}


@pytest.mark.parametrize(
    "content",
    [
        r'{"worksheets": [{"cells": [{"cell_type": "code", "input": ["a", "b?"]}]}]}',
        r'{"worksheets": [{"cells": [{"cell_type": "code", "input": ["a\n", "b?"]}]}]}',
        r'{"nbformat": 1, "cells": [{"cell_type": "code", "code": "a\nb?"}]}',
        r'{"nbformat": 2, "worksheets": [{"cells": [{"cell_type": "code", "input": "a\nb?"}]}]}',
        r'{"cells": [null, 5, {"cell_type": "code", "source": ["a\n", null, "b\ud83d"]}]}',
    ],
)
def test_old_and_odd_cells_are_read(tmp_path, lay_out, content):
    with class_submissions(lay_out(tmp_path, {"Ada/05.ipynb": content})) as ((ada,), _):
        assert [notebook.cells for notebook in find_notebooks(ada.entries)] == [("a\nb?",)]


def test_a_zip_made_on_a_mac(tmp_path):
    names = ["class/Zoe##/05.ipynb", "class/Bo/05.ipynb", "__MACOSX/class/Bo/._05.ipynb"]
    path = make_zip(tmp_path / "Archive.zip", dict.fromkeys(names, ""))
    # A decomposed accent in UTF-8, without the flag that says so.
    path.write_bytes(path.read_bytes().replace(b"Zoe##", "Zoe\u0308".encode()))
    assert listing(path) == {"Bo": ["05.ipynb"], "Zo\u00eb": ["05.ipynb"]}


def test_paths_that_climb_out_are_dropped(tmp_path):
    names = [
        "Ada/05.ipynb",
        "Bo\\05.ipynb",
        "../Eve/05.ipynb",
        "/Eve/05.ipynb",
        "Ada/../../x.ipynb",
    ]
    assert listing(make_zip(tmp_path / "c.zip", dict.fromkeys(names, ""))) == {
        "Ada": ["05.ipynb"],
        "Bo": ["05.ipynb"],
    }


def test_a_zip_that_expands_too_far_costs_only_its_student(tmp_path, sheet):
    path = make_zip(
        tmp_path / "class.zip", {"Ada/05.ipynb": sheet().text(), "Bo/05.ipynb": sheet().text()}
    )
    with (
        zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("Bo/zeros", "w") as zeros,
    ):
        for _ in range(501):
            zeros.write(bytes(10**6))
    with class_submissions(path) as ((ada, bo), _):
        (notebook,), (refusal,) = find_notebooks(ada.entries), find_notebooks(bo.entries)
    assert list(notebook.cells) == sheet().cells
    assert isinstance(refusal, Refused)
    assert "501 MB, above the limit of 500 MB" in str(refusal)


@pytest.mark.parametrize(
    ("name", "message"), [("notes.txt", "no submission"), ("class.zip", "not a whole zip")]
)
def test_something_that_is_no_class_is_refused(tmp_path, name, message):
    (tmp_path / name).write_text("hello")
    with pytest.raises(ValueError, match=message):
        listing(tmp_path / name)
