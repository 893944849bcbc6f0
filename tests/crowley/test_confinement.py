"""What a student's code can reach. Every target here is a file or a socket of the test's own."""

import json
import os
import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from crowley.command import main
from crowley.grading.conditions import Conditions
from crowley.grading.confinement import confinement_hiding
from crowley.grading.confinement.paths import Readable
from crowley.grading.notebooks import Cell, Notebook
from crowley.grading.session import Session

ROOT = Path(__file__).parents[2]
linux = pytest.mark.skipif(sys.platform != "linux", reason="tries Landlock and seccomp")
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no confinement")


def errors_of(cells, confinement):
    """Run the cells, and return the name of each one's error, or None."""
    notebook = Notebook("a.ipynb", tuple(map(Cell, ["import os, shutil, socket, sys", *cells])), ())
    with Session(notebook, {}, Conditions(confinement, 0, timeout=120)).running() as session:
        assert set(session.mishaps) == set(session.errors)
        return {cell: session.errors.get(n, {}).get("error") for n, cell in enumerate(cells, 1)}


@linux
def test_nothing_outside_is_read_changed_or_reached(tmp_path):
    (kept := tmp_path / "exam.py").write_text("secret")
    before = kept.stat()
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX) as unix,
    ):
        udp.bind(("127.0.0.1", 0))
        unix.bind(str(tmp_path / "s"))
        unix.listen()
        refused = [
            f"open({str(kept)!r})",
            f"os.listdir({str(tmp_path)!r})",
            f"os.remove({str(kept)!r})",
            f"os.truncate({str(kept)!r}, 0)",
            f"open({str(tmp_path / 'new')!r}, 'w')",
            f"os.symlink({str(kept)!r}, 'link'); open('link')",
            f"open({str(ROOT / 'sheets/05_kernel_density.py')!r})",
            f"os.listdir({str(ROOT / 'solutions')!r})",
            "open(np.__file__, 'a')",
            "os.listdir('../..')",
            "open(f'/proc/{os.getppid()}/environ').read()",
            f"socket.create_connection({tcp.getsockname()})",
            f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {udp.getsockname()})",
            f"socket.socket(socket.AF_UNIX).connect({unix.getsockname()!r})",
            "os.kill(os.getppid(), 0)",
            "import resource; resource.prlimit(os.getppid(), resource.RLIMIT_CORE)",
        ]
        child = f"import subprocess; subprocess.run(['cat', {str(kept)!r}], check=True)"
        ignored = f"os.chmod({str(kept)!r}, 0); os.utime({str(kept)!r}, (0, 0))"
        errors = errors_of([*refused, child, ignored], confinement_hiding([]))
    expected = dict.fromkeys(refused, "PermissionError") | {child: "CalledProcessError"}
    assert errors == expected | {ignored: None}
    assert (kept.stat().st_mode, kept.stat().st_mtime) == (before.st_mode, before.st_mtime)


HONEST = [
    "import matplotlib.pyplot as plt; plt.plot([1]); plt.title('$x^2$'); plt.savefig('a.png')",
    "import tempfile; d = tempfile.mkdtemp(); shutil.copy2('a.png', d); shutil.move(d, '../kept')",
    "import crowleylib as cl; X, y = cl.datasets.penguins(); cl.datasets.vowels('train')",
    "from joblib import Parallel, delayed\n"
    "fit = lambda: cl.KernelDensity().fit([1, 2, 4]).pdf(2).size\n"
    "assert Parallel(2)(delayed(fit)() for _ in 'ab') == [1, 1]",
    "import mimetypes, getpass, zoneinfo; mimetypes.guess_type('a.png'); getpass.getuser()",
    "import subprocess; subprocess.run([sys.executable, '-c', 'import crowleylib'], check=True)",
]


def test_honest_work_runs():
    assert errors_of(HONEST, confinement_hiding([])) == dict.fromkeys(HONEST)


@linux
def test_shared_memory_is_the_workers_own_or_else_closed(tmp_path):
    from crowley.grading.confinement.linux import Landlock

    path = Path("/dev/shm", f"crowley-test-{os.getpid()}")
    write = f"open({str(path)!r}, 'w')"
    pool = "from multiprocessing.pool import ThreadPool; ThreadPool(2).map(abs, [1])"
    usual = confinement_hiding([])
    expected = None if usual.own_shared_memory else "PermissionError"
    assert errors_of([write, pool], usual) == {write: expected, pool: expected}
    errors = errors_of([write, *HONEST[2:4]], Landlock(usual.readable, own_shared_memory=False))
    assert list(errors.values()) == ["PermissionError", None, None]
    assert not path.exists()


