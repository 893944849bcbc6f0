"""Start JupyterLab on a workbook."""

import json
import os
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path

from .files import write_whole
from .sheets import KERNEL

FIRST_LESSON = "notebooks/00_notation.ipynb"


def start_lab(folder: Path, options: Sequence[str]) -> None:
    """Run JupyterLab until it is stopped. `options` are its own, and override ours."""
    from jupyterlab.labapp import main

    # A "python3" kernel that the user installed elsewhere would not have this library.
    data = folder.resolve() / ".crowley" / "jupyter"
    kernel = KERNEL | {
        "argv": [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    }
    write_whole(data / "kernels" / "python3" / "kernel.json", json.dumps(kernel).encode())
    os.environ["JUPYTER_PATH"] = os.pathsep.join(
        filter(None, [str(data), os.getenv("JUPYTER_PATH")])
    )

    # So that `crowley progress` works in JupyterLab's terminal.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.getenv("PATH", "")])

    ours = {
        "--ServerApp.root_dir": folder.resolve(),
        "--LabApp.default_url": f"/lab/tree/{FIRST_LESSON}",
        "--ServerApp.allow_root": True,  # in a container there is often no other user
    }
    given = {option.partition("=")[0] for option in options}
    main([*(f"{name}={value}" for name, value in ours.items() if name not in given), *options])
