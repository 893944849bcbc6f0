"""The links between notebooks, and what a reader sees where one leads nowhere yet."""

import json
import posixpath
import re
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING
from urllib.parse import unquote

from .notebook_files import saved

if TYPE_CHECKING:
    from .handout import Handout

_CODE_OR_LINK = re.compile(
    r"(?P<ticks>`+).+?(?P=ticks)"
    r"|\$\$.+?\$\$|\$[^$\n]+\$"
    r"|!?\[(?P<text>(?:[^\[\]]|\[[^\[\]]*\])*)\]\((?!\w+:)(?P<target>[^)\s]+)\)",
    re.S,
)

Rewrite = Callable[[re.Match, str, str], str]


def with_address(link: re.Match, address: str) -> str:
    return f"{link[0][: link.start('target') - link.start()]}{address})"


def relinked(markdown: str, name: str, rewrite: Rewrite) -> str:
    """Replace each link in the file `name` by rewrite(link, target file, heading)."""

    def replace(link: re.Match) -> str:
        if not link["target"]:
            return link[0]
        path, _, heading = unquote(link["target"]).partition("#")
        target = posixpath.normpath(posixpath.join(posixpath.dirname(name), path)) if path else name
        return rewrite(link, target, heading)

    return _CODE_OR_LINK.sub(replace, markdown)


def unlinked(text: str, target: str, handout: "Handout") -> str:
    """Return a link's text, with the reason that its notebook is not there."""
    if target in handout.sources:
        return f"{text} (handed out in week {handout.week_of(handout.sources[target])})"
    return f"{text} (not handed out in this course)"


def without_dead_links(
    content: bytes, name: str, present: Collection[str], handout: "Handout"
) -> bytes:
    """Return the notebook, with links only to the notebooks that are `present`."""

    def rewrite(link: re.Match, target: str, heading: str) -> str:
        is_dead = target.endswith(".ipynb") and target not in present
        return unlinked(link["text"], target, handout) if is_dead else link[0]

    return relinked_notebook(content, name, rewrite)


def relinked_notebook(content: bytes, name: str, rewrite: Rewrite) -> bytes:
    """Return the notebook with each link rewritten, or the same bytes if none changes."""
    notebook = json.loads(content)
    changed = False
    for cell in notebook["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "markdown" and (new := relinked(source, name, rewrite)) != source:
            cell["source"] = new.splitlines(keepends=True)
            changed = True
    return saved(notebook) if changed else content
