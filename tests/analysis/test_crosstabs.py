import warnings
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from coclust.analysis.base import base_of
from coclust.analysis.findings.crosstabs import Crosstab, headlines, mean_table
from coclust.analysis.findings.filters import filtered, kept, value_counts
from coclust.analysis.findings.groupings import grouping
from coclust.analysis.findings.members import members
from coclust.analysis.names import cluster_names
from coclust.corpus.build import make_corpus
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


def test_a_group_with_a_small_base_makes_no_headline():
    def said(until):
        run = filtered(shaped_run(), {"date": {"to": until}})
        table = Crosstab(members(run), grouping(run, "rating"))
        assert table.groups.levels[0] == "1" and table.marks[:, 0].max() == 1
        return table.bases[0] >= 30, any("“1”" in line for line in headlines(table))

    assert (said("2025-03"), said("2025-12")) == ((False, False), (True, True))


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
        p.append(stats.fisher_exact(square).pvalue)
    expected = np.array(above) * (stats.false_discovery_control(p) <= 0.05)
    assert table.marks.ravel().tolist() == expected.tolist()
    assert set(expected) == {-1, 0, 1}


def test_means_are_those_of_the_exported_table_and_marked_by_welchs_test():
    run, rows = shaped_run(), exported(shaped_run())
    ratings, found = pd.to_numeric(rows["rating"]), members(run)
    means = mean_table(run, "rating", found)
    parts = [counted_towards(rows, cluster) for cluster in found.lines["cluster"]]
    np.testing.assert_allclose(means["mean"], [*(ratings[p].mean() for p in parts), ratings.mean()])
    assert means["documents"].tolist() == [*(ratings[p].count() for p in parts), ratings.count()]
    with warnings.catch_warnings(action="ignore"):  # about the theme with no documents
        tests = [
            [
                stats.ttest_ind(ratings[p].dropna(), ratings[~p].dropna(), equal_var=is_even)
                for is_even in (False, True)
            ]
            for p in parts
        ]
    p = [2 * stats.t.sf(min(abs(welch[0]), abs(even[0])), welch.df) for welch, even in tests]
    passed = stats.false_discovery_control(np.nan_to_num(p, nan=1)) <= 0.05
    assert (means["mark"][:-1] != 0).tolist() == passed.tolist()
    assert means["mark"].iloc[means["mean"].argmin()] == -1


def test_a_document_draws_on_the_word_clusters_that_it_uses_more_than_the_corpus_does():
    run = shaped_run()
    counts, found = run.matrix.counts.toarray(), members(run, "word clusters")
    for cluster in run.clustering.ids("word"):
        uses = counts[:, run.clustering.word_labels == cluster].sum(axis=1)
        expected = uses / np.maximum(counts.sum(axis=1), 1) > uses.sum() / counts.sum()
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


def with_column(run, name, cells, **layout):
    table = run.corpus.source.table.assign(**{name: cells})
    source = replace(run.corpus.source, table=table, header=tuple(table))
    return replace(run, corpus=make_corpus(source, replace(run.corpus.layout, **layout)))


def test_a_weight_of_two_gives_the_figures_of_two_rows_on_the_base_of_one():
    times = np.random.default_rng(0).integers(1, 4, len(shaped_run().corpus.table))
    run = with_column(shaped_run(), "wt", times.astype(str), weight_column="wt")
    plain = exported(shaped_run())
    rows, found = plain.loc[plain.index.repeat(times[plain.index])], members(run)
    table = Crosstab(found, grouping(run, "date", "month"))
    means, ratings = mean_table(run, "rating", found), pd.to_numeric(rows["rating"]).to_numpy()
    for place, cluster in enumerate(found.lines["cluster"][:4]):
        inside = counted_towards(rows, cluster).to_numpy()
        shares = pd.Series(inside).groupby(rows["month"].to_numpy()).mean()
        np.testing.assert_allclose(table.shares[place], shares[list(table.groups.levels)])
        assert found.shares[place] == pytest.approx(inside.mean())
        assert means["mean"].iloc[place] == pytest.approx(np.nanmean(ratings[inside]))
    assert table.sheet("column")["Total"].iloc[-2:].to_dict() == {
        "Weighted base": len(rows),
        "Base": len(plain),
    }


def test_tick_boxes_count_in_each_of_their_columns_on_a_base_of_people():
    cells = np.resize(["Bus", "Bus; Car", "Car; Bike", "Bike"], len(shaped_run().corpus.table))
    run = filtered(with_column(shaped_run(), "travel", cells), {"travel": ["bus", "car"]})
    table, kept_cells = Crosstab(members(run), grouping(run, "travel")), cells[run.matrix.rows]
    expected = [
        sum(level in cell != "Bike" for cell in kept_cells) for level in table.groups.levels
    ]
    assert sorted(table.groups.levels) == ["Bike", "Bus", "Car"]
    assert table.with_totals()[-1].tolist() == [*expected, sum(kept_cells != "Bike")]
