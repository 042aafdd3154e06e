import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from coclust.analysis.base import Base
from coclust.analysis.findings.crosstabs import Crosstab, confusion_table, share_table, standouts
from coclust.analysis.findings.groupings import NO_DATE, REST, grouped, grouping
from coclust.analysis.findings.members import members
from coclust.corpus.columns import BLANK, column_of
from coclust.errors import InputError
from tests.store.runs import teaching_run


def column(cells):
    return column_of("column", pd.Series(cells, dtype="str"))


def groups_of(cells, period=""):
    return grouped(column(cells), np.arange(len(cells)), period)


def named(cells):
    groups = groups_of(cells)
    return [groups.levels[code] for code in groups.codes]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["2001", "1999", ""], ["2001", "1999", NO_DATE]),
        (["2025-01-03", "2025-01-05T10:00:00Z"], ["2025-01-03", "2025-01-05"]),
        (["2025-01-31T23:30:00-05:00", "2025-06-01 08:00"], ["2025-01", "2025-06"]),
        (["2015-01-03", "2021-06-05"], ["2015Q1", "2021Q2"]),
        (["1990-01-03", "2021-06-05"], ["1990", "2021"]),
        (["2025/01/03", "2025/06/05"], ["2025-01", "2025-06"]),
        (["03/04/2020", "25/09/2020"], ["2020-04", "2020-09"]),
        (["03/04/2020", "09/25/2020"], ["2020-03", "2020-09"]),
        (["03.04.2020", "25.09.2020"], ["2020-04", "2020-09"]),
        (["3 March 2020", "14 July 2020"], ["2020-03", "2020-07"]),
        (["March 3, 2020", "May 14, 2020"], ["2020-03", "2020-05"]),
        # Day or month first? Only the year is certain.
        (["03/04/2020", "05/06/2021"], ["2020", "2021"]),
    ],
)
def test_dates_become_periods(cells, expected):
    assert named(cells) == expected
    assert len(groups_of(cells).times) == 2


def test_categories_are_tidied_and_numbers_keep_their_order():
    assert groups_of(["Yes", "yes ", "Yes", "NA", " "]).levels == ("NA", "Yes", BLANK)
    assert groups_of(["10", "9", "1"]).levels == ("1", "9", "10")
    assert groups_of(["Room 1204", "Room 1305"]).times is None


def test_many_numbers_become_ranges_and_many_names_are_capped():
    assert groups_of([str(age) for age in range(50)]).levels[::4] == ("0 to 9", "40 to 49")
    names = groups_of([f"name {n}" for n in range(100)] + ["common"] * 5)
    assert len(names.levels) == 25
    assert {"common", REST} <= set(names.levels)


CELLS = st.sampled_from(
    [
        "",
        "1999",
        "2020.0",
        "inf",
        "nan",
        "1e400",
        "2020-13-45",
        "0001-01-01",
        "1/2/03",
        "May 2020",
        REST,
    ]
)


@given(st.lists(CELLS | st.text(max_size=6) | st.dates().map(str), min_size=1, max_size=8))
def test_any_cells_get_exactly_one_level_each(cells):
    groups = groups_of(cells)
    assert len(groups.codes) == len(cells)
    assert set(groups.codes) == set(range(len(set(groups.levels))))
    assert groups.times is None or len(groups.times) == len(set(groups.levels) - {NO_DATE})


def test_dates_go_by_the_period_asked_for_and_undated_rows_keep_a_level():
    cells = ["2025-03-02", "2025-03-03", "2025-03-09", "", *["2025-04-01"] * 9, "soon"]
    weeks = groups_of(cells, "week")
    assert weeks.levels == (
        *(f"Week of 2025-{day}" for day in ("02-24", "03-03", "03-31")),
        NO_DATE,
    )
    everyone = np.ones(len(cells), bool)
    assert share_table(Base(everyone), everyone, weeks)["of"].tolist() == [1, 2, 9, 2]
    with pytest.raises(InputError, match="only sure of the year"):
        groups_of(["03/04/2020", "05/06/2021"], "day")


def test_prices_of_four_digits_are_no_years():
    cells = pd.Series([str(1000 + 19 * step) for step in range(48)], dtype="str")
    assert (column_of("price", cells).kind, column_of("Year", cells).kind) == ("number", "year")


def test_months_and_blocks_of_rows_keep_their_order():
    assert groups_of(["May", "April", "May", "January"]).levels == ("January", "April", "May")
    assert groups_of(["Spring", "Spring", "Autumn"]).levels == ("Spring", "Autumn")
    assert groups_of(["first.csv", "first.csv", "2025"]).levels == ("first.csv", "2025")


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["4", "NA", "-99", ""], [4, np.nan, np.nan, np.nan]),
        (["2", "-1", "-2", "-9"], [2, -1, -2, -9]),
        (["4,5", "1,250"], [4.5, 1.25]),
        (["$1,250", "12%"], [1250, 12]),
    ],
)
def test_numbers_are_read_as_people_write_them(cells, numbers):
    np.testing.assert_array_equal(column(cells).numbers, numbers)


def test_each_planted_topic_stands_out_on_the_diagonal():
    run = teaching_run()
    crossed = Crosstab(members(run), grouping(run, "topic")).cells()
    assert standouts(crossed)["level"].nunique() == 6
    counts = confusion_table(crossed)["documents"].to_numpy().reshape(-1, 6)[:6]
    assert counts.argmax(axis=1).tolist() == list(range(6))
