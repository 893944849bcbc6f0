"""Gradescope: write the results.json of one submission. `autograder` builds the zip to upload."""

import json
from collections.abc import Collection
from typing import Any

from ...grading.outline import Outline
from ...grading.results import Result
from ...grading.tables import Standing, status
from .. import Delivery, Label, Request


def labels(files: Collection[str], folders: Collection[str]) -> dict[str, Label]:
    """Gradescope hands over one submission at a time, under the student's own names."""
    return {}


def export(request: Request) -> Delivery:
    (grade,) = request.grades
    results = _results_of(grade.result, request)
    possible = sum(test.get("max_score", 0) for test in results["tests"])
    report = f"Wrote {request.path}: {results['score']:g} of {possible:g} points."
    return Delivery({request.path: json.dumps(results, indent=1).encode()}, [report])


def _results_of(result: Result, request: Request) -> dict[str, Any]:
    """Return one student's results. By default, those of private sheets wait for publication.

    They are not "hidden", since Gradescope shows the total in spite of tests that are.
    """
    counted = request.outline
    shown = {
        name: request.visibility or ("after_published" if name in request.private else "visible")
        for name in counted
    }
    marks = {mark.exercise: mark for sheet in result.sheets.values() for mark in sheet.marks}
    tests: list[dict[str, Any]] = []
    for name, exercises in counted.items():
        for exercise in exercises:
            mark = marks.get(exercise.name)
            output = (
                f"{mark.status}. {mark.message}\n{mark.detail}" if mark else "No sheet was graded."
            )
            test: dict[str, Any] = {"name": f"{name}: {exercise.name}", "visibility": shown[name]}
            if exercise.by_hand:  # Gradescope's own manual grading gives these points
                output = f"{output.strip()}\nYour teacher gives up to {exercise.points:g} for it."
            elif mark and mark.doubt:  # Gradescope can hold no total, but takes another upload
                output = (
                    f"This earns nothing, since {mark.doubt}. Hand in only your own final file."
                )
                test |= {"score": 0, "max_score": exercise.points}
            else:
                test |= {"score": mark.points if mark else 0, "max_score": exercise.points}
            tests.append({**test, "output": output.strip(), "output_format": "text"})
    mishaps = [f"{s.file}: {mishap}" for s in result.sheets.values() for mishap in s.mishaps]
    summary = status(result, counted).removeprefix(f"{Standing.HELD}; ")
    output = "\n".join([summary, *dict.fromkeys(mishaps)])
    if withheld := set(shown.values()) - {"visible"}:
        # The status can hold points, and an error's message whatever the student's code has read.
        tests.append(
            {
                "name": "Running the notebook",
                "visibility": withheld.pop(),
                "output": output,
                "output_format": "text",
            }
        )
        output = _receipt(result, counted)
    score = round(sum(test.get("score", 0) for test in tests), 6)
    return {"score": score, "output": output, "output_format": "text", "tests": tests}


def _receipt(result: Result, counted: Outline) -> str:
    """Return what a student must know at once: whether the right file arrived."""
    lines = [
        f"{name}: {'received' if name in result.sheets else 'not found in your files'}."
        for name in counted
    ]
    return "\n".join(
        [*lines, *result.faults, *_several_files(result), "Your results will be shown later."]
    )


def _several_files(result: Result) -> list[str]:
    """It must not depend on whether an answer is right, or an upload would reveal that."""
    warning = (
        "Hand in one file for each sheet. "
        "A letter or a number that differs between your files earns nothing."
    )
    return [warning] if any(sheet.versions > 1 for sheet in result.sheets.values()) else []
