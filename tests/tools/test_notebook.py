"""`tools/notebook.py save`, on a lesson as a teacher writes it."""

import nbformat
from click.testing import CliRunner

from tools.notebook import main

DRAFT = """# A lesson

```python
%matplotlib inline
import matplotlib.pyplot as plt
from ipywidgets import interact

print(open("beside.txt").read())


@interact(n=(1, 5))
def draw(n):
    plt.plot([0, n])
    plt.show()
```
"""


def test_a_lesson_with_interact_keeps_its_picture(tmp_path):
    (tmp_path / "draft.md").write_text(DRAFT)
    (tmp_path / "beside.txt").write_text("found")
    done = CliRunner().invoke(main, ["save", f"{tmp_path}/a.ipynb", f"{tmp_path}/draft.md"])
    assert done.exit_code == 0, done.exception
    lesson = nbformat.read(tmp_path / "a.ipynb", 4)
    nbformat.validate(lesson)
    printed, picture = lesson.cells[1].outputs
    assert printed.text == "found\n"
    assert "image/png" in picture.data
    assert "widget" not in str(picture.data.keys()) + str(lesson.metadata)
