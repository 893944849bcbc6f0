"""The `crowley` command. Each subcommand imports what it needs, so that all of them start fast."""

import os
import signal
from pathlib import Path
from typing import Any

import click

from .. import __version__
from .grading.limits import MEMORY_MB, TIMEOUT_SECONDS

_FOLDER = click.Path(file_okay=False, path_type=Path)
_FILE = click.Path(dir_okay=False, path_type=Path)
_CHECKS = click.Path(exists=True, dir_okay=False, path_type=Path)
_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_timeout = click.option(
    "--timeout",
    type=click.FloatRange(0, 86_400, min_open=True),
    default=TIMEOUT_SECONDS,
    metavar="SECONDS",
    help="Time for one cell or one exercise.",
)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (ValueError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(
    cls=_Commands, context_settings={"show_default": True, "help_option_names": ["-h", "--help"]}
)
@click.version_option(__version__)
def main() -> None:
    """A workbook on Bayesian recognition: study it, or grade a class."""


@main.command()
@click.argument("folder", metavar="[DIR]", type=_FOLDER, required=False)
@click.option("--solutions", is_flag=True, help="Copy the solutions too.")
def init(folder: Path | None, solutions: bool) -> None:
    """Copy the lessons and sheets to DIR: by default the workbook you are in, or ./workbook.

    Run again, it updates untouched files. A changed file is kept, and the new version goes
    beside it.
    """
    from .workbook import update_workbook

    folder = folder or _present_workbook()
    changes = update_workbook(folder, solutions=solutions)
    for name, twin in changes.beside.items():
        click.echo(f"Kept your {name}. Its new version is beside it: {twin}")
    click.echo(
        f"{folder} is ready: {len(changes.added)} files added, {len(changes.updated)} updated."
    )


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", metavar="[DIR] [JUPYTERLAB OPTIONS]", nargs=-1, type=click.UNPROCESSED)
@click.option("--solutions", is_flag=True, help="Copy the solutions too.")
@click.pass_context
def lab(context: click.Context, arguments: tuple[str, ...], solutions: bool) -> None:
    """Run init, then open lesson 00 in JupyterLab. DIR must come before JupyterLab's options."""
    from .lab import start_lab

    named = bool(arguments) and not arguments[0].startswith("-")
    folder = Path(arguments[0]) if named else _present_workbook()
    context.invoke(init, folder=folder, solutions=solutions)
    start_lab(folder, arguments[named:])


@main.command()
@click.argument("folder", metavar="[DIR]", type=_FOLDER, required=False)
@_timeout
def progress(folder: Path | None, timeout: float) -> None:
    """Show your score on each saved sheet, and what to do next.

    DIR is the workbook that you are in, or else ./workbook.
    """
    from .grading.marking import Marker
    from .progress import progress_lines

    _stop_once_on_signals()
    marker = Marker.of(seed=None, timeout=timeout, memory_mb=MEMORY_MB)
    for line in progress_lines(folder or _present_workbook(), marker, _CORES):
        click.echo(line)


def _present_workbook() -> Path:
    from .workbook import RECORD

    around = (folder for folder in [Path.cwd(), *Path.cwd().parents] if (folder / RECORD).exists())
    return next(around, Path("workbook"))


@main.command()
@click.argument("submissions", type=click.Path(exists=True, path_type=Path))
@click.option("--out", type=_FOLDER, metavar="DIR", help="Where the grades and reports go.")
@_timeout
@click.option(
    "--jobs", type=click.IntRange(1), default=_CORES, metavar="N", help="Students at a time."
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
@click.option("--checks", type=_CHECKS, multiple=True, help="A Python file of private exercises.")
@click.option(
    "--resume", is_flag=True, help="Keep the finished students in DIR, and grade the rest."
)
@click.option("--overwrite", is_flag=True, help="Replace the earlier grades in DIR.")
@click.option("--gradescope", type=_FILE, help="Grade one submission, and write this results.json.")
def grade(
    submissions: Path,
    out: Path | None,
    timeout: float,
    jobs: int,
    memory: int,
    seed: int | None,
    chosen: tuple[str, ...],
    checks: tuple[Path, ...],
    resume: bool,
    overwrite: bool,
    gradescope: Path | None,
) -> None:
    """Grade a class: a folder or zip with a folder per student, or Moodle's or Canvas's download.

    Students' code runs with your rights. This is no sandbox: see the teacher's guide.
    """
    from .grading.folder import GradeFolder
    from .grading.marking import Marker
    from .grading.run import grade_class, grade_for_gradescope
    from .grading.session import CAN_CAP_MEMORY

    if (out is None) == (gradescope is None):
        raise click.UsageError("Give --out DIR for a class, or --gradescope FILE for one student.")
    if resume and overwrite:
        raise click.UsageError("Give --resume or --overwrite, not both.")
    if not CAN_CAP_MEMORY:
        click.echo("This system has no memory cap, so grading goes on without one.", err=True)
    _stop_once_on_signals()
    folder = (
        GradeFolder.checked(out, submissions, resume=resume, overwrite=overwrite) if out else None
    )
    if folder and seed is None:
        seed = folder.earlier_seed
    marker = Marker.of(seed, timeout, memory, chosen, checks)
    if gradescope:
        click.echo(grade_for_gradescope(submissions, gradescope, marker))
    elif folder:
        try:
            click.echo(grade_class(submissions, folder, marker, jobs))
        except KeyboardInterrupt:
            raise InterruptedError("Stopped. Add --resume to the same command to go on.") from None


def _stop_once_on_signals() -> None:
    """Treat a kill or a closed terminal as Ctrl-C, and let no second one cut the tidying short."""
    stopping = False

    def stop(*signalled: object) -> None:
        nonlocal stopping
        if not stopping:
            stopping = True
            raise KeyboardInterrupt

    for number in signal.Signals:
        wanted = number.name in ("SIGINT", "SIGTERM", "SIGHUP")
        if wanted and signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, stop)


@main.command()
@click.argument("checks", type=_CHECKS)
@click.option("--out", type=_FILE, help="The notebook to write.  [default: CHECKS, as .ipynb]")
@click.option("--overwrite", is_flag=True, help="Replace that notebook if it exists.")
def sheet(checks: Path, out: Path | None, overwrite: bool) -> None:
    """Make the sheet to hand out for CHECKS, a Python file of private exercises."""
    import nbformat

    from .files import write_whole
    from .private import load_private
    from .sheets import private_sheet

    exercises, out = load_private(checks), out or checks.with_suffix(".ipynb")
    if untold := [exercise.name for exercise in exercises if not exercise.task]:
        raise ValueError(f"{untold[0]} has no task. Give its function a docstring, or pass task=.")
    if out.exists() and not overwrite:
        raise ValueError(f"{out} exists already. Pass --overwrite to replace it.")
    write_whole(out, nbformat.writes(private_sheet(checks.stem, exercises)).encode())
    click.echo(f"Wrote {out}: {len(exercises)} exercise(s), without solutions, mistakes or hints.")
