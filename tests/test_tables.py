"""A reader's table is prepared rightly, with a note on each change, or refused with a remedy."""

import io
import tracemalloc

import numpy as np
import pandas as pd
import pytest

from crowleylib import datasets
from crowleylib.tables import TableError, prepare, read

pytestmark = pytest.mark.filterwarnings("error")
SIZES = [3.5, 1.5, 4.5, 1.25, 5.5, 9.5, 2.5, 6.5, 5.25, 3.25, 8.5, 9.75]


def table(**columns):
    return pd.DataFrame({"size": SIZES, "kind": list("ab") * 6, **columns})


def prepared(values, **options):
    return prepare(table(x=values), "kind", **options)


def says(result, *phrases):
    return any(all(phrase in note for phrase in phrases) for note in result.notes)


def test_a_clean_table_is_unchanged_and_has_no_notes():
    result = prepare(table(), "kind")
    assert result.X.to_dict("list") == {"size": SIZES}
    assert result.y.tolist() == list("ab") * 6
    assert result.notes == ()


def test_the_penguins_keep_their_measurements_and_the_table_is_left_alone():
    penguins = datasets.penguin_table()
    result = prepare(penguins, "species")
    assert np.array_equal(result.X[list(datasets.MEASUREMENTS)], datasets.penguins()[0])
    assert says(result, "'sex'", "9 missing values")
    assert penguins.equals(datasets.penguin_table())


@pytest.mark.parametrize(
    "missing", [np.nan, None, pd.NA, np.inf, "", " ", "?", "N/A", "-", "broken"]
)
def test_a_missing_number_takes_the_median(missing):
    result = prepared([missing, *SIZES[1:]])
    assert result.X["x"].tolist() == [5.25, *SIZES[1:]]
    assert says(result, "Filled 1 missing value in 'x'", "5.25")


def test_a_word_among_numbers_is_named_with_its_place():
    assert says(prepared([*SIZES[:11], "broken"]), "'broken'", "index 11")


@pytest.mark.parametrize("form", ["{}", " {} ", "{:e}", "+{}", "0{}"])
def test_numbers_stored_as_text_are_read(form):
    result = prepared([form.format(size) for size in SIZES])
    assert result.X["x"].tolist() == SIZES
    assert says(result, "'x' as numbers")


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (["2,5", "−1,25", "?"], [2.5, -1.25, 0.625]),
        (["1.200,5", "7,5", "1.200"], [1200.5, 7.5, 1200]),
        (["1,200.5", "1 000", "1,200"], [1200.5, 1000, 1200]),
        (["２．５", "１２", "3"], [2.5, 12, 3]),
        (["2,5", 1.125, 3], [2.5, 1.125, 3]),
        (["1.125", "2.250", "?"], [1.125, 2.25, 1.6875]),
    ],
)
def test_text_is_read_in_the_notation_that_it_shows(values, expected):
    assert prepared(values * 4).X["x"].tolist() == expected * 4


@pytest.mark.parametrize("form", ["{} kg", "{}%", "${}", "{} °C", "({})", "{}-", "<{}"])
def test_a_unit_or_an_unusual_sign_is_reported_and_never_guessed_at(form):
    result = prepared(list(map(form.format, SIZES)))
    assert result.X.columns.tolist() == ["size"]
    assert says(result, "Dropped 'x'", form.format(SIZES[0]), "bare numbers")
    for bare in 8, 11:
        with pytest.raises(TableError, match=f"Among its numbers, 'x' holds .* at index {bare}"):
            prepared([*SIZES[:bare], *map(form.format, SIZES[bare:])])


def test_a_few_values_with_a_unit_are_categories():
    assert says(prepared(["5 V", "12 V", "24 V"] * 4), "Turned 'x'", "'12 V'")


def test_an_accent_is_one_letter_however_it_is_stored():
    result = prepare(table(kind=["p\u00eache", "pe\u0302che", "poire", "poire"] * 3), "kind")
    assert set(result.y) == {"p\u00eache", "poire"}


@pytest.mark.parametrize("every", [4, 100])
def test_the_median_stands_for_a_measured_value_only_on_request(every):
    mixed = pd.DataFrame({"size": SIZES * 5, "kind": list("ab") * 30})
    mixed["x"] = [f"{i}.5" if i % every else "<1" for i in range(60)]
    with pytest.raises(TableError, match=r"holds '<1' at index 0.*numbers=\['x'\]"):
        prepare(mixed, "kind")
    median = np.median([i + 0.5 for i in range(60) if i % every])
    assert prepare(mixed, "kind", numbers=["x"]).X["x"][0] == median


