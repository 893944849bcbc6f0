"""The library's reference: a page for each subject, which Sphinx fills from the docstrings."""

import inspect
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from sphinx.application import Sphinx

import crowleylib

_SUBJECTS = {"_core": "densities"}
_FOR_AUTHORS = ("checks", "explorers")
"""Modules that the manual explains. Their names at the top of the package are still listed."""
_INHERITED = "Every density also has the methods of :class:`crowleylib.Density`.\n"
_ORDER = ("densities", "decisions")


def reference_pages() -> dict[str, str]:
    """Return the text of each page, by its name."""
    entries = defaultdict(list, densities=[_INHERITED])
    for subject, name, thing in _public():
        kind = "class" if inspect.isclass(thing) else "function"
        entries[subject].append(f".. auto{kind}:: {name}\n")
    subjects = [*_ORDER, *sorted(entries.keys() - _ORDER)]
    return {
        f"library/{subject}.rst": "\n".join([subject.title(), "=" * 40, "", *entries[subject]])
        for subject in subjects
    }


def _public() -> Iterator[tuple[str, str, Any]]:
    for name in vars(crowleylib)["__all__"]:
        thing = getattr(crowleylib, name)
        if not inspect.ismodule(thing):
            subject = thing.__module__.split(".")[1]
            yield _SUBJECTS.get(subject, subject), f"crowleylib.{name}", thing
        elif name not in _FOR_AUTHORS:
            for inner, member in inspect.getmembers(thing):
                own = getattr(member, "__module__", "").startswith(thing.__name__)
                if own and callable(member) and not inner.startswith("_"):
                    yield name, f"crowleylib.{name}.{inner}", member


def _as_plain_text(*event: Any) -> None:
    """Docstrings are plain text, in which |x|, a * and the _ of mean_ are not markup."""
    lines, in_example = event[-1], False
    for number, line in enumerate(lines):
        in_example = bool(line.strip()) and (in_example or line.lstrip().startswith(">>>"))
        if not in_example and not line.lstrip().startswith((":param", ":type", "..")):
            lines[number] = re.sub(
                r"(`[^`]*`)|(\||(?<=\w)_\b)", lambda found: found[1] or f"\\{found[2]}", line
            )


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("autodoc-process-docstring", _as_plain_text, priority=600)
    return {"parallel_read_safe": True}
