"""Several downloads in one folder, and the classes that only look like that."""

from itertools import product

import pytest

from crowley.files import zipped
from crowley.grading.submissions import class_submissions

NAMES = ["Ada", "Bo", "Cy"]


def moodle(week, names=NAMES):
    return {
        f"{name}_{100 * week + n}_assignsubmission_file/s.ipynb": b""
        for n, name in enumerate(names)
    }


def moodle_flat(week, names=NAMES):
    return {path.replace("/", "_"): b"" for path in moodle(week, names)}


def canvas(week, names=NAMES):
    return {
        f"{name}_{sum(name.encode())}_{9000 + 100 * week + n}_s.ipynb": b""
        for n, name in enumerate(names)
    }


def folders(week, names=NAMES):
    return {f"{name}/s.ipynb": b"" for name in names}


def loose(week, names=NAMES):
    return {f"{name}.ipynb": b"" for name in names}


def zips(week, names=NAMES):
    return {f"{name}.zip": zipped({"s.ipynb": b""}) for name in names}


def as_folder(name, files):
    return {f"{name}/{path}": content for path, content in files.items()}


def as_zip(name, files):
    return {f"{name}.zip": zipped(files)}


def as_zip_of_a_folder(name, files):
    return as_zip(name, as_folder("submissions", files))


def as_zip_in_a_folder(name, files):
    return as_folder(name, as_zip("submissions", files) | {"worksheet.csv": b""})


def as_both(name, files):
    return as_zip(name, files) | as_folder(name, files)


FORMS = [as_folder, as_zip, as_zip_of_a_folder, as_zip_in_a_folder, as_both]
PLATFORMS = [moodle, moodle_flat, canvas]
LAYOUTS = [*product(FORMS, [*PLATFORMS, folders, zips]), (as_folder, loose), (as_zip, loose)]


@pytest.fixture(params=["a folder", "a zip of it"])
def students(request, tmp_path, lay_out):
    def find(files):
        files = as_folder("term", files)
        lay_out(tmp_path, files if request.param == "a folder" else as_zip("all", files))
        with class_submissions(next(tmp_path.iterdir())) as (submissions, _):
            return [submission.student for submission in submissions]

    return find


@pytest.mark.parametrize(("form", "download"), LAYOUTS)
def test_two_weeks_are_refused_by_name(students, form, download):
    files = form("week2", download(2)) | form("week4", download(4, ["Bo", "Cy", "Dee"]))
    with pytest.raises(ValueError, match=r"downloads: week2.*, week4.* Bo, Cy\. Grade one"):
        students(files | {"notes.txt": b"", "solution.ipynb": b""})


@pytest.mark.parametrize("download", PLATFORMS)
def test_a_platforms_download_may_have_any_name(students, download):
    with pytest.raises(ValueError, match=r"downloads: kernels\.zip, skin\."):
        students(as_zip("kernels", download(2)) | as_folder("skin", download(4)))


@pytest.mark.parametrize(
    "files",
    [
        as_folder("week 2", folders(2, ["Ada"])) | as_folder("Week_4", folders(4, ["Ada"])),
        as_folder("a", moodle(2, ["Ada"])) | as_folder("b", moodle(4, ["Ada"])),
        as_zip("a", moodle(2, ["Participant"] * 3)) | as_zip("b", moodle(4, ["Participant"] * 3)),
        as_folder("a", moodle(0, ["Red", "Blue"])) | as_folder("b", moodle(0, ["Red", "Blue"])),
        {f"{week}/{name}/{week}.ipynb": b"" for week in ("05_kernel", "06_knn") for name in NAMES},
        as_folder("hw1", folders(2, ["Ada", "Bo"])) | as_folder("hw2", folders(4, ["Ada", "Cy"])),
    ],
    ids=["one student", "one in Moodle", "anonymous", "groups", "by sheet", "one in common"],
)
def test_other_weeks_are_refused(students, files):
    with pytest.raises(ValueError, match="several downloads"):
        students(files)


def test_two_weeks_unzipped_into_one_folder_are_refused(students):
    with pytest.raises(ValueError, match="Ada, Bo, Cy are in it under more than one number"):
        students(moodle(2) | moodle(4))


@pytest.mark.parametrize(("form", "download"), LAYOUTS)
def test_sections_are_one_class(students, form, download):
    files = form("Section A", download(2)) | form("Section B", download(4, ["Dee", "Eve"]))
    assert students(files) == [*NAMES, "Dee", "Eve"]


def test_a_late_download_may_hold_one_student(students):
    assert students(as_zip("a", moodle(2)) | as_zip("b", moodle(4, ["Dee"]))) == [*NAMES, "Dee"]


def test_sections_may_share_a_name(students):
    files = as_zip("a", moodle(2)) | as_zip("b", moodle(4, ["Ada", "Dee"]))
    assert students(files) == ["Ada (200)", "Ada (400)", "Bo", "Cy", "Dee"]


@pytest.mark.parametrize("form", [as_folder, as_zip])
@pytest.mark.parametrize("names", [["Ada", "Bo"], ["team1", "team2"], ["week2_a", "week2_b"]])
@pytest.mark.parametrize(
    "own",
    [
        ["week2/02_ratio.ipynb", "week4/04_cells.ipynb"],
        ["draft/05.ipynb", "final/05.ipynb"],
        ["kernel.ipynb", "skin.ipynb", "vowels.ipynb"],
        ["hw_5_2026_a.ipynb", "hw_6_2027_b.ipynb"],
        ["ada_1001_14_ratio.ipynb", "bo_1002_14_ratio.ipynb"],
    ],
)
def test_students_whose_files_are_laid_out_alike_are_a_class(students, form, names, own):
    files = dict.fromkeys(own, b"")
    assert students(form(names[0], files) | form(names[1], files)) == names


def test_students_who_did_different_sheets_are_a_class(students):
    paths = ["Ada/draft/05.ipynb", "Ada/final/05.ipynb", "Bo/old/06.ipynb", "Bo/new/06.ipynb"]
    assert students(dict.fromkeys(paths, b"")) == ["Ada", "Bo"]


@pytest.mark.parametrize("download", [moodle, canvas, folders, zips])
@pytest.mark.parametrize(
    "odd",
    [
        zipped(moodle(4)),
        zipped(as_folder("week2", canvas(2)) | as_folder("week4", canvas(4))),
        zipped(as_zip("week2", moodle(2)) | as_zip("week4", moodle(4))),
        zipped({"d/" * 20_000 + f"{n}.ipynb": b"" for n in range(3)}),
        b"PK",
    ],
    ids=["a download", "two folders", "two zips", "deep", "broken"],
)
def test_one_students_odd_zip_stops_nobody(students, download, odd):
    (ada, _), *others = download(2).items()
    assert students({ada.replace(".ipynb", ".zip"): odd, **dict(others)}) == NAMES