@pytest.mark.parametrize("code", [-99, -999, 9999, 9_999_999])
def test_a_code_for_a_missing_value_is_no_measurement_unless_it_is_named_one(code):
    with pytest.raises(TableError, match=rf"na_values=\[{code}\]"):
        prepared([code, *SIZES[1:]])
    assert prepared([code, *SIZES[1:]], numbers=["x"]).X["x"][0] == code


@pytest.mark.parametrize("dtype", [object, "string", "category"])
def test_text_becomes_indicators_and_none_is_a_category(dtype):
    result = prepared(pd.Series(["red", " red ", "None", None] * 3, dtype=dtype))
    assert result.X["x=red"].tolist() == [1, 1, 0, 0] * 3
    assert result.X["x=None"].tolist() == [0, 0, 1, 0] * 3
    assert says(result, "'x'", "3 missing values")


def test_two_categories_need_one_column():
    assert prepared([True, False, False] * 4).X.columns.tolist() == ["size", "x=True"]


def test_numeric_codes_can_be_declared_categories():
    result = prepared([10, 20, 30] * 4, categories=["x"])
    assert result.X.columns.tolist() == ["size", "x=10", "x=20", "x=30"]


def test_capitals_and_full_stops_make_no_new_category_class_or_group():
    words = ["north.", "North", "South", "North", "ＳＯＵＴＨ", "South"] * 2
    clean = ["North", "North", "South", "North", "South", "South"] * 2
    assert prepared(words).X.equals(prepared(clean).X)
    assert prepare(table(kind=words), "kind").y.tolist() == clean
    assert prepare(table(x=words), "kind", groups="x").groups.tolist() == clean


def test_short_codes_that_differ_in_capitals_need_a_decision():
    genotypes = ["AA", "Aa", "aa"] * 4
    with pytest.raises(TableError, match=r"'Aa' and 'AA' may be one code or two.*categories="):
        prepared(genotypes)
    assert list(prepared(genotypes, categories=["x"]).X) == ["size", "x=AA", "x=Aa", "x=aa"]


def test_a_label_that_is_named_in_categories_keeps_every_word():
    kinds = ["null", "effect"] * 6
    assert prepare(table(kind=kinds), "kind", categories=["kind"]).y.tolist() == kinds


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ([7] * 12, "only value is 7"),
        (["lab"] * 11 + [None], "only value is 'lab'"),
        ([np.nan] * 12, "empty"),
        ([1.5, 2.5] + [None] * 10, "10 of its 12 values are missing"),
        (np.random.default_rng(0).permutation(12) + 100, "identifier"),
        ([f"P{i:03}" for i in range(12)], "free text"),
        (pd.date_range("2024-01-01", periods=12), "dates"),
        (pd.to_timedelta(SIZES, "h"), "dates or times"),
        *[
            ([date, date, date.replace("2024", "2023")] * 4, "dates")
            for date in ["2024-03-01", "1/3/2024", "01.03.2024", "9:30"]
        ],
        ([f"{day} Mar 2024" for day in range(1, 13)], "free text"),
        ([20240301, 20240415, 20231130] * 4, "dates"),
    ],
)
def test_a_useless_column_is_dropped_with_its_reason(values, reason):
    result = prepared(values)
    assert result.X.columns.tolist() == ["size"]
    assert says(result, "Dropped 'x'", reason)


@pytest.mark.parametrize(
    "name", ["id", "ID", "patient_id", "Sample Number", "userId", "Unnamed: 0"]
)
def test_an_identifier_is_known_by_its_name_and_can_be_kept(name):
    data = table(**{name: [5, 80, 31] * 4})
    assert says(prepare(data, "kind"), f"Dropped {name!r}", "identifier")
    assert name in prepare(data, "kind", numbers=[name]).X


@pytest.mark.parametrize("name", ["acid", "humid", "width", "LIPID", "refractive index"])
def test_a_measurement_is_not_taken_for_an_identifier(name):
    assert name in prepare(table(**{name: [int(4 * size) for size in SIZES]}), "kind").X


