import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chi2_contingency

from coclust.analysis.groupings import BLANK, OTHER, group_cells, grouping
from coclust.analysis.metadata import confusion_table, cross_table, share_table, standouts
from tests.store.runs import teaching_run


def grouped(cells):
    return group_cells("column", pd.Series(cells, dtype="str"))


def named(cells):
    groups = grouped(cells)
    return [groups.levels[code] for code in groups.codes]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["2001", "1999", ""], ["2001", "1999", BLANK]),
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
    assert len(grouped(cells).times) == 2


def test_categories_are_tidied_and_numbers_keep_their_order():
    assert grouped(["Yes", "yes ", "Yes", "NA", " "]).levels == ("NA", "Yes", BLANK)
    assert grouped(["10", "9", "1"]).levels == ("1", "9", "10")
    assert grouped(["Room 1204", "Room 1305"]).times is None


def test_many_numbers_become_ranges_and_many_names_are_capped():
    assert grouped([str(age) for age in range(50)]).levels[::4] == ("0 to 9", "40 to 49")
    names = grouped([f"name {n}" for n in range(100)] + ["common"] * 5)
    assert len(names.levels) == 25
    assert {"common", OTHER} <= set(names.levels)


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
        OTHER,
    ]
)


@given(st.lists(CELLS | st.text(max_size=6) | st.dates().map(str), min_size=1, max_size=8))
def test_any_cells_get_exactly_one_level_each(cells):
    groups = grouped(cells)
    assert len(groups.codes) == len(cells)
    assert set(groups.codes) == set(range(len(set(groups.levels))))
    assert groups.times is None or len(groups.times) == len(set(groups.levels) - {BLANK, OTHER})


def test_a_residual_squared_is_the_chi_square_of_its_cell_against_the_rest():
    run = teaching_run()
    groups = grouping(run, "topic")
    for cell in cross_table(run, groups)[::5].itertuples():
        inside = run.clustering.doc_labels == cell.cluster
        test = chi2_contingency(pd.crosstab(inside, groups.having(cell.level)), correction=False)
        assert cell.residual**2 == pytest.approx(test.statistic)
        assert cell.expected == pytest.approx(test.expected_freq[1, 1])
        assert cell.share == pytest.approx(inside[groups.having(cell.level)].mean())


def test_small_counts_are_marked():
    shares = share_table(np.arange(44) % 2 == 0, grouped(["many"] * 40 + ["few"] * 4))
    assert dict(zip(shares["level"], shares["small"], strict=True)) == {"few": True, "many": False}


def test_each_planted_topic_stands_out_on_the_diagonal():
    run = teaching_run()
    crossed = cross_table(run, grouping(run, "topic"))
    assert standouts(crossed)["level"].nunique() == 6
    counts = confusion_table(crossed)["documents"].to_numpy().reshape(6, 6)
    assert counts.argmax(axis=1).tolist() == list(range(6))