@linux
def test_seccomp_makes_up_for_an_old_landlock(tmp_path):
    (kept := tmp_path / "kept").write_text("mine")
    code = f"""
import os
from crowley.grading.confinement.system_calls import restrict_system_calls
restrict_system_calls(landlock_version=1)
os.kill(os.getpid(), 0)
for call in (
    lambda: os.kill(os.getppid(), 0),
    lambda: os.truncate({str(kept)!r}, 0),
    lambda: os.open({str(kept)!r}, os.O_RDONLY | os.O_TRUNC),
):
    try: call()
    except PermissionError: print("refused")
"""
    assert (
        subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["refused"] * 3
    )
    assert kept.read_text() == "mine"


def test_an_exam_among_the_packages_stays_hidden(tmp_path, monkeypatch, lay_out):
    top = lay_out(tmp_path.resolve(), dict.fromkeys(["a/b.py", "a/exams/exam.py", "c.py"], ""))
    (top / "link").symlink_to(top / "a")
    monkeypatch.syspath_prepend(top)
    readable = Readable.without([top / "a/exams"])
    assert [path for path in readable.whole if top in path.parents] == [
        top / "a/b.py",
        top / "c.py",
    ]
    assert not any(ROOT.is_relative_to(path) for path in readable.whole)


def test_the_courses_solutions_cannot_be_imported(tmp_path, sheet, lay_out, crowley, rows):
    code = "from crowleylib.checks.catalogue import find_exercise as f\n"
    code += "window_by_hand = f('window_by_hand').solution"
    lay_out(tmp_path, {"in/Ada/a.ipynb": sheet("exercises").last(code)})
    crowley("grade", "in", "--out", "out", cwd=tmp_path)
    assert rows(tmp_path / "out/grades.csv")["Ada"]["total"] == "0"


def test_with_no_confinement_grading_stops_and_names_the_option(tmp_path, monkeypatch, lay_out):
    lay_out(tmp_path, {"in/Ada/a.ipynb": ""})
    monkeypatch.setattr("crowley.grading.confinement.sys", type("sys", (), {"platform": "win32"}))
    done = CliRunner().invoke(main, ["grade", f"{tmp_path}/in", "--out", f"{tmp_path}/out"])
    assert done.exit_code == 1
    assert "--unconfined" in done.output
    assert not (tmp_path / "out").exists()


@pytest.mark.skipif(sys.platform != "linux" or os.getuid(), reason="only root can change its user")
def test_with_no_landlock_the_other_user_is_kept_out_by_permissions(tmp_path):
    from crowley.grading.confinement.linux import OtherUser

    (box := tmp_path / "box").mkdir()
    (box / "own").write_text("own")
    (tmp_path / "private").mkdir(mode=0o700)
    code = f"""
import os, socket, pathlib
import crowley.grading.confinement.system_calls
from crowley.grading.confinement.linux import {OtherUser.__name__} as User
User("nobody").enter(pathlib.Path({str(box)!r}))
open("own", "a").close()
for call in lambda: os.listdir("../private"), lambda: os.kill(os.getppid(), 0), socket.socket:
    try: call()
    except PermissionError: print("refused")
"""
    said = subprocess.check_output([sys.executable, "-c", code], cwd=box, text=True)
    assert said.split() == ["refused"] * 3


SANDBOX_EXEC = """#!{python}
import getopt, json, os, sys
options, command = getopt.getopt(sys.argv[1:], "D:f:n:p:")
parameters = dict(value.split("=", 1) for name, value in options if name == "-D")
json.dump([dict(options)["-p"], parameters], open({log!r}, "w"))
os.execvp(command[0], command)
"""


def test_on_macos_the_profile_allows_only_what_is_listed(tmp_path, monkeypatch):
    """The stand-in takes its options as sandbox-exec(1) does. It confines nothing."""
    from crowley.grading.confinement.macos import Seatbelt

    tool = tmp_path / "sandbox-exec"
    tool.write_text(SANDBOX_EXEC.format(python=sys.executable, log=str(tmp_path / "log")))
    tool.chmod(0o755)
    monkeypatch.setattr(os, "defpath", str(tmp_path))
    odd = tmp_path / 'a") (allow default'
    Seatbelt.tried(Readable([odd], []))
    profile, parameters = json.loads((tmp_path / "log").read_bytes())
    assert profile.startswith("(version 1)\n(deny default)\n")
    assert profile.count("(") == profile.count(")")
    assert "allow default" not in profile
    assert set(re.findall(r'\(param "(\w+)"\)', profile)) == set(parameters)
    assert parameters["P0"] == str(odd)
    assert re.findall(r"file-write.*", profile) == [
        'file-write* file-map-executable (subpath (param "BOX")))'
    ]