@pytest.mark.parametrize(
    ("values", "sign"),
    [(np.arange(24) * 37 % 101, "never repeat"), (np.arange(24) // 3, "never fall")],
)
def test_a_possible_identifier_is_kept_and_pointed_out(values, sign):
    data = pd.DataFrame({"x": values, "kind": list("ab") * 12})
    assert says(prepare(data, "kind"), "Kept 'x'", sign)
    assert not says(prepare(data, "kind", numbers=["x"]), "Kept 'x'")


def test_rows_without_a_label_and_rare_classes_go_with_their_features():
    result = prepare(table(kind=[None, "rare", *"ab" * 5]), "kind")
    assert result.X["size"].tolist() == SIZES[2:]
    assert result.y.tolist() == list("ab") * 5
    assert says(result, "1 row with no 'kind'", "index 0")
    assert says(result, "fewer than 5", "'rare'")


def test_min_rows_keeps_a_small_class():
    assert "c" in prepare(table(kind=[*"cc", *"ab" * 5]), "kind", min_rows=2).y


def test_numeric_labels_with_a_missing_value_stay_whole():
    assert set(prepare(table(kind=[np.nan, 1, *[0, 1] * 5]), "kind").y) == {"0", "1"}


def test_plus_and_minus_are_classes():
    assert len(prepare(table(kind=list("+-") * 6), "kind").y) == 12


def test_a_repeated_index_misaligns_nothing():
    data = table(x=list("uvw") * 4, kind=["?", "a", *"ab" * 5]).set_axis([0, 1, 2] * 4)
    result = prepare(data, "kind")
    assert result.X["size"].tolist() == SIZES[1:]
    assert result.X["x=u"].tolist() == ([1, 0, 0] * 4)[1:]


def test_a_copy_of_the_label_and_repeated_rows_are_pointed_out():
    assert says(prepared([0, 1] * 6), "'x'", "one to one")
    assert says(prepare(pd.concat([table(), table()]), "kind"), "12 repeated rows")


def reread(sep, decimal, **options):
    text = table().to_csv(index=False, sep=sep, decimal=decimal)
    return pd.read_csv(io.StringIO(text), **options)


@pytest.mark.parametrize(
    ("data", "label", "message"),
    [
        (table(), "Kind", "no column 'Kind'.*'size', 'kind'.*Did you mean 'kind'"),
        (table(), "size", "'size' looks continuous.*pd.qcut"),
        (pd.DataFrame({"g": list(range(30)) * 6, "x": SIZES * 15}), "g", "continuous"),
        (reread(";", "."), "kind", "single column.*tables.read"),
        (table(x=["950", "1,200"] * 6), "kind", "'1,200' at index 1.*decimal=','"),
        (table(x=["950", "1.200"] * 6), "kind", "'1.200' at index 1.*decimal=','"),
        (table(x=["1.5", "7,5"] * 6), "kind", "mixes.*'1.5', '7,5' at index 0, 1"),
        (table(kind=["a"] * 12), "kind", "two classes.*'a' has 12"),
        (table(kind=[None] * 12), "kind", "two classes.*empty"),
        (table(size=[1] * 12), "kind", "No feature is left.*only value"),
        (table().iloc[:0], "kind", "empty"),
        (table(**{"size ": SIZES}), "kind", "Two columns are called 'size'"),
        ("table.csv", "kind", "DataFrame.*pd.read_csv"),
    ],
)
def test_what_cannot_go_on_names_cause_and_remedy(data, label, message):
    with pytest.raises(ValueError, match=message):
        prepare(data, label)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"numbers": ["y"]}, "no column 'y'"),
        ({"numbers": ["x"]}, "holds text"),
        ({"numbers": ["x"], "categories": ["x"]}, "Choose one"),
        ({"min_rows": 1}, "at least 2"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        prepared(list("uvw") * 4, **options)


@pytest.mark.parametrize(
    ("label", "options"), [("x", {}), ("kind", {"groups": "x"}), ("kind", {"categories": ["x"]})]
)
def test_codes_that_were_read_as_fractions_are_refused_until_they_are_read_as_text(label, options):
    text = table(x=["4.1", "4.10", "4.2"] * 4).to_csv(index=False)
    with pytest.raises(TableError, match=r"dtype=\{'x': str\}"):
        prepare(read(io.StringIO(text)), label, min_rows=2, **options)
    result = prepare(read(io.StringIO(text), dtype={"x": str}), label, min_rows=2, **options)
    assert "4.10" in str([result, result.groups])


@pytest.mark.parametrize(
    "error", ["#DIV/0!", "#NAME?", "#WERT!", "#ДЕЛ/0!", "#NV", "####", "Err:502"]
)
def test_a_spreadsheets_error_costs_only_its_cell(error):
    result = prepared([error] * 3 + [f"{size:.3f}" for size in SIZES[3:]])
    assert result.X["x"].tolist() == [5.5] * 3 + SIZES[3:]
    assert says(result, repr(error), "for a missing value")
    assert prepared([error, "u", "v"] * 4).X.columns.tolist() == ["size", "x=u", "x=v"]
    assert len(prepare(table(kind=[error, "b", *"ab" * 5]), "kind").y) == 11


def test_a_logical_column_with_a_missing_value_is_categories():
    assert "x=False" in prepared([True, False, None] * 4).X


@pytest.mark.parametrize(
    "drawn",
    [
        lambda data: data.sample(12, random_state=0),
        lambda data: data.sample(50, random_state=0, replace=True),
        lambda data: data.sample(300, random_state=0, ignore_index=True),
        lambda data: data.sort_values("size", ignore_index=True)[::3],
    ],
)
def test_a_row_counter_is_known_after_sampling(drawn):
    sizes = np.random.default_rng(0).integers(500, size=2000)
    data = pd.DataFrame({"n": np.arange(2000) + 7, "size": sizes, "kind": list("ab") * 1000})
    result = prepare(drawn(data), "kind", min_rows=2)
    assert result.X.columns.tolist() == ["size"]
    assert says(result, "Dropped 'n'", "identifier")


@pytest.mark.parametrize(
    ("name", "values", "kept"),
    [
        ("NO", [int(4 * size) for size in SIZES], True),
        ("no", [5, 80, 31] * 4, True),
        ("index", SIZES, True),
        ("ID", SIZES, True),  # an inner diameter
        ("No.", [int(4 * size) for size in SIZES], False),
    ],
)
def test_the_values_must_agree_with_an_identifiers_name(name, values, kept):
    assert (name in prepare(table(**{name: values}), "kind").X) == kept


@pytest.mark.parametrize(
    "form", ["%d.%m.%Y", "%m.%d.%Y", "%d.%m.%y", "%Y.%m.%d", "{}.{}.%Y", "%m.%Y", "{1}.%Y"]
)
def test_a_date_with_points_is_no_number(form):
    days = pd.date_range("2023-11-20", periods=12, freq="9D")
    text = table(x=[day.strftime(form).format(day.day, day.month) for day in days])
    file = io.StringIO(text.to_csv(index=False, sep=";", decimal=","))
    result = prepare(read(file, sep=";", decimal=",", thousands="."), "kind")
    assert says(result, "Dropped 'x'", "dates")


@pytest.mark.parametrize(("low", "high", "unit"), [(100_100, 101_299, 1), (100, 999, 1000)])
def test_pressures_and_prices_are_no_dates(low, high, unit):
    assert "x" in prepared(np.random.default_rng(0).integers(low, high, 12) * unit).X


def test_a_missing_header_is_refused():
    text = datasets.penguin_table().to_csv(index=False, header=False)
    with pytest.raises(TableError, match=r"no column 'species'.*header=None if it has no header"):
        prepare(read(io.StringIO(text)), "species")
    with pytest.raises(TableError, match=r"no header.*header=None"):
        prepare(read(io.StringIO(text)), "Adelie")
    result = prepare(read(io.StringIO(text), header=None), 0)
    assert len(result.y) == 342


@pytest.mark.parametrize("names", [["0", "1", "2"], ["400", "410", "420"]])
def test_numbers_may_be_names(names):
    assert prepare(table(**dict.fromkeys(names, SIZES))[[*names, "kind"]], "kind").notes == ()


def test_groups_follow_the_rows_and_are_no_feature():
    data = table(speaker=[None, *"uvw" * 3, "u", "v"], cost=SIZES)
    result = prepare(data, "kind", groups="speaker", drop=["cost"])
    assert result.X.to_dict("list") == {"size": SIZES[1:]}
    assert result.groups.tolist() == data["speaker"][1:].tolist()
    with pytest.raises(TableError, match=r"For drop.*Did you mean 'cost'"):
        prepare(data, "kind", drop=["COST"])


def test_numbers_need_little_more_memory_than_the_table():
    data = pd.DataFrame(np.random.default_rng(0).normal(size=(10_000, 20))).add_prefix("x")
    data["kind"] = list("ab") * 5000
    tracemalloc.start()
    prepare(data, "kind")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * data.size * 8


def long_table(**columns):
    return pd.DataFrame({"size": np.sin(np.arange(60)), "kind": list("ab") * 30, **columns})


def test_sorting_by_a_measurement_does_not_make_it_a_counter():
    income = np.random.default_rng(0).choice(90_000, 60, replace=False)
    result = prepare(long_table(income=income, k=range(60)).sort_values("income"), "kind")
    assert list(result.X) == ["size", "income"]


def test_the_counter_of_two_joined_files_is_dropped():
    assert list(prepare(long_table(k=[*range(35), *range(25)]), "kind").X) == ["size"]


@pytest.mark.parametrize("name", ["rownames", "row_num", "Sr. No.", "S.No", "level_0", "idx"])
def test_a_counter_is_known_by_its_name_in_a_small_sample(name):
    values = [907, 13, 512, 77, 3001, 48, 1200, 5, 666, 2048, 319, 150]
    assert list(prepare(table(**{name: values}), "kind").X) == ["size"]


def test_cells_that_hold_lists_are_text():
    given = table(tags=[["x"], ["x", "y"]] * 6)
    assert prepare(given, "kind").X.iloc[:, 1].tolist() == [1, 0] * 6
    assert given.tags[0] == ["x"]
