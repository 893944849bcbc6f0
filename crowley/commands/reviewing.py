"""The teacher's decisions on a finished run: `merge` and `release`."""

from pathlib import Path

import click

from .options import EXISTING_FILE, GRADES


@click.command()
@click.argument("grades", type=GRADES)
@click.argument("files", type=EXISTING_FILE, nargs=-1, required=True)
def merge(grades: Path, files: tuple[Path, ...]) -> None:
    """Take the FILES that markers saved from the answers pages into by-hand.csv in GRADES."""
    from ..grading.final import finished_run
    from ..grading.merging import merge

    with finished_run(grades) as run:
        run.folder.try_writing()
        merged, conflicts = merge(run, files)
        run.write()
    click.echo(f"Merged {merged} new mark(s), and wrote the grades and the pages again.")
    if conflicts:
        advice = "Give each one its mark in by-hand.csv, or reload the page of answers and mark it."
        heading = f"{len(conflicts)} mark(s) were not merged. {advice}"
        raise click.ClickException("\n  ".join([heading, *conflicts]))


@click.command()
@click.argument("grades", type=GRADES)
@click.argument("students", nargs=-1)
@click.option("--all", "everyone", is_flag=True, help="Release every total that is in doubt.")
def release(grades: Path, students: tuple[str, ...], everyone: bool) -> None:
    """Let the held totals of these STUDENTS go to the gradebook as they are."""
    from ..grading.by_hand import student_called
    from ..grading.final import finished_run
    from ..grading.tables import doubts

    if bool(students) == everyone:
        raise click.UsageError("Name the students, each in quotes, or give --all.")
    with finished_run(grades) as run:
        run.folder.try_writing()
        numbers = {result.student: result.id for result in run.checked}
        named = [student_called(name, numbers) for name in students] or list(numbers)
        for checked, result in zip(run.checked, run.results(), strict=True):
            reasons = "; ".join(doubts(result, run.outline))
            if result.student in named and reasons and result.sheets:
                run.review.release(checked, run.outline)
                click.echo(f"Released {result.student}, in spite of this: {reasons}.")
            elif result.student in named and not everyone:
                click.echo(f"{result.student} has no total that is held.")
        run.write()
