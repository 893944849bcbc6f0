"""by-hand.csv: how it is read, what it changes, and the rows that are made ready in it."""

from copy import deepcopy

import pytest

from crowley.grading.by_hand import ByHand
from crowley.grading.outline import Question
from crowley.grading.results import Cause, Listing, Mark, Obstacle, Result, SheetResult
from crowley.grading.review import Review
from crowley.grading.tables import status

OUTLINE = {"exam": [Question("half", 1), Question("why", 2, by_hand=True)]}
STUDENTS = {"Zoë Ash": "41", "Bo": "", "bo": "", "=1+1": "", "007": ""}
HEAD = "student,exercise,points,comment\n"


def result(student="Zoë Ash", text="Because.", value="2"):
    marks = [
        Mark("half", 0, 1, "wrong value", code=[Listing("half", 1, f"half = {value}", False)]),
        Mark("why", 0, 2, "awaiting marks", text=text),
    ]
    return Result(student, sheets={"exam": SheetResult("exam.ipynb", marks, [])})


@pytest.fixture
def read(tmp_path):
    def written(content, marked=None, students=STUDENTS):
        path = tmp_path / "by-hand.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        marked = deepcopy(marked or {})
        earlier = [(student, exercise) for student in marked for exercise in marked[student]]
        return Review(ByHand.read(path, students, OUTLINE, earlier), marked)

    return written


@pytest.mark.parametrize(
    "content",
    [
        HEAD + 'Zoë Ash,why,1.5,"Good, but short."',
        "Student;Exercise;Points;Comment\r\nZoë Ash;why;1,5;Good, but short.\r\n;;;".encode(
            "cp1252"
        ),
        "Week 5\n\ncomment\tpoints\texercise\tstudent\nGood, but short.\t1,5\tWhy\tzoe ash".encode(
            "utf-16"
        ),
        HEAD + '41,why,"1,5","Good, but short."\nZoë Ash,why,,\nNobody,nothing,,',
    ],
)
def test_it_is_read_as_people_save_it(read, content):
    marked = read(content).applied(result(), OUTLINE)
    assert (marked.points, marked.mark("why").comment) == (1.5, "Good, but short.")
    assert status(marked, OUTLINE) == "graded"


@pytest.mark.parametrize(("typed", "student"), [("'=1+1", "=1+1"), ("7", "007"), ("bo", "bo")])
def test_a_name_may_be_as_a_spreadsheet_shows_it(read, typed, student):
    assert list(read(f"{HEAD}{typed},half,1,").by_hand.entries) == [(student, "half")]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Zoe Asch,why,1,", "no student 'Zoe Asch'. Did you mean 'Zoë Ash'"),
        ("BO,why,1,", "could be Bo or bo"),
        (",why,1,", "no student ''"),
        ("Bo,whys,1,", "no exercise 'whys'. Did you mean 'why'"),
        ("Bo,why,2.5,", "from 0 to 2, not '2.5'"),
        ("Bo,why,-1,", "from 0 to 2"),
        ("Bo,why,nan,", "from 0 to 2"),
        ("Bo,why,01.May,", "from 0 to 2"),
        ("Bo,why,1,5,Good.", "under no heading"),
        ("Bo,why,1,5", "Put quotes"),
        ("Bo,half,0,", "row 2 also marks half for Bo"),
    ],
)
def test_a_bad_row_is_refused_by_its_number(read, row, message):
    with pytest.raises(ValueError, match=f"by-hand.csv, row 4: .*{message}"):
        read(f"{HEAD}Bo,half,1,\n\n{row}\n")


def test_a_split_number_is_refused_beside_the_teachers_own_column(read):
    with pytest.raises(ValueError, match="1,5 may be one number"):
        read("student,exercise,points,comment,mine\nBo,why,1,5,")


def test_a_comment_alone_changes_no_mark_and_zero_is_a_mark(read):
    commented = read(HEAD + "Bo,why,,See me.").applied(result("Bo"), OUTLINE)
    assert status(commented, OUTLINE) == "awaiting marks; 0 so far, without why"
    assert status(read(HEAD + "Bo,why,0,").applied(result("Bo"), OUTLINE), OUTLINE) == "graded"


@pytest.mark.parametrize("unread", ["faults", "other_files"])
def test_work_that_could_not_be_graded_awaits_the_rest_of_its_marks(read, unread):
    paper = Result("Bo", **{unread: ["exam.pdf"]})
    assert read(HEAD + "Bo,half,1,").applied(paper, OUTLINE).awaiting
    whole = read(HEAD + "Bo,half,1,\nBo,why,1,").applied(paper, OUTLINE)
    assert (whole.points, whole.awaiting) == (2, False)


def test_a_mark_stands_but_is_flagged_when_its_answer_changes(read):
    first = read(HEAD + "Bo,why,2,")
    first.tie_to([result("Bo")])

    def flagged(row, answer):
        review = read(HEAD + row, first.marked)
        review.tie_to([answer])
        marked = review.applied(answer, OUTLINE)
        assert marked.points == 2
        return "before the answer or its result changed: why" in status(marked, OUTLINE)

    assert not flagged("Bo,why,2,", result("Bo", value="3"))
    assert flagged("Bo,why,2,", result("Bo", text="No idea."))
    assert not flagged("Bo,why,2,Still right.", result("Bo", text="No idea."))


def test_the_row_of_a_student_who_has_left_is_kept(read):
    first = read(HEAD + "Bo,why,2,")
    first.tie_to([result("Bo")])
    assert read(HEAD + "Bo,why,2,", first.marked, {"Cy": ""}).by_hand.unused_rows(
        ["Cy"], OUTLINE
    ) == ["2"]


def test_a_row_is_refused_once_its_student_has_a_namesake(read):
    by_hand = read(HEAD + "Bo,half,1,").by_hand
    by_hand.refuse_namesakes({"Bo": "1", "Bo (the elder)": "2"})
    with pytest.raises(ValueError, match=r"row 2: 'Bo' could be Bo \(1\) or Bo \(2\)"):
        by_hand.refuse_namesakes({"Bo (1)": "1", "Bo (2)": "2"})


def test_marking_what_was_lost_settles_the_doubt(read):
    slow = result("Bo")
    slow.obstacles = [Obstacle(Cause.TIME, "half", 30, "exam")]
    assert "time limit of 30 s: half" in status(slow, OUTLINE)
    assert "time limit" not in status(read(HEAD + "Bo,half,0,").applied(slow, OUTLINE), OUTLINE)


def test_ready_rows_are_added_below_the_teachers_own(read, tmp_path):
    own = "Week 5;;;\r\n\r\nexercise;student;points;mine\r\nwhy;Zoë Ash;1,5;x\r\nwhy;Bo;;\r\n"
    review = read(own.encode("cp1252"))
    results = [review.applied(result(student), OUTLINE) for student in ("Zoë Ash", "Bo", "=1+1")]
    review.by_hand.add_rows_for(results[:2], OUTLINE)
    assert (tmp_path / "by-hand.csv").read_bytes() == own.encode("cp1252")
    review.by_hand.add_rows_for(results, OUTLINE)
    assert (tmp_path / "by-hand.csv").read_bytes().decode("utf-8-sig") == own + "why;'=1+1;;\r\n"
