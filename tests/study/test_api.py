import doctest
import inspect
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from coclust import InputError, Study
from coclust.study import study as module
from coclust.study.plots import PLOTS
from tests.store.runs import assert_same, teaching_table
from tests.study.studies import QUICK


def test_a_path_a_frame_and_a_list_give_the_same_themes(tmp_path):
    table = teaching_table()
    table.to_csv(file := tmp_path / "notes.csv", index=False)
    found = [
        Study(data, **QUICK).documents()["cluster"].tolist()
        for data in (file, str(file), table, table["text"].tolist(), table["text"])
    ]
    assert all(each == found[0] for each in found)


def test_a_frame_comes_back_row_for_row_with_its_gaps():
    table = teaching_table().assign(stars=[1.0, np.nan] * 120)
    table.loc[3, "text"] = None
    documents = Study(table, text="text", **QUICK).documents()
    assert documents["stars"][:2].tolist() == ["1", ""]
    assert (len(documents), documents["status"][3]) == (240, "no text")
    assert pd.isna(documents["cluster"][3])


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda study: study.fit(doc_cluster=3), "Did you mean doc_clusters"),
        (lambda study: Study(["a"], txt="a"), "Did you mean text"),
        (lambda study: study.fit(stop_words="rocket"), "list of words"),
        (lambda study: study.fit(svd_dims=5), "bisection"),
        (lambda study: study.rename(99, "x"), "D99 does not exist"),
        (lambda study: study.rename("Space", "x"), "by its number"),
        (lambda study: study.plot("pie"), "blocks"),
        (lambda study: study.use_columns(label="missing"), "no column called"),
        (lambda study: study.save("no/such/folder.coclust"), "Cannot write"),
        (lambda study: Study(5), "a DataFrame"),
    ],
)
def test_a_mistake_is_named(mistake, message):
    with pytest.raises(InputError, match=message):
        mistake(Study("sample:teaching", **QUICK))


def test_settings_that_are_left_out_stay():
    study = Study("sample:teaching").fit(doc_clusters=4, seed=2).fit(min_df=2)
    assert (study.run.settings.seed, len(study.themes())) == (2, 4)


def test_it_is_saved_and_loaded_whole(tmp_path):
    study = Study(teaching_table(), **QUICK).rename(1, "Name", "Note")
    study.save(tmp_path / "work.coclust")
    assert_same(study.run, Study.load(tmp_path / "work.coclust").run)
    assert [each.name for each in tmp_path.iterdir()] == ["work.coclust"]


@pytest.mark.parametrize("kind", PLOTS)
def test_each_plot_has_data_and_no_button_that_uploads_it(kind):
    figure = Study("sample:teaching").plot(kind)
    assert figure.data
    assert '"showSendToCloud": false' in figure.to_html(include_plotlyjs=False)


def test_the_example_shows_what_it_gives_and_every_public_name_is_explained():
    assert doctest.testmod(module).failed == 0
    public = [name for name in dir(Study("sample:teaching")) if not name.startswith("_")]
    manual = (Path(__file__).parents[2] / "docs" / "api.md").read_text("utf-8")
    assert [name for name in public if not inspect.getdoc(getattr(Study, name))] == []
    assert [name for name in public if f"`{name}`" not in manual] == []


def test_search_gives_positions_that_the_other_verbs_take():
    table = teaching_table()
    table.loc[0, "text"] = ""
    study = Study(table, text="text", **QUICK)
    found = study.search("rocket OR rockets")
    assert found == np.flatnonzero(table["text"].str.contains("(?i)rocket")).tolist() != []
