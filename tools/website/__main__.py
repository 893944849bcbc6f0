"""Build the course as a static site, whose sliders work with no kernel."""

from pathlib import Path

import click

from crowley.courses import opened_course
from crowley.handout import Handout, last_lesson, last_week

from .build import build
from .edition import ROOT, Edition


@click.command(help=__doc__)
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default=ROOT / "site")
@click.option("--course", default="", help="The folder or zip of a teacher's own course.")
@click.option("--week", default="", help="The last week to publish.")
@click.option("--through", default="", help="The last lesson to publish, such as 05.")
@click.option("--solutions", type=bool, default=False, help="Whether to publish the solutions.")
@click.option("--address", default="", help="Where the site will be. The notebooks need it.")
@click.option("--repository", default="", help="OWNER/NAME on GitHub. The Colab buttons need it.")
@click.option("--frames", type=click.IntRange(1), help="For a quick draft: frames per explorer.")
@click.option("--cache", type=click.Path(path_type=Path), default=ROOT / ".site_cache")
def main(
    out: Path,
    course: str,
    week: str,
    through: str,
    solutions: bool,
    address: str,
    repository: str,
    frames: int | None,
    cache: Path,
) -> None:
    try:
        with opened_course(Path(course) if course else None) as opened:
            handout = Handout(
                opened, last_week(week or None), last_lesson(through or None), solutions
            )
            edition = Edition(handout, address.rstrip("/"), repository)
            build(edition, out.resolve(), cache.resolve(), frames)
    except ValueError as error:
        raise click.ClickException(str(error)) from error
    size = sum(path.stat().st_size for path in out.rglob("*") if path.is_file())
    click.echo(f"The site takes {size / 1e6:.0f} MB. Open {out / 'index.html'}")
    if not address:
        click.echo("It has no address, so it has no Colab copies and no buttons.")


if __name__ == "__main__":
    main()
