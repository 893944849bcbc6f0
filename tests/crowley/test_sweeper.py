"""The sweeper ends the grader's processes, whatever the system says of the others."""

from dataclasses import dataclass

import psutil
import pytest

from crowley.grading.sweeper import MARKER, kill_started_in


@dataclass
class Process:
    variables: dict | Exception
    killed: bool = False

    def environ(self):
        if isinstance(self.variables, Exception):
            raise self.variables
        return self.variables

    def kill(self):
        self.killed = True


@pytest.mark.parametrize(
    "error",
    [SystemError(), OSError(0, "Undefined"), psutil.AccessDenied(), psutil.ZombieProcess(1)],
)
def test_a_process_that_cannot_be_read_is_passed_over(monkeypatch, tmp_path, error):
    processes = [Process(error), Process({}), Process({MARKER: str(tmp_path / "worker")})]
    monkeypatch.setattr(psutil, "process_iter", lambda: processes)
    kill_started_in(str(tmp_path))
    assert [process.killed for process in processes] == [False, False, True]
