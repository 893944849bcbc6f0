"""A reader's table is read rightly, with a note on each change, or refused with a remedy."""

import io

import numpy as np
import pandas as pd
import pytest

from crowleylib import datasets
from crowleylib.tables import prepare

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
    assert says(result, "'sex'", "9 gaps")
    assert penguins.equals(datasets.penguin_table())


@pytest.mark.parametrize("gap", [np.nan, None, pd.NA, np.inf, "", " ", "?", "N/A", "-", "broken"])
def test_a_gap_among_numbers_takes_the_median(gap):
    result = prepared([gap, *SIZES[1:]])
    assert result.X["x"].tolist() == [5.25, *SIZES[1:]]
    assert says(result, "Filled 1 gap in 'x'", "5.25")


def test_a_word_among_numbers_is_named_with_its_place():
    assert says(prepared([*SIZES[:11], "broken"]), "'broken'", "index 11")


@pytest.mark.parametrize("form", ["{}", " {} ", "{:e}"])
def test_numbers_stored_as_text_are_read(form):
    result = prepared([form.format(size) for size in SIZES])
    assert result.X["x"].tolist() == SIZES
    assert says(result, "'x' as numbers")


@pytest.mark.parametrize("form", ["{} kg", "{}%", "${}", "{} °C", "−{}", "({})", "{}-", "<{}"])
@pytest.mark.parametrize("bare", [0, 6, 11])
def test_a_unit_or_an_unusual_sign_is_reported_and_never_guessed_at(form, bare):
    result = prepared([*SIZES[:bare], *map(form.format, SIZES[bare:])])
    assert result.X.columns.tolist() == ["size"]
    assert says(result, "Dropped 'x'", form.format(SIZES[bare]), f"index {bare}", "bare numbers")


def test_a_few_values_with_a_unit_are_categories():
    assert says(prepared(["5 V", "12 V", "24 V"] * 4), "Turned 'x'", "'12 V'")


def test_an_accent_is_one_letter_however_it_is_stored():
    result = prepare(table(kind=["p\u00eache", "pe\u0302che", "poire", "poire"] * 3), "kind")
    assert set(result.y) == {"p\u00eache", "poire"}


def test_numbers_mixed_with_much_text_are_dropped_unless_insisted_on():
    mixed = pd.DataFrame({"size": SIZES * 3, "kind": list("ab") * 18})
    mixed["x"] = [f"{i}.5" if i % 4 else "<1" for i in range(36)]
    assert says(prepare(mixed, "kind"), "Dropped 'x'", "'<1'", "numbers=['x']")
    assert says(prepare(mixed, "kind", numbers=["x"]), "Filled 9 gaps")


def test_a_code_for_a_gap_is_pointed_out():
    assert says(prepared([-999, *SIZES[1:]]), "-999", "na_values")


@pytest.mark.parametrize("dtype", [object, "string", "category"])
def test_text_becomes_indicators_and_none_is_a_category(dtype):
    result = prepared(pd.Series(["red", " red ", "None", None] * 3, dtype=dtype))
    assert result.X["x=red"].tolist() == [1, 1, 0, 0] * 3
    assert result.X["x=None"].tolist() == [0, 0, 1, 0] * 3
    assert says(result, "'x'", "3 gaps")


def test_two_categories_need_one_column():
    assert prepared([True, False, False] * 4).X.columns.tolist() == ["size", "x=True"]


def test_numeric_codes_can_be_declared_categories():
    result = prepared([10, 20, 30] * 4, categories=["x"])
    assert result.X.columns.tolist() == ["size", "x=10", "x=20", "x=30"]


def test_spellings_that_differ_in_case_are_pointed_out():
    assert says(prepared(["Red", "red", "blue"] * 4), "'Red', 'red'", "str.lower")


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ([7] * 12, "only value is 7"),
        (["lab"] * 11 + [None], "only value is 'lab'"),
        ([np.nan] * 12, "empty"),
        ([1.5, 2.5] + [None] * 10, "10 of its 12 values are gaps"),
        (np.random.default_rng(0).permutation(12) + 100, "identifier"),
        ([f"P{i:03}" for i in range(12)], "names or free text"),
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
    [(np.arange(24) * 37 % 101, "never repeat"), (np.arange(24) // 3, "only rise")],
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


def test_numeric_labels_with_a_gap_stay_whole():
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
        (reread(";", "."), "kind", "single column.*sep=';'"),
        (reread(";", ","), "kind", "single column.*sep=';'"),
        (reread("\t", "."), "kind", r"single column.*sep='\\t'"),
        (reread(";", ",", delimiter=";"), "kind", "'size' has decimal commas.*'3,5'.*decimal=','"),
        (reread(";", ",", delimiter=";"), "size", "continuous"),
        (table(x=["950", "1,200"] * 6), "kind", "'1,200' at index 1.*thousands=','"),
        (table(x=["950", "1.200"] * 6), "kind", r"'1.200'.*thousands='\.'"),
        (table(x=["1.200,5", "7,5"] * 6), "kind", r"decimal=',' and thousands='\.'"),
        (table(x=["2,5", *SIZES[1:]]), "kind", "decimal commas.*index 0"),
        (table(x=["2,5"] * 11 + ["n.d."]), "kind", "holds 'n.d.', at index 11.*na_values"),
        (table(x=["2,5"] * 11 + ["?"]), "kind", r"holds '\?', at index 11.*na_values"),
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


def test_the_remedies_work():
    commas = pd.read_csv(
        io.StringIO(table().to_csv(index=False, sep=";", decimal=",")), sep=";", decimal=","
    )
    assert prepare(commas, "kind").X["size"].tolist() == SIZES
    doses = prepare(table(kind=[0.5, 1] * 6), "kind", categories=["kind"])
    assert set(doses.y) == {"0.5", "1"}
