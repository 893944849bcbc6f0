"""The output folder: what is in it, and how a run is resumed or replaced."""

import json
import re
from dataclasses import asdict, dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any, Self

from ..files import write_whole
from .results import Result

FORMAT = 1
UNFINISHED = "grades-unfinished.csv"
_SUMMARIES = ("grades.csv", UNFINISHED, "exercises.csv", "report.html")


def file_stem(student: str) -> str:
    """Return a name for the student's files that is safe, and theirs alone on any file system."""
    readable = re.sub(r"\W+", "-", student).strip("-")[:50] or "student"
    return f"{readable}-{sha256(student.encode()).hexdigest()[:6]}"


@dataclass
class GradeFolder:
    """`run.json` has the settings, and `results/` a JSON file for each finished student."""

    path: Path
    earlier: dict[str, Any] | None  # the settings of the run that is being resumed

    @classmethod
    def checked(cls, path: Path, submissions: Path, *, resume: bool, overwrite: bool) -> Self:
        """Return the folder, if writing there loses nothing unasked. Nothing is written yet."""
        if path.resolve().is_relative_to(submissions.resolve()):
            raise ValueError(f"{path} is inside the submissions. Choose a folder outside them.")
        if not path.exists() or not any(path.iterdir()):
            return cls(path, None)
        try:
            earlier = json.loads((path / "run.json").read_bytes())
            earlier["seed"]
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            raise ValueError(
                f"{path} holds files, but no earlier run. Choose a new folder."
            ) from None
        if not (resume or overwrite):
            raise ValueError(
                f"{path} already holds grades. Pass --resume to keep them and grade what is new, "
                "or --overwrite to replace them, or choose another folder."
            )
        return cls(path, earlier if resume else None)

    @property
    def earlier_seed(self) -> int | None:
        """The seed of the run that is being resumed."""
        return self.earlier["seed"] if self.earlier else None

    def begin(self, settings: dict[str, Any]) -> None:
        """Record the settings, and remove what this run replaces."""
        settings = {"format": FORMAT, **settings}
        if self.earlier and (
            changed := [k for k in settings if settings[k] != self.earlier.get(k)]
        ):
            raise ValueError(
                f"The run in {self.path} had another {changed[0]}: {self.earlier.get(changed[0])}. "
                "Resume it with the same options, or grade everyone again with --overwrite."
            )
        if not self.earlier:
            for stale in [*self.path.glob("results/*.json"), *self.path.glob("feedback/*.html")]:
                stale.unlink()
            for name in _SUMMARIES:
                (self.path / name).unlink(missing_ok=True)
        self.write("run.json", json.dumps(settings, indent=1))

    def write(self, name: str, text: str) -> None:
        """Write one file of the folder."""
        write_whole(self.path / name, text.encode())

    def store(self, result: Result) -> None:
        """Keep a finished student, whatever happens next."""
        self.write(
            f"results/{file_stem(result.student)}.json", json.dumps(asdict(result), indent=1)
        )

    def stored(self, student: str) -> Result | None:
        """Return the student's result from the run that is being resumed."""
        path = self.path / "results" / f"{file_stem(student)}.json"
        try:
            return Result.from_json(json.loads(path.read_bytes()))
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            return None  # a damaged result only means that the student is graded again
