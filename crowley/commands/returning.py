"""`crowley export`."""

from pathlib import Path

import click

_TABLE = click.Path(exists=True, dir_okay=False, path_type=Path)
_NEXT_STEPS = {
    "moodle": 'In the assignment, give {0} to "Upload grading worksheet", and then {1} to '
    '"Upload multiple feedback files in a zip".',
    "canvas": 'In Grades, give {0} to "Import". In the assignment, give {1} to '
    '"Re-Upload Submissions".',
}


@click.command()
@click.argument("grades", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--moodle", type=_TABLE, help="The assignment's grading worksheet, from Moodle.")
@click.option("--canvas", type=_TABLE, help="The course's gradebook, as Canvas exports it.")
@click.option(
    "--assignment", metavar="TITLE", help="Which of Canvas's assignments, by title or number."
)
def export(grades: Path, moodle: Path | None, canvas: Path | None, assignment: str | None) -> None:
    """Make the files that take the marks and feedback in GRADES back to Moodle or Canvas."""
    from ..files import write_whole, zipped
    from ..grading.final import final_grades
    from ..platforms.canvas import export_to_canvas
    from ..platforms.moodle import export_to_moodle
    from ..spreadsheets import Spreadsheet

    if (source := moodle or canvas) is None or (moodle and canvas):
        raise click.UsageError("Give --moodle WORKSHEET.csv or --canvas GRADEBOOK.csv.")
    if moodle and assignment:
        raise click.UsageError("--assignment is for Canvas. Moodle's worksheet has only one.")
    platform = "moodle" if moodle else "canvas"
    table, feedback = grades / platform / "grades.csv", grades / platform / "feedback.zip"
    if table.exists() and table.samefile(source):
        raise ValueError(f"{source} is the file that this command writes. Name your download.")
    spreadsheet, final = Spreadsheet.read(source), final_grades(grades)
    made = (
        export_to_moodle(final, spreadsheet)
        if moodle
        else export_to_canvas(final, spreadsheet, assignment)
    )
    write_whole(table, made.table)
    write_whole(feedback, zipped(made.feedback))
    for heading, names in made.roster.remarks.items():
        click.echo("\n  ".join([f"{heading}:", *names]))
    click.echo(
        f"Wrote {made.graded} grade(s) out of {made.roster.maximum:g} points, "
        f"and {len(made.feedback)} feedback file(s)."
    )
    click.echo(_NEXT_STEPS[platform].format(table, feedback))
