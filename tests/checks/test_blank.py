"""A function that does nothing is not attempted, on every version of Python."""

import pytest

from crowleylib.checks.blank import is_blank


@pytest.mark.parametrize("docstring", ["", '"""Return p(x)."""'])
@pytest.mark.parametrize(
    ("body", "blank"),
    [
        ("...  # your code", True),
        ("pass", True),
        ("return", True),
        ("return None", True),
        ("return 0", False),
        ("return 1.5", False),
        ("return 'c'", False),
        ("return True", False),
        ("return x", False),
        ("x * x", False),
        ("p = x", False),
        ("print(x)", False),
        ("yield", False),
    ],
)
def test_a_function(defined_by, docstring, body, blank):
    assert is_blank(defined_by(f"def f(x):\n    {docstring}\n    {body}")["f"]) is blank


@pytest.mark.parametrize(
    ("code", "blank"),
    [
        ('def f(x):\n    """Return p(x)."""', True),
        ("def f(x): ...", True),
        ("f = lambda x: None", True),
        ("g, f = lambda x: None, lambda x: x", False),
        ("def f(x): ...\ndef f(x): return x", False),
    ],
)
def test_other_ways_to_write_one(defined_by, code, blank):
    assert is_blank(defined_by(code)["f"]) is blank
