"""`crowley grade`."""

from pathlib import Path

import click
from click.core import ParameterSource

from ..grading.limits import MEMORY_MB
from .options import (
    CHECKS,
    CORES,
    FILE,
    FOLDER,
    partial_option,
    stop_once_on_signals,
    timeout_option,
    visibility_option,
)


@click.command()
@click.argument("submissions", type=click.Path(exists=True, path_type=Path))
@click.option("--out", type=FOLDER, metavar="DIR", help="Where the grades and reports go.")
@timeout_option
@click.option(
    "--jobs", type=click.IntRange(1), default=CORES, metavar="N", help="Students at a time."
)
@click.option(
    "--memory",
    type=click.IntRange(512),
    default=MEMORY_MB,
    metavar="MB",
    help="Memory for one notebook.",
)
@click.option(
    "--seed", type=click.IntRange(0), metavar="N", help="Repeat the run that recorded this seed."
)
@click.option(
    "--sheet", "chosen", multiple=True, metavar="NN", help="Grade only this sheet; may be repeated."
)
@click.option("--checks", type=CHECKS, multiple=True, help="A Python file of private exercises.")
@partial_option
@click.option(
    "--resume",
    is_flag=True,
    help="Keep the results in DIR. Grade what is new, or may gain from a higher limit.",
)
@click.option("--overwrite", is_flag=True, help="Replace the grades in DIR. Marks by hand stay.")
@click.option("--gradescope", type=FILE, help="Grade one submission, and write this results.json.")
@visibility_option
def grade(
    submissions: Path,
    out: Path | None,
    timeout: float,
    jobs: int,
    memory: int,
    seed: int | None,
    chosen: tuple[str, ...],
    checks: tuple[Path, ...],
    partial: bool,
    resume: bool,
    overwrite: bool,
    gradescope: Path | None,
    visibility: str | None,
) -> None:
    """Grade a class: a folder or zip with a folder per student, or Moodle's or Canvas's download.

    Students' code runs with your rights. This is no sandbox: see the teacher's guide.
    """
    from ..grading.folder import GradeFolder
    from ..grading.marking import Marker
    from ..grading.run import grade_class
    from ..grading.session import CAN_CAP_MEMORY
    from ..platforms.gradescope import grade_for_gradescope

    if (out is None) == (gradescope is None):
        raise click.UsageError("Give --out DIR for a class, or --gradescope FILE for one student.")
    if resume and overwrite:
        raise click.UsageError("Give --resume or --overwrite, not both.")
    if not CAN_CAP_MEMORY:
        click.echo("This system has no memory cap, so grading goes on without one.", err=True)
    stop_once_on_signals()
    folder = (
        GradeFolder.checked(out, submissions, resume=resume, overwrite=overwrite) if out else None
    )
    if folder and folder.resuming:
        source = click.get_current_context().get_parameter_source
        seed = folder.run["seed"] if seed is None else seed
        timeout = folder.run["timeout"] if source("timeout") is ParameterSource.DEFAULT else timeout
        memory = folder.run["memory_mb"] if source("memory") is ParameterSource.DEFAULT else memory
        partial = partial or folder.run.get("partial", False)
    marker = Marker.of(seed, timeout, memory, chosen, checks, partial)
    if gradescope:
        click.echo(grade_for_gradescope(submissions, gradescope, marker, visibility))
    elif folder:
        try:
            click.echo(grade_class(submissions, folder, marker, jobs))
        except KeyboardInterrupt:
            raise InterruptedError("Stopped. Add --resume to the same command to go on.") from None
