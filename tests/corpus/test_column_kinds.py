"""Columns as people save them, each with the right result."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from coclust.corpus import model
from coclust.corpus.build import make_corpus
from coclust.corpus.columns import BLANK, column_of, typed_column
from coclust.corpus.layout import chosen_layout
from coclust.corpus.model import ColumnType
from coclust.errors import InputError
from tests.store.runs import corpus_of

NAN = np.nan


def column(cells, name="q", files=None, **declared):
    return column_of(name, pd.Series(cells, dtype="str"), ColumnType(name, **declared), "", files)


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["10 - Extremely likely", "5", "0 - Not at all"], [10, 5, 0]),
        (["1 = Poor", "2 = Fair", "Don't know"], [1, 2, NAN]),
        (["Very good (5)", "4", "Very poor (1)"], [5, 4, 1]),
        (["0 Never", "1", "2", "3 Always"], [0, 1, 2, 3]),
        (["1 star", "2 stars", "5 stars"], [1, 2, 5]),
        (["５", "１０", "3"], [5, 10, 3]),
        (["34", "999", "61", "99"], [34, NAN, 61, 99]),
        (["1", "5", "99"], [1, 5, NAN]),
        (["250", "999", "40"], [250, 999, 40]),
    ],
)
def test_a_scale_keeps_its_labelled_points_and_loses_its_codes(cells, numbers):
    found = column(cells)
    assert found.kind == "number"
    np.testing.assert_array_equal(found.numbers, numbers)


def test_labels_that_a_file_declares_have_their_numbers_and_places():
    ends = (("Not at all", 0.0), ("Extremely", 10.0))
    found = column(
        ["Extremely", "5", "Not at all"], numbers=ends, order=("Not at all", "Extremely")
    )
    assert (found.kind, found.numbers.tolist()) == ("number", [10, 5, 0])
    assert found.values == ("Not at all", "5", "Extremely", BLANK)


def test_codes_that_all_have_labels_give_an_order_and_a_mean_only_on_request():
    codes = (("South", 1.0), ("North", 2.0), ("East", 3.0))
    found = column(["East", "South", "North"], numbers=codes, order=tuple(dict(codes)))
    assert (found.shown_kind, found.values[:3]) == ("ordered", ("South", "North", "East"))
    assert found.numbers.tolist() == [3, 1, 2]


def test_declared_missing_values_are_blank_and_the_user_may_overrule_a_guess():
    found = column(["30", "888", "Refused", "50"], missing=("888", "Refused"))
    assert (np.nanmean(found.numbers), found.values) == (40, ("30", "50", BLANK))
    assert column(["1", "5", "99"], missing=("",)).numbers.tolist() == [1, 5, 99]


@pytest.mark.parametrize(
    "ordered",
    [
        ["1-5", "6-10", "11-50", "More than 50"],
        ["Under 18", "18 to 24", "25 to 64", "65+", "Prefer not to say"],
        ["Less than £10,000", "£10,000 - £19,999", "£100,000 or more"],
        ["Less than 6 months", "6-12 months", "1-2 years", "Over 2 years"],
        ["Strongly disagree", "Disagree", "Agree", "Strongly agree"],
    ],
)
def test_bands_and_scales_are_in_their_own_order(ordered):
    found = column(sorted(ordered) * 2)
    assert (found.shown_kind, found.values[:-1]) == ("ordered", tuple(ordered))


@pytest.mark.parametrize(
    ("name", "cells", "sizes"),
    [
        ("q", ["Bus", "Bus, Car", "Car, Bike", "Bike", ""], {"Bus": 2, "Car": 2, "Bike": 2}),
        ("authors", ["Li, A; Ode, B", "Ode, B"], {"Li, A": 1, "Ode, B": 2}),
        (
            "q",
            ["Bus, tram or train, Car", "Car", "Bus, tram or train"],
            {"Bus, tram or train": 2, "Car": 2},
        ),
        (
            "Tick all that apply",
            ["Car (own, hired), Bus", "Bus"],
            {"Car (own, hired)": 1, "Bus": 2},
        ),
    ],
)
def test_a_cell_can_hold_several_values(name, cells, sizes):
    found = column(cells, name)
    assert {value: found.having(value).sum() for value in found.values[:-1]} == sizes
    assert found.having(BLANK).sum() == cells.count("")


@pytest.mark.parametrize(
    "cells",
    [
        ["Austin, TX", "Dallas, TX", "Reno, NV"],
        ["Yes, often", "Yes, sometimes", "Yes", "No"],
        ["6 months", "1 year", "2 years"],
    ],
)
def test_other_cells_stay_whole(cells):
    found = column(cells)
    assert (found.shown_kind, set(found.values[:-1])) == ("category", set(cells))


def test_values_are_merged_and_reordered():
    cells = ["New  York", "new york", "NYC", "Leeds", "Bath"]
    found = column(cells, merged=(("nyc", "New York"),), order=("Leeds", "New York"))
    assert found.values == ("Leeds", "New York", "Bath", BLANK)
    assert found.having("new york").tolist() == [True, True, True, False, False]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("created_utc", "1714730400"),
        ("timestamp", "1714730400000"),
        ("Date", "45415"),
        ("q", "3-May-2024 7.52"),
        ("q", "Reviewed on 3 May 2024"),
        ("q", "Reviewed in the United States on May 3, 2024"),
    ],
)
def test_dates_are_read_however_they_were_saved(name, cell):
    assert str(column([cell], name).dates[0])[:10] == "2024-05-03"


def test_a_large_number_is_a_date_only_if_its_name_or_its_user_says_so():
    assert column(["45415", "38000"], "salary").kind == "number"
    assert column(["45415", "38000"], "salary", kind="date").kind == "date"
    assert str(column(["19-02-2015 7.52"]).dates[0])[:16] == "2015-02-19T07:52"


def test_each_file_has_its_own_order_of_day_and_month():
    cells = ["25/03/2025", "01/03/2025", "04/25/2025", "04/01/2025"]
    found = column(cells, files=np.array([0, 0, 1, 1]))
    assert [str(each)[5:10] for each in found.dates] == ["03-25", "03-01", "04-25", "04-01"]


def test_the_users_choice_lies_over_the_files():
    table = pd.DataFrame({"text": ["Bus late", "Not asked", "Park"], "Age": ["30", "888", "7"]})
    declared = (ColumnType("text", missing=("Not asked",)), ColumnType("Age", missing=("888",)))
    source = replace(corpus_of(table).source, column_types=declared)
    corpus = make_corpus(source, chosen_layout(source, text_columns="text"))
    assert corpus.left_out == ("", model.NO_ANSWER, "")
    assert np.nanmax(typed_column(corpus, "Age").numbers) == 30
    layout = chosen_layout(source, corpus.layout, column_types={"age ": {"missing": [888, 7]}})
    assert np.nanmin(typed_column(make_corpus(source, layout), "Age").numbers) == 30
    with pytest.raises(InputError, match="kind “scale”"):
        make_corpus(source, chosen_layout(source, column_types={"Age": "scale"}))
