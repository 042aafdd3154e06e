import pandas as pd
import pytest

from coclust.corpus.dates import DAY_FIRST, MONTH_FIRST, month_numbers, read_dates

MOMENTS = pd.Series(pd.date_range("2024-01-03 00:15", periods=40, freq="229h"))


def column(*cells):
    return pd.Series(cells, dtype=str)


@pytest.mark.parametrize(
    "pattern",
    [
        *("%Y-%m-%d", "%Y/%m/%d", "%Y%m%d", "%Y年%m月%d日", "%Y. %m. %d.", "%Y %b %d"),
        *("%m/%d/%y", "%d/%m/%Y", "%d.%m.%y", "%d %b %Y", "%d-%b-%y", "%d%b%Y", "%B %d, %Y"),
        "%A, %dth of %B %Y",
    ],
)
def test_days_are_read(pattern):
    dates = read_dates(MOMENTS.dt.strftime(pattern))
    assert dates.times.tolist() == MOMENTS.dt.normalize().tolist()
    assert (dates.precision, dates.ambiguous) == ("day", False)


@pytest.mark.parametrize(
    "pattern",
    [
        "%Y-%m-%dT%H:%M:%S.123Z",
        "%Y-%m-%d %H:%M:%S+05:30",
        "%Y/%m/%d %I:%M:%S %p GMT+1",
        "%Y/%m/%d %I:%M:%S %p EST",
        "%Y/%m/%d %I:%M:%S %p SGT",
        "%a %b %d %Y %H:%M:%S GMT+0200 (Central European Summer Time)",
        "%H:%M %b %d %Y",
        "%m/%d/%Y %I:%M %p",
        "%m/%d/%y, %I:%M\u202f%p",
        "%d-%m-%Y %H.%M",
        "%d.%m.%Y %H:%M",
        "%a %b %d %H:%M:%S +0000 %Y",
        "%a, %d %b %Y %H:%M:%S -0800 (PST)",
        "%B %d, %Y at %I:%M%p",
    ],
)
def test_times_are_read_by_the_clock_as_written(pattern):
    assert read_dates(MOMENTS.dt.strftime(pattern)).times.tolist() == MOMENTS.tolist()


@pytest.mark.parametrize("pattern", ["%Y-%m", "%m/%Y", "%B %Y", "%b-%y", "%YM%m"])
def test_months_are_sure_only_of_the_month(pattern):
    dates = read_dates(MOMENTS.dt.strftime(pattern))
    assert dates.precision == "month"
    assert dates.times.dt.to_period("M").tolist() == MOMENTS.dt.to_period("M").tolist()


def test_months_are_named_in_other_languages():
    cells = column("1er août 2024", "3. März 2024", "5 de diciembre de 2024", "7 juil. 2024")
    assert read_dates(cells).times.dt.month.tolist() == [8, 3, 12, 7]


@pytest.mark.parametrize(
    "cell",
    [
        "03MAR2025:10:15:00",
        "lundi 3 mars 2025 à 10h15",
        "Montag, 3. März 2025 um 10:15",
        "lunes, 3 de marzo de 2025 a las 10:15",
    ],
)
def test_a_weekday_or_a_word_before_the_time_is_passed_over(cell):
    assert read_dates(column(cell)).times.tolist() == [pd.Timestamp("2025-03-03 10:15")]


def test_the_half_of_the_day_may_come_first():
    cells = column("2025. 5. 1 오후 2:15:03", "2025/05/01 上午12:15:03")
    assert read_dates(cells).times.dt.hour.tolist() == [14, 0]


def test_day_and_month_that_can_be_swapped_are_a_question():
    cells = column("02/02/2025", "03/04/2025", "05/06/2025")
    asked = read_dates(cells)
    assert (asked.ambiguous, asked.precision, asked.example) == (True, "year", "03/04/2025")
    for order, months in {DAY_FIRST: [2, 4, 6], MONTH_FIRST: [2, 3, 5]}.items():
        answered = read_dates(cells, order)
        assert (answered.ambiguous, answered.precision, answered.order) == (False, "day", order)
        assert answered.times.dt.month.tolist() == months


def test_one_cell_or_dots_settle_the_order():
    for order in ("", DAY_FIRST, MONTH_FIRST):
        for settling in ("13/04/2025", "03/13/2025"):
            dates = read_dates(column("03/04/2025", settling), order)
            assert dates.times[0].month == dates.times[1].month
            assert (dates.order, dates.ambiguous) == ("", False)
    dotted = read_dates(column("03.04.2025", "05.06.2025"))
    assert (dotted.order, dotted.ambiguous) == (DAY_FIRST, False)
    assert read_dates(column("2025-03-04")).order == ""


def test_gaps_and_a_slip_leave_their_rows_undated():
    cells = column(*["2025-03-04"] * 10, "", "NA", "NA", "2025-02-31").set_axis(range(5, 19))
    times = read_dates(cells).times
    assert times.index.equals(cells.index)
    assert times.isna().tolist() == [False] * 10 + [True] * 4


@pytest.mark.parametrize(
    "cells",
    [
        ("1000", "1019", "2025"),
        ("2019", "2020"),
        ("2020.10", "1999.5"),
        ("20251399", "20250001"),
        ("1.2.3", "1.10.2"),
        ("10:30", "11:45"),
        ("May", "June"),
        ("18-24", "25-34"),
        ("Room 2020", "abc-12"),
        ("We met on 2025-03-04", "2025-03-04"),
        ("", ""),
        (),
    ],
)
def test_other_columns_are_no_dates(cells):
    assert read_dates(column(*cells)) is None


def test_bare_month_names_have_an_order():
    assert month_numbers(column("May", "jan.", "", "Décembre")).fillna(0).tolist() == [5, 1, 0, 12]
    assert month_numbers(column("May", "Monday")) is None
