"""A student's code, which has a source in a cell or a module, and none under `%%time`."""

import pytest


@pytest.fixture(params=["with its source", "without"])
def defined_by(request, tmp_path):
    """Give a function that runs code, and returns its variables."""

    def run(code, **given):
        path = tmp_path / "cell.py"
        if request.param == "with its source":
            path.write_text(code, encoding="utf-8")
        exec(compile(code, path, "exec"), variables := {"__name__": "student", **given})
        return variables

    return run
