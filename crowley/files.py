"""Write a file wholly or not at all, and pack files into a zip."""

import secrets
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from io import BytesIO
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    """Write beside the target and rename, so that Ctrl-C never leaves half a file.

    A file that already holds `content` is left alone, so it needs no room on the disk.
    """
    partial = path.with_name(f".{secrets.token_hex(4)}.partial")  # another run has another name
    try:
        if path.is_file() and path.read_bytes() == content:
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(content)
        partial.replace(path)
    except OSError as error:
        raise type(error)(f"Could not write {path}: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            partial.unlink()


def write_all(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write each file at its path from the folder."""
    for name, content in files.items():
        write_whole(folder / name, content)


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Return a zip of these files, in which scripts may be run."""
    with zipfile.ZipFile(content := BytesIO(), "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, so that the mode counts even if Windows made the zip
            member.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()
