"""`crowley export`."""

from pathlib import Path

import click

from ..files import write_whole
from ..platforms import Request, platform
from .options import EXISTING_FILE, GRADES


@click.command()
@click.argument("grades", type=GRADES)
@click.option(
    "--moodle", type=EXISTING_FILE, help="The assignment's grading worksheet, from Moodle."
)
@click.option("--canvas", type=EXISTING_FILE, help="The course's gradebook, as Canvas exports it.")
@click.option(
    "--assignment", metavar="TITLE", help="Which of Canvas's assignments, by title or number."
)
def export(grades: Path, assignment: str | None, **gradebooks: Path | None) -> None:
    """Make the files that take the marks and feedback in GRADES back to Moodle or Canvas."""
    from ..grading.final import final_grades

    given = {name: path for name, path in gradebooks.items() if path}
    if len(given) != 1:
        raise click.UsageError("Give --moodle WORKSHEET.csv or --canvas GRADEBOOK.csv.")
    name, path = given.popitem()
    deliver(name, Request(*final_grades(grades), path, grades / name, assignment=assignment))


def deliver(name: str, request: Request) -> None:
    """Write what a platform takes back, and say what to do with it."""
    delivery = platform(name).export(request)
    for path, content in delivery.files.items():
        write_whole(path, content)
    click.echo("\n".join(delivery.report))
