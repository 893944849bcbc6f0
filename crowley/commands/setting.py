"""The subcommands that prepare what a teacher hands out."""

import secrets
from pathlib import Path

import click

from .options import CHECKS, FILE, partial_option, timeout_option, visibility_option

CONTAINER_MB = 768  # Gradescope's default


@click.command()
@click.argument("checks", type=CHECKS)
@click.option("--out", type=FILE, help="The notebook to write.  [default: CHECKS, as .ipynb]")
@click.option("--overwrite", is_flag=True, help="Replace that notebook if it exists.")
@click.option(
    "--self-check", is_flag=True, help="Add a cell that tries each function on public examples."
)
def sheet(checks: Path, out: Path | None, overwrite: bool, self_check: bool) -> None:
    """Make the sheet to hand out for CHECKS, a Python file of private exercises."""
    import nbformat

    from ..examples import self_check_cells
    from ..files import write_whole
    from ..private import load_private
    from ..sheets import private_sheet

    exercises, out = load_private(checks), out or checks.with_suffix(".ipynb")
    if untold := [exercise.name for exercise in exercises if not exercise.task]:
        raise ValueError(f"{untold[0]} has no task. Pass task=, or a docstring under @exercise.")
    _check_target(out, [checks], overwrite)
    cells, without = self_check_cells(exercises) if self_check else ({}, [])
    write_whole(out, nbformat.writes(private_sheet(checks.stem, exercises, cells)).encode())
    click.echo(f"Wrote {out}: {len(exercises)} exercise(s), without solutions, mistakes or hints.")
    if self_check:
        click.echo(f"{len(cells)} of them have a self-check. Only an @exercise function can.")
    for name in without:
        click.echo(
            f"{name} has none, since grading may use all its small cases. "
            "Let its cases yield a few small inputs with random decimals."
        )


@click.command()
@click.option("--sheet", "chosen", multiple=True, metavar="NN", help="A sheet of the course.")
@click.option("--checks", type=CHECKS, multiple=True, help="A Python file of private exercises.")
@click.option(
    "--include", type=CHECKS, multiple=True, help="A data file that the private exercises read."
)
@click.option(
    "--package", "packages", multiple=True, metavar="NAME", help="One more package to install."
)
@partial_option
@visibility_option
@timeout_option
@click.option(
    "--memory",
    type=click.IntRange(CONTAINER_MB),
    default=CONTAINER_MB,
    metavar="MB",
    help="The memory of the container, as set in Gradescope.",
)
@click.option("--seed", type=click.IntRange(0), metavar="N", help="Choose the inputs.")
@click.option("--out", type=FILE, default="autograder.zip", help="The zip to write.")
@click.option("--overwrite", is_flag=True, help="Replace that zip if it exists.")
def gradescope(
    chosen: tuple[str, ...],
    checks: tuple[Path, ...],
    include: tuple[Path, ...],
    packages: tuple[str, ...],
    partial: bool,
    visibility: str | None,
    timeout: float,
    memory: int,
    seed: int | None,
    out: Path,
    overwrite: bool,
) -> None:
    """Build the autograder to upload to Gradescope. Options that name things may be repeated."""
    from ..files import write_whole, zipped
    from ..platforms.autograder import Autograder

    if not (chosen or checks):
        raise click.UsageError("Say what to grade, with --sheet NN or --checks FILE.")
    _check_target(out, [*checks, *include], overwrite)
    seed = secrets.randbelow(10**9) if seed is None else seed
    options = [f"--timeout={timeout:g}"]
    if partial:
        options.append("--partial")
    if visibility:
        options.append(f"--visibility={visibility}")
    autograder = Autograder(chosen, checks, include, packages, seed, memory, options)
    by_hand, automatic = autograder.points()
    write_whole(out, zipped(autograder.files()))
    click.echo(f"Wrote {out}, with seed {seed}. Set the autograder's points to {automatic:g}.")
    if by_hand:
        click.echo(f"Turn on manual grading for the {by_hand:g} points of texts and figures.")


def _check_target(out: Path, inputs: list[Path], overwrite: bool) -> None:
    from ..exam_files import source_files

    if not out.exists():
        return
    if any(out.samefile(file) for path in inputs for file in source_files(path)):
        raise ValueError(f"{out} is a source of these exercises. Give --out another name.")
    if not overwrite:
        raise ValueError(f"{out} exists already. Pass --overwrite to replace it.")
