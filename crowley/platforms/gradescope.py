"""Grade one submission inside Gradescope, and write its results.json."""

import json
from pathlib import Path
from typing import Any

from crowleylib.checks.catalogue import Sheets, sheets
from crowleylib.checks.exercise import ByHand
from ..files import write_whole
from ..grading.marking import Marker
from ..grading.results import Result
from ..grading.submissions import one_submission
from ..grading.tables import status


def grade_for_gradescope(
    path: Path, results_json: Path, marker: Marker, visibility: str | None = None
) -> str:
    """Grade everything at `path` as one student's, and return a summary."""
    with one_submission(path) as submission:
        result = marker.mark(submission)
    results = results_of(result, marker.counted([result]), visibility)
    write_whole(results_json, json.dumps(results, indent=1).encode())
    possible = sum(test.get("max_score", 0) for test in results["tests"])
    return f"Wrote {results_json}: {results['score']:g} of {possible:g} points, seed {marker.seed}."


def results_of(result: Result, counted: Sheets, visibility: str | None = None) -> dict[str, Any]:
    """Return one student's results. By default, those of private sheets wait for publication.

    They are not "hidden", since Gradescope shows the total in spite of tests that are.
    """
    shown = {
        name: visibility or ("visible" if name in sheets() else "after_published")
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
            if isinstance(exercise, ByHand):  # Gradescope's own manual grading gives these points
                output = f"{output.strip()}\nYour teacher gives up to {exercise.points:g} for it."
            else:
                test |= {"score": mark.points if mark else 0, "max_score": exercise.points}
            tests.append({**test, "output": output.strip(), "output_format": "text"})
    mishaps = [f"{s.file}: {mishap}" for s in result.sheets.values() for mishap in s.mishaps]
    output = "\n".join([status(result, counted), *dict.fromkeys(mishaps)])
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


def _receipt(result: Result, counted: Sheets) -> str:
    """Return what a student must know at once: whether the right file arrived."""
    lines = [
        f"{name}: {'received' if name in result.sheets else 'not found in your files'}."
        for name in counted
    ]
    return "\n".join([*lines, *result.faults, "Your results will be shown later."])
