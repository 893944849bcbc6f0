"""What one build of the site holds, and where its parts will be."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from crowley.workbook import is_handed_out, last_lesson

ROOT = Path(__file__).parents[2]
COPIES = "colab"
"""The folder of the site that holds the notebooks to run."""
BRANCH = "colab-copies"
"""Colab opens nothing from a site, so the workflow also pushes that folder to this branch."""


class SiteError(Exception):
    """A reason that the site cannot be built, for the person who builds it."""


@dataclass(frozen=True)
class Edition:
    """A file is named by its path in the repository, such as "notebooks/00_notation.ipynb"."""

    through: str | None = None
    solutions: bool = False
    address: str = ""
    repository: str = ""
    root: Path = ROOT

    def __post_init__(self) -> None:
        try:
            last = last_lesson(self.through)
        except ValueError as error:
            raise SiteError(str(error)) from error
        if last is not None and not any(self.root.glob(f"notebooks/{last:02}_*.ipynb")):
            raise SiteError(f"There is no lesson {self.through}.")
        # The address goes into a command of each notebook, so it may hold nothing of the shell's.
        if self.address and not re.fullmatch(r"https?://\w[\w.:/~%+-]*", self.address):
            raise SiteError(f"The address must look like https://HOST/PATH, not {self.address!r}.")
        if self.repository and not re.fullmatch(r"[\w-]+/[\w.-]+", self.repository):
            raise SiteError(f"The repository must look like OWNER/NAME, not {self.repository!r}.")
        if self.repository and not self.address:
            raise SiteError("Give the site's address too: the Colab copies install from there.")

    @cached_property
    def notebooks(self) -> list[str]:
        parts = ["notebooks", "exercises", *["solutions"] * self.solutions]
        return [
            f"{part}/{path.name}"
            for part in parts
            for path in sorted(self.root.glob(f"{part}/*.ipynb"))
            if is_handed_out(path.name, self.through)
        ]

    @cached_property
    def manual(self) -> list[str]:
        """The README, then the pages in the order of its last links to them, then any others."""
        readme = (self.root / "README.md").read_text("utf-8")
        pages = sorted(f"docs/{path.name}" for path in self.root.glob("docs/*.md"))
        pages.sort(key=lambda page: (page not in readme, readme.rfind(page)))
        return ["README.md", *pages]

    @cached_property
    def pictures(self) -> list[str]:
        return [f"docs/{path.name}" for path in self.root.glob("docs/*.png")]

    def page_address(self, name: str) -> str:
        return f"{self.address}/{quote(str(PurePosixPath(name).with_suffix('.html')))}"

    def colab_address(self, name: str) -> str:
        path = f"{self.repository}/blob/{BRANCH}/{quote(name)}"
        return f"https://colab.research.google.com/github/{path}"

    def source_address(self, name: str) -> str | None:
        """Return where a file that has no page can be read. A held-back notebook gets no link."""
        if not self.repository or name.split("/")[0] in ("notebooks", "exercises", "solutions"):
            return None
        return f"https://github.com/{self.repository}/blob/HEAD/{quote(name)}"
