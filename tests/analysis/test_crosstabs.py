import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from coclust.analysis.base import base_of
from coclust.analysis.findings import chance
from coclust.analysis.findings.crosstabs import Crosstab, mean_table
from coclust.analysis.findings.filters import filtered, kept, value_counts
from coclust.analysis.findings.groupings import grouping
from coclust.analysis.findings.members import members
from coclust.analysis.names import cluster_names
from coclust.errors import InputError
from tests.analysis.findings import EMPTY, PARENT, SUB_THEMES, counted_towards, exported, shaped_run
from tests.analysis.runs import SHAPES

FILTERS = [
    ({}, "text == text"),
    ({"region": "NORTH"}, "region == 'North'"),
    (
        {"region": ["South", ""], "rating": [2, 3]},
        "region in ['South', '(blank)'] and '2' <= rating <= '3'",
    ),
    ({"date": {"from": "2025-02-10", "to": "2025-03"}}, "'2025-02-10' <= date <= '2025-03-31'"),
    ({"rating": {"to": 2}}, "rating in ['1', '2']"),
]


@pytest.mark.parametrize(("where", "query"), FILTERS)
@pytest.mark.parametrize(("counting", "listed"), [("themes", "cluster"), ("mentions", "mentions")])
@pytest.mark.parametrize(("column", "levels"), [("region", "region"), ("date", "month")])
def test_every_figure_is_that_of_the_exported_table(where, query, counting, listed, column, levels):
    rows, run = exported(shaped_run()).query(query), filtered(shaped_run(), where)
    assert base_of(run).rows_of(run.matrix.rows).tolist() == rows.index.tolist()
    groups = grouping(run, column, "month" if column == "date" else "")
    table = Crosstab(members(run, counting), groups)
    order = [next(x for x in set(rows[levels]) if x.lower() == y.lower()) for y in groups.levels]
    bases = rows[levels].value_counts()[order].tolist()
    assert table.with_totals()[-1].tolist() == [*bases, len(rows)]
    for place, cluster in enumerate(table.members.lines["cluster"]):
        inside = counted_towards(rows, cluster, listed)
        counts = np.append(inside.groupby(rows[levels]).sum()[order], inside.sum())
        assert table.with_totals()[place].tolist() == counts.tolist()
        np.testing.assert_allclose(table.with_totals("column")[place], counts / [*bases, len(rows)])
        if inside.any():
            np.testing.assert_allclose(table.with_totals("row")[place], counts / inside.sum())


def test_a_parent_leads_its_sub_themes_and_other_is_last():
    clusters = members(shaped_run()).lines["cluster"].tolist()
    assert (clusters[0], set(clusters[1:3]), clusters[-2:]) == (PARENT, {*SUB_THEMES}, [EMPTY, -1])


def test_marks_are_fishers_test_with_the_false_discovery_rate_held():
    run, rows = shaped_run(), exported(shaped_run())
    table = Crosstab(members(run), grouping(run, "region"))
    above, p = [], []
    for cell in table.cells().itertuples():
        inside, level = counted_towards(rows, cell.cluster), rows["region"] == cell.level.title()
        level |= rows["region"] == cell.level
        square = [[(a & b).sum() for b in (level, ~level)] for a in (inside, ~inside)]
        more, less = (stats.fisher_exact(square, side).pvalue for side in ("greater", "less"))
        above.append(1 if more < less else -1)
        p.append(min(1, 2 * min(more, less)))
    expected = np.array(above) * (stats.false_discovery_control(p) <= 0.05)
    assert table.marks.ravel().tolist() == expected.tolist()
    assert set(expected) == {-1, 0, 1}


@given(st.lists(st.integers(0, 400), min_size=4, max_size=4).filter(any))
def test_the_exact_test_is_the_hypergeometric_tail(cells):
    count, size, base, total = cells[0], cells[0] + cells[1], cells[0] + cells[2], sum(cells)
    law = stats.hypergeom(total, size, base)
    tail = law.cdf(count) if count * total < size * base else law.sf(count - 1)
    assert chance.exact_p(count, size, base, total) == pytest.approx(min(1, 2 * tail), rel=1e-6)


def test_chance_alone_seldom_marks_a_table():
    rng = np.random.default_rng(0)
    tables = rng.multinomial(3000, np.full(120, 1 / 120), 200).reshape(200, 12, 10)
    marked = [chance.marks(t, t.sum(1, keepdims=True), t.sum(0), 3000).any() for t in tables]
    assert np.mean(marked) <= 0.05


def test_means_are_those_of_the_exported_table_and_marked_by_welchs_test():
    run, rows = shaped_run(), exported(shaped_run())
    ratings, found = pd.to_numeric(rows["rating"]), members(run)
    means = mean_table(run, "rating", found)
    parts = [counted_towards(rows, cluster) for cluster in found.lines["cluster"]]
    np.testing.assert_allclose(means["mean"], [*(ratings[p].mean() for p in parts), ratings.mean()])
    assert means["documents"].tolist() == [*(ratings[p].count() for p in parts), ratings.count()]
    with warnings.catch_warnings(action="ignore"):  # about the theme with no documents
        p = [
            stats.ttest_ind(ratings[p].dropna(), ratings[~p].dropna(), equal_var=False).pvalue
            for p in parts
        ]
    passed = stats.false_discovery_control(np.nan_to_num(p, nan=1)) <= 0.05
    assert (means["mark"][:-1] != 0).tolist() == passed.tolist()
    assert means["mark"].iloc[means["mean"].argmin()] == -1


def test_a_document_draws_on_the_word_clusters_that_it_uses_more_than_the_corpus_does():
    run = shaped_run()
    counts, found = run.matrix.counts.toarray(), members(run, "word clusters")
    for cluster in run.clustering.ids("word"):
        uses = counts[:, run.clustering.word_labels == cluster].sum(axis=1)
        expected = uses / counts.sum(axis=1) > uses.sum() / counts.sum()
        assert found.of(cluster).tolist() == expected.tolist()
    north = filtered(run, {"region": "north"})
    assert members(north, "word clusters").sizes.tolist() == (north.passing @ found.table).tolist()


def test_the_count_beside_a_value_is_what_choosing_it_keeps():
    run, where = shaped_run(), {"rating": [1, 2], "region": ["East"]}
    counts = value_counts(run, where, "region")
    assert [value.title() for value in counts] == ["East", "North", "South", "(Blank)"]
    assert counts == {each: kept(run, where | {"region": each}).sum() for each in counts}


def test_a_filter_changes_no_name():
    run = shaped_run()
    south = filtered(run, {"region": "South"})
    assert cluster_names(south, "doc").items() <= cluster_names(run, "doc").items()
    assert filtered(south, {"region": "south"}).matrix is south.matrix
    assert filtered(south, {}).id == run.id != south.id


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ({"regoin": "North"}, "no column called “regoin”"),
        ({"region": "West"}, "No document is left where region is West"),
        ({"region": {"from": 1}}, "neither numbers nor dates"),
        ({"date": {"from": "soon"}}, "needs a date"),
        ({"rating": {"min": 1}}, "“from” and “to”"),
    ],
)
def test_a_wrong_filter_names_its_fault(where, message):
    with pytest.raises(InputError, match=message):
        filtered(shaped_run(), where)


@pytest.mark.parametrize("shape", SHAPES)
def test_every_document_of_any_run_has_one_theme_line(shape):
    assert set(members(SHAPES[shape]()).table.sum(axis=1)) == {1}
