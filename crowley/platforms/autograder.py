"""The zip from which Gradescope builds an autograder. It holds this very copy of the package."""

import re
import shlex
import sys
import tomllib
from collections.abc import Sequence
from contextlib import chdir
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory

from crowleylib.checks.exercise import ByHand
from ..exam_files import source_files
from ..files import write_whole
from ..grading.marking import Marker
from ..workbook import material

_PACKAGE = Path(__file__).parents[2]
_GRADER_MB = 168  # of the container, kept from the notebook for the grader and Gradescope's harness

_SETUP = """\
#!/usr/bin/env bash
# The image's own Python is too old, and Gradescope's harness needs it to stay. uv adds another.
set -euo pipefail
root="${{AUTOGRADER:-/autograder}}"
if ! python3 -m pip --version; then
    apt-get update
    apt-get install -y python3-pip
fi
python3 -m pip install --no-cache-dir --target "$root/uv" uv
"$root/uv/bin/uv" venv --no-project --python {python} "$root/venv"
"$root/uv/bin/uv" pip install --no-cache --compile-bytecode --python "$root/venv/bin/python" \\
    --requirement "$root/source/requirements.txt"

# Grade an empty submission, so that a fault fails this build and not a student's upload.
trial="$(mktemp -d)"
mkdir "$trial/submission"
bash "$root/source/run_autograder" "$trial"
"$root/venv/bin/python" -c "import matplotlib.pyplot"  # builds the font cache
"""

_RUN = """\
#!/usr/bin/env bash
set -euo pipefail
root="${{AUTOGRADER:-/autograder}}"
work="${{1:-$root}}"
export PYTHONPATH="$root/source/library" PYTHONUTF8=1 OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1
mkdir -p "$root/source/private"
cd "$root/source/private"
exec "$root/venv/bin/python" -P -m crowley grade "$work/submission" \\
    --gradescope "$work/results/results.json" {options}
"""


@dataclass(frozen=True)
class Autograder:
    """What Gradescope is to grade, and how."""

    sheets: Sequence[str]
    checks: Sequence[Path]
    data: Sequence[Path]
    packages: Sequence[str]
    seed: int
    container_mb: int
    options: Sequence[str]
    """More options of `crowley grade`."""

    def points(self) -> tuple[float, float]:
        """Return the points that are given by hand, and the rest.

        The exercises are loaded from the zip's own files, so that a missing one shows now.
        """
        Marker.of(self.seed, 1, self.container_mb, self.sheets, self.checks)
        files = self._private_files()
        with TemporaryDirectory() as folder, chdir(folder):
            for name, content in files.items():
                write_whole(Path(name), content)
            checks = [Path(path.name) for path in self.checks]
            try:
                marker = Marker.of(self.seed, 1, self.container_mb, self.sheets, checks)
            except ValueError as error:
                raise ValueError(
                    f"In the zip, {error}\nAdd each data file with --include, and open it by its "
                    "path from the exercises' own folder."
                ) from error
        exercises = [exercise for name in marker.required for exercise in marker.known[name]]
        by_hand = sum(e.points for e in exercises if isinstance(e, ByHand))
        return by_hand, sum(e.points for e in exercises) - by_hand

    def files(self) -> dict[str, bytes]:
        """Return the zip's files by their paths."""
        options = [
            *(f"--checks={path.name}" for path in self.checks),
            # Only what is named counts, so course sheets earn nothing in an exam.
            *(f"--sheet={name}" for name in [*self.sheets, *(path.stem for path in self.checks)]),
            f"--seed={self.seed}",
            f"--memory={self.container_mb - _GRADER_MB}",
            *self.options,
        ]
        python = "{}.{}".format(*sys.version_info)
        return {
            "setup.sh": _SETUP.format(python=python).encode(),
            "run_autograder": _RUN.format(options=shlex.join(options)).encode(),
            "requirements.txt": "\n".join([*_requirements(), *self.packages, ""]).encode(),
            **{f"private/{name}": content for name, content in self._private_files().items()},
            **{
                f"library/crowleylib/{name}": path.read_bytes() for name, path in _package().items()
            },
        }

    def _private_files(self) -> dict[str, bytes]:
        named = [(file, path.parent) for path in self.checks for file in source_files(path)]
        for file in map(Path.absolute, self.data):
            folders = (path.absolute().parent for path in self.checks)
            named.append((file, next(filter(file.is_relative_to, folders), file.parent)))
        files: dict[str, bytes] = {}
        for file, folder in named:
            below = file.relative_to(folder)
            name, content = (
                file.name if ".." in below.parts else below.as_posix(),
                file.read_bytes(),
            )
            if files.setdefault(name, content) != content:
                raise ValueError(f"Two different files are called {name}. Rename one.")
        return files


def _package() -> dict[str, Path]:
    """Return the package's files, with the blank sheets and without the other notebooks."""
    paths = {path.relative_to(_PACKAGE): path for path in sorted(_PACKAGE.rglob("*"))}
    files = {
        name.as_posix(): path
        for name, path in paths.items()
        if path.is_file() and not {"__pycache__", "material"} & set(name.parts)
    }
    sheets = sorted(material().glob("exercises/*.ipynb"))
    return files | {f"course/material/exercises/{path.name}": path for path in sheets}


def _requirements() -> list[str]:
    """Return the versions installed here, so that Gradescope marks as this machine does."""
    project = _PACKAGE.parent / "pyproject.toml"  # in a clone, newer than the installed metadata
    if project.is_file() and material() == project.parent:
        declared = tomllib.loads(project.read_text("utf-8"))["project"]["dependencies"]
    else:
        declared = metadata.requires("crowleylib") or []
    names = [re.split(r"[^\w.-]", line)[0] for line in declared if "extra ==" not in line]
    return [
        f"{name}=={metadata.version(name).partition('+')[0]}"
        for name in names
        if name != "jupyterlab"
    ]
