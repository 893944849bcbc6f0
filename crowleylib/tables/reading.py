"""From a file to a table, or to a short message that says what to do."""

import re
import warnings
from difflib import get_close_matches
from io import StringIO
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import IO, Any

import pandas as pd
from pandas.io.common import get_handle
from scipy.io import arff

from .._spreadsheets import files
from .._spreadsheets.header import has_row_names, header_row
from .messages import EMPTY, TableError
from .parsing import parse

_SEPARATORS = ",;\t| "
_FIRST_ROWS = 100
_ROW_NAMES = "(row names)"


def read(file: str | PathLike | IO, **options: Any) -> pd.DataFrame:
    r"""Read a CSV file, a workbook or an ARFF file.

    The separator, the decimal mark and the header's row are taken from the file.

    Parameters
    ----------
    file : path or open file
        The table, with a header and then a row for each sample.
    **options
        Those of `pd.read_csv`, such as `sep`, `decimal`, `encoding`, `header` and `dtype`.
        `na_values` adds to the usual words for a missing value. `sheet_name` chooses a sheet.

    Returns
    -------
    DataFrame
        The table, ready for `prepare`.

    Examples
    --------
    >>> from io import StringIO
    >>> read(StringIO("Ward 3\n\ncm;pain\n2,5;None"))
        cm  pain
    0  2.5  None
    """
    # For pandas, None is the default of every option but these two.
    options = {k: v for k, v in options.items() if v is not None or k in ("header", "index_col")}
    try:
        saved = _open(file, options)
        if re.match(r"(?i)\s*(%.*\n\s*)*@relation", saved.text):
            return _read_arff(saved.text)
        with warnings.catch_warnings(action="error", category=pd.errors.ParserWarning):
            return _read_below_titles(saved, options)
    except (FileNotFoundError, IsADirectoryError):
        path = Path(str(file)).expanduser()
        folder = path.parent.resolve()
        near = get_close_matches(path.name, [other.name for other in folder.glob("*.*")], n=1)
        advice = f"Did you mean {near[0]!r}?" if near else "Put it there, or give its whole path."
        raise TableError(f"There is no file {path.name!r} in {folder}. {advice}") from None
    except files.SheetChoiceError as error:
        raise TableError(f"{error} Or choose it with sheet_name=.") from None
    except pd.errors.EmptyDataError:
        raise TableError(EMPTY) from None
    except (pd.errors.ParserError, pd.errors.ParserWarning) as error:
        raise TableError(
            f"The file's rows do not fit its header, when they are split at {saved.separator!r}. "
            "Put quotes around a cell that holds this character, or pass sep= or skiprows=. If "
            "each row begins with a name that the header leaves out, pass index_col=0.\n"
            f"pandas says: {str(error).strip()}"
        ) from None
    except ValueError as error:
        raise TableError(str(error)) from None


def _open(file: str | PathLike | IO, options: dict[str, Any]) -> files.SeparatedText:
    """Return the file's text, and take out of `options` those that this step uses up."""
    encoding = options.pop("encoding", "utf-8")
    compression = options.pop("compression", "infer")
    with get_handle(file, "rb", encoding=encoding, compression=compression, is_text=False) as io:
        content = io.handle.read()
    sep = options.pop("delimiter", None) or options.pop("sep", "")
    if len(sep) > 1:  # a pattern, which only pandas can use
        options["sep"] = sep
    separators = sep if len(sep) == 1 else _SEPARATORS
    return files.read(content, separators, encoding, options.pop("sheet_name", None))


def _read_below_titles(saved: files.SeparatedText, options: dict[str, Any]) -> pd.DataFrame:
    skipped = options.get("skiprows", 0)
    if options.keys() & {"header", "names"} or not isinstance(skipped, int):
        return parse(saved, options)
    rows = list(islice(saved.rows(), skipped, skipped + _FIRST_ROWS))
    place = 0 if "skiprows" in options else header_row(rows)
    saved = saved.with_blank_lines()
    # Between commas, one cell too many is more likely an unquoted decimal comma.
    from_r = saved.separator != "," or saved.text.startswith('"')
    if not (rows and from_r and has_row_names(rows[place], rows[place + 1 :])):
        return parse(saved, options | {"skiprows": skipped + place})
    names = [_ROW_NAMES, *rows[place]]
    table = parse(saved, options | {"skiprows": skipped + place + 1, "names": names})
    return table.set_index(_ROW_NAMES).rename_axis(None) if _ROW_NAMES in table else table


def _read_arff(text: str) -> pd.DataFrame:
    try:
        rows, header = arff.loadarff(StringIO(text, newline=None))
    except (arff.ArffError, ValueError, NotImplementedError, IndexError, StopIteration) as error:
        raise TableError(
            f"SciPy cannot read this ARFF file ({error}). Open it in Weka and save it as CSV, or "
            "keep only the rows after @data, under a line of column names."
        ) from None
    table = pd.DataFrame(rows)
    words = [name for name in header if header[name][0] == "nominal"]
    return table.assign(**{name: table[name].str.decode("utf-8") for name in words})
