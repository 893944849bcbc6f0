"""The names that Moodle gives to the files and folders in a bulk download."""

import re
from collections.abc import Collection

from .. import Label

# Full Name_participant_assignsubmission_file, then a folder's contents or _filename.
_DOWNLOADED = re.compile(
    r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?", re.S
)


def labels(files: Collection[str], folders: Collection[str]) -> dict[str, Label]:
    """No other name looks like one of Moodle's, so each is read by itself."""
    matches = filter(None, map(_DOWNLOADED.fullmatch, [*files, *folders]))
    return {
        match[0]: Label(match["name"] or match["id"], match["id"] or "", match["file"] or "")
        for match in matches
        if match["name"] or match["id"]
    }
