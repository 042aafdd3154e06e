from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from coclust import Study
from coclust.analysis.words.leanings import word_leaning
from coclust.analysis.words.map import cluster_places, word_places
from coclust.analysis.words.tables import top_columns
from coclust.errors import InputError
from coclust.figures.theme import HIGHLIGHT
from coclust.figures.word_labels import GROWTH, LINE, set_labels
from coclust.figures.word_map import word_map, word_map_figure
from coclust.figures.word_svg import as_svg, word_map_svg
from tests.analysis.runs import MARKUP, count_table_run
from tests.store.runs import teaching_run


def overlaps(labels, zoom):
    shown = labels[labels["zoom"] <= zoom]
    scale, meeting = zoom ** (GROWTH - 1), True
    for centres, extents in ((shown["x"], shown["length"]), (shown["y"], LINE * shown["size"])):
        centres, halves = centres.to_numpy(), extents.to_numpy() * scale / 2
        meeting &= np.abs(centres - centres[:, None]) < halves + halves[:, None] - 0.02
    return np.triu(meeting, 1).sum()


@pytest.mark.parametrize(("seed", "crowding"), [(0, 1), (1, 0.3), (2, 0)])
def test_labels_never_overlap_at_any_zoom_and_stay_in_the_frame(seed, crowding):
    rng, count = np.random.default_rng(seed), 500 if crowding else 60
    words = ["".join(rng.choice(list("wil語 am"), size)) for size in rng.geometric(0.15, count)]
    places = pd.DataFrame({"word": words, "documents": rng.geometric(0.02, count)})
    places[["x", "y"]] = crowding * rng.random((count, 2))
    labels = set_labels(places, 1100, 560)
    assert not any(overlaps(labels, zoom) for zoom in [1, *np.unique(labels["zoom"])[::7], 50])
    first = labels[labels["zoom"] == 1]
    assert ((first["x"] - 550).abs() + first["length"] / 2).max() <= 550.01
    assert ((first["y"] - 280).abs() + first["size"] / 2).max() <= 280.01
    if crowding == 1:
        assert 280 <= len(first) < (labels["zoom"] <= 2).sum()


def test_a_words_neighbours_on_the_map_are_mostly_of_its_cluster():
    labels = word_map(teaching_run()).labels
    points, clusters = labels[["x", "y"]].to_numpy(), labels["cluster"].to_numpy()
    nearest = np.linalg.norm(points - points[:, None], axis=2).argsort(axis=1)[:, 1]
    assert (clusters[nearest] == clusters).mean() > 0.7


def test_a_hidden_word_leaves_the_map():
    run = teaching_run()
    column = word_places(run)["column"][0]
    hidden = replace(run, themes=replace(run.themes, hidden_words=(run.matrix.terms[column],)))
    assert column not in word_places(hidden)["column"].tolist()


def test_a_network_links_the_leading_words_that_go_together():
    run = count_table_run()
    run = replace(run, clustering=replace(run.clustering, word_labels=np.repeat([0, 0, 1], 4)))
    places, links = cluster_places(run, 0)
    assert places["column"].tolist() == top_columns(run, "word")[0].tolist()
    groups = places["column"].to_numpy() // 4
    assert len(links) >= 6
    assert (groups[links["first"]] == groups[links["second"]]).all()


def test_the_map_draws_the_strongest_links_and_all_those_of_a_chosen_word():
    drawn = word_map(teaching_run())
    links, clusters = drawn.links, drawn.labels["cluster"].to_numpy()
    shown = links[links["drawn"]]
    assert 0 < len(shown) < len(links)
    assert (clusters[shown["first"]] == clusters[shown["second"]]).mean() > 0.8
    in_view = links[(drawn.labels["zoom"].to_numpy()[links[["first", "second"]]] == 1).all(axis=1)]
    assert shown["correlation"].min() >= in_view[~in_view["drawn"]]["correlation"].max()
    own = (in_view[["first", "second"]] == 0).any(axis=1).sum()
    picture = as_svg(drawn, chosen=drawn.labels["word"][0])
    assert picture.count(f'stroke="{HIGHLIGHT}" opacity="0.7"') == own > 0
    assert all(title[:20] in picture for _, title, _ in drawn.legend)


def test_the_svg_and_the_figure_keep_words_as_text():
    run = count_table_run(word_clusters=3)
    picture = ElementTree.fromstring(word_map_svg(run))
    tags = {each.tag.rpartition("}")[2] for each in picture.iter()}
    assert tags == {"svg", "title", "rect", "g", "path", "text"}
    assert any(text.startswith(MARKUP[:20]) for text in picture.itertext())
    assert "<img" not in repr(word_map_figure(run).data[0].text)


@pytest.fixture(scope="module")
def dated():
    rows = [
        ("frost sledge mitten", "2020-01-01", "North", "1"),
        ("frost sledge mitten", "2020-01-11", "North", "2"),
        ("frost sledge mitten", "", "", ""),
        ("beach melon frost", "2020-07-01", "South", "5"),
        ("beach melon", "2020-07-03", "South", "4"),
    ]
    table = pd.DataFrame(rows * 3, columns=["text", "day", "region", "stars"])
    study = Study(table, text="text")
    return study.fit(doc_clusters=2, word_clusters=2, phrases=False, top_k=0).run


@pytest.mark.parametrize(
    ("by", "value", "expected"),
    [
        ("day", None, {"sledge": "2020-01-06", "melon": "2020-07-02"}),
        ("stars", None, {"sledge": "1.5", "frost": "2.67"}),
        ("region", "north", {"sledge": "100%", "frost": "67%", "melon": "0%"}),
    ],
)
def test_a_words_mean_leaves_out_blanks(dated, by, value, expected):
    leaning = word_leaning(dated, by, value)
    found = dict(zip(dated.matrix.words, map(leaning.written, leaning.means), strict=True))
    assert expected.items() <= found.items()
    colours = word_map(dated, by, value).labels.set_index("word")["colour"]
    assert colours["sledge"] == colours["mitten"] != colours["melon"]


def test_a_group_must_be_one_of_the_columns_values(dated):
    with pytest.raises(InputError, match="North, South"):
        word_map(dated, "region")
