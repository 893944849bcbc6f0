"""A real `crowley lab`, on loopback."""

import os
import re
import subprocess
import time
from contextlib import contextmanager
from functools import partial

import pytest


@contextmanager
def running_lab(folder, *command):
    """Run a `crowley` command's lab on `folder`/my wörkbook, and yield its address."""
    log = folder / "lab.log"
    settings = {f"JUPYTER_{kind}_DIR": str(folder / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    options = [
        "--no-browser",
        "--ip",
        "127.0.0.1",
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    with log.open("wb") as output:
        server = subprocess.Popen(
            [*command, "lab", folder / "my wörkbook", *options],
            stdout=output,
            stderr=output,
            env=os.environ | settings | {"PYTHONIOENCODING": "utf-8"},  # on Windows, it is cp1252
            cwd=folder,
        )
    try:
        deadline = time.monotonic() + 120
        while not (found := re.search(r"http://127\S+token=\w+\s", log.read_text("utf-8"))):
            assert server.poll() is None, log.read_text("utf-8")
            assert time.monotonic() < deadline, log.read_text("utf-8")
            time.sleep(0.2)
        yield found[0].strip()
    finally:
        server.terminate()
        server.wait(60)


@pytest.fixture(scope="session")
def lab_in():
    return running_lab


@pytest.fixture
def lab(tmp_path):
    return partial(running_lab, tmp_path)
