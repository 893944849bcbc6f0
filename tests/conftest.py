"""A real `crowley lab`, on loopback."""

import os
import re
import subprocess
import time
from contextlib import contextmanager

import pytest


@pytest.fixture
def lab(tmp_path):
    """Give a context that runs a `crowley` command's lab, and yields the address that it prints."""

    @contextmanager
    def running(*command):
        log = tmp_path / "lab.log"
        settings = {
            f"JUPYTER_{kind}_DIR": str(tmp_path / kind) for kind in ("CONFIG", "DATA", "RUNTIME")
        }
        options = [
            "--no-browser",
            "--ip",
            "127.0.0.1",
            "--LabApp.news_url=None",
            "--LabApp.extension_manager=readonly",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        ]
        with log.open("w") as output:
            server = subprocess.Popen(
                [*command, "lab", tmp_path / "my wörkbook", *options],
                stdout=output,
                stderr=output,
                env=os.environ | settings,
                cwd=tmp_path,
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

    return running
