"""The cells of a sheet's file, which is Python in Jupytext's percent format.

Jupytext itself takes longer to import than a first `check` takes, so a test holds this to it.
"""

import re
from dataclasses import dataclass

_MARKER = re.compile(r"^# ?%%(?: (.*))?$", re.M)


@dataclass(frozen=True)
class Cell:
    """Markdown is shown. Code runs on loading and is not shown, unless `active` says otherwise."""

    source: str
    markdown: bool = False
    shown: bool = True
    runs: bool = False
    tags: tuple[str, ...] = ()
    line: int = 0
    """How many lines of the file come before it."""

    @property
    def heading(self) -> str:
        """The title of the section that this cell opens, if it opens one."""
        first_line = self.source.partition("\n")[0]
        return first_line[3:].strip() if self.markdown and first_line.startswith("## ") else ""

    def answers(self, name: str) -> bool:
        """Return whether this is shown code that defines the name."""
        definition = rf"^(def {name}\(|{name} *=(?!=))"
        is_shown_code = self.shown and not self.markdown
        return is_shown_code and re.search(definition, self.source, re.M) is not None


def cells_of(text: str) -> list[Cell]:
    r"""Return the cells. A file with no marker is one cell of code.

    >>> [cell.source for cell in cells_of("# %% [markdown]\n# ## Risk\n\n# %%\nloss = 2\n")]
    ['## Risk', 'loss = 2']
    """
    before, *rest = _MARKER.split(text)
    cells = []
    line = 0
    for options, body in [("", before), *zip(rest[::2], rest[1::2], strict=True)]:
        if source := body.strip("\n").rstrip():
            blank_lines = len(body) - len(body.lstrip("\n"))
            cells.append(_cell(options or "", source, line + blank_lines))
        line += body.count("\n")
    return cells


def _cell(options: str, source: str, line: int) -> Cell:
    tags = _words_of("tags", options)
    if re.search(r"\[(markdown|md)\]", options):
        return Cell(_uncommented(source), markdown=True, tags=tags, line=line)
    active = _words_of("active", options) or ("py",)
    runs = "py" in active
    code = source if runs else _uncommented(source)
    return Cell(code, shown="ipynb" in active, runs=runs, tags=tags, line=line)


def _words_of(option: str, options: str) -> tuple[str, ...]:
    """Return the words in the value of an option, such as tags=["a", "b"] or active="a,b"."""
    found = re.search(rf"""\b{option} *= *(\[.*?\]|".*?"|'.*?')""", options)
    return tuple(re.findall(r"[\w-]+", found[1])) if found else ()


def _uncommented(source: str) -> str:
    """Text that does not run is written as comments, or as one string."""
    if string := re.fullmatch(r"""r?("{3}|'{3})(.*)\1""", source, re.S):
        return string[2].strip("\n")
    return re.sub(r"^# ?", "", source, flags=re.M)
