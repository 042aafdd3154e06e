import numpy as np
import pandas as pd
import pytest
from scipy.stats import fisher_exact

from coclust import InputError, Study
from coclust.analysis.words.keywords import keyword_table

QUICK = {"doc_clusters": 2, "top_k": 0, "phrases": False}
FILLERS = ["apple", "chair", "river", "stone", "cloud", "horse", "table", "glass", "bread", "paper"]


def answers(seed=0, count=300):
    """The North speaks of frost four times as often. All else is chance."""
    rng = np.random.default_rng(seed)
    north = np.arange(count) % 3 == 0
    frost = rng.random(count) < np.where(north, 0.6, 0.15)
    texts = [" ".join([*rng.choice(FILLERS, 3), "frost" * int(each)]) for each in frost]
    return pd.DataFrame({"text": texts, "region": np.where(north, "North", "South")})


def test_the_planted_word_marks_its_group_with_the_textbook_figures():
    table = answers()
    found = Study(table, text="text", **QUICK).keywords("region")
    assert found["word"][0] == "frost" and found["word"].nunique() <= 2
    found = found.query("word == 'frost'")
    cells = pd.crosstab(table["region"], table["text"].str.contains("frost"))
    shares = cells[True] / cells.sum(axis=1)
    north = found.iloc[0]
    assert north["documents"] == cells[True]["North"]
    assert north[["share", "elsewhere"]].tolist() == pytest.approx(shares.tolist())
    assert found["log_ratio"].tolist() == pytest.approx(
        np.log2(shares / shares[::-1].to_numpy()).tolist()
    )
    assert north["p"] == pytest.approx(fisher_exact(cells).pvalue)


@pytest.mark.parametrize(
    ("people", "is_marked"), [(np.arange(20), True), (np.zeros(20, int), False)]
)
def test_one_persons_many_answers_mark_nothing(people, is_marked):
    table = answers().assign(respondent=np.arange(300) + 100)
    habit = table.index[table["region"] == "North"][:20]
    table.loc[habit, "text"] += " yeti"
    table.loc[habit, "respondent"] = people
    found = Study(table, text="text", **QUICK).keywords("region")
    assert ("yeti" in set(found["word"])) == is_marked


def test_weights_and_a_filter_reach_the_shares():
    table = answers()
    table["wt"] = np.where(table["text"].str.contains("apple"), 3.0, 1.0)
    table["half"] = np.where(table.index < 200, "early", "late")
    study = Study(table, text="text", weight="wt", **QUICK)
    found = study.keywords("region", where={"half": "early"}).iloc[0]
    own = table.query("region == 'North' and half == 'early'")
    assert found["share"] == pytest.approx(
        np.average(own["text"].str.contains("frost"), weights=own["wt"])
    )


def test_a_word_that_a_small_group_lacks_is_never_said_to_be_commoner_there():
    table = answers()
    table.loc[100:105, "text"] += " yeti"
    run = Study(table, text="text", **QUICK).run
    row = keyword_table(run, np.arange(300) < 5).set_index("word").loc["yeti"]
    assert (row["documents"], row["log_ratio"], row["mark"]) == (0, 0, 0)


def test_themes_are_groups_and_word_clusters_can_be_compared():
    study = Study("sample:teaching").fit(doc_clusters=6, word_clusters=6, top_k=0)
    leading = study.keywords(of="word clusters").groupby("group").head(1)
    assert leading["word"].nunique() == 6
    assert (leading["log_ratio"] > 1).all()
    word = study.keywords()["word"][0]
    assert word not in set(study.hide_words(word).keywords()["word"])
    with pytest.raises(InputError, match="words, word clusters"):
        study.keywords(of="themes")
