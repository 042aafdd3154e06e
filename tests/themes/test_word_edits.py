import numpy as np
import pandas as pd
import pytest

from coclust import Study
from coclust.analysis.words.clusters import background_level
from coclust.errors import InputError
from coclust.themes.edits.word_clusters import with_word_clusters
from tests.store.runs import said, teaching_run
from tests.study.studies import inside


@pytest.fixture
def study():
    return Study("sample:teaching").fit(doc_clusters=6, word_clusters=6, top_k=0)


def homes(study):
    return study.words().set_index("word")["cluster"].fillna(-1).sort_index()


def words_of(study, cluster):
    words = study.words().dropna(subset="rank")
    return words[words["cluster"] == cluster].sort_values("rank")["word"].tolist()


def test_a_split_gives_back_most_of_what_a_merge_joined(study):
    planets, cooking = homes(study)[["planets", "oven"]]
    first, second = set(words_of(study, planets)), set(words_of(study, cooking))
    study.rename(planets, "Space", side="word").rename(cooking, "Food", side="word")
    merged = study.merge_word_clusters(planets, cooking).word_clusters().set_index("cluster")
    assert merged.loc[planets, ["name", "note"]].tolist() == ["Space", "Also named: Food"]
    assert set(words_of(study, planets)) == first | second
    assert study.split_word_cluster(cooking) == [6]  # its number leads on, and is not used again
    parts = [set(words_of(study, each)) for each in (planets, 6)]
    assert min(len(part ^ first) for part in parts) <= 0.15 * len(first | second)


@pytest.mark.parametrize("seed", range(3))
def test_any_edits_move_no_document_and_undo_exactly(study, seed):
    rng, documents, states = np.random.default_rng(seed), study.documents()["cluster"], []
    for _ in range(6):
        states.append(study.words())
        sizes = study.word_clusters().set_index("cluster")["size"]
        one, other = rng.choice(sizes.index, 2, replace=False)
        words = rng.choice(states[-1]["word"], 3).tolist()
        verb, *arguments = [
            (study.merge_word_clusters, one, other),
            (study.split_word_cluster, sizes.idxmax(), 3),
            (study.dissolve_word_cluster, one),
            (study.move_words, words, one),
            (study.move_words, words, None),
            (study.add_word_cluster, "Mine", words),
            (study.hide_words, words),
        ][rng.integers(7)]
        verb(*arguments)
        ranked = study.words().dropna(subset="rank").groupby("cluster")["rank"]
        assert all(sorted(ranks) == list(range(1, len(ranks) + 1)) for _, ranks in ranked)
    assert study.documents()["cluster"].equals(documents)
    for state in reversed(states):
        study.undo()
        pd.testing.assert_frame_equal(study.words(), state)


def test_a_moved_word_stays_through_a_stop_word_and_a_save(study, tmp_path):
    cooking = homes(study)["oven"]
    study.move_words("Planets", to=cooking).move_words(["orbit"], to=None)
    study.fit(stop_words=["oven"]).save(tmp_path / "work.coclust")
    assert homes(Study.load(tmp_path / "work.coclust"))[["planets", "orbit"]].tolist() == [
        cooking,
        -1,
    ]


def test_a_hidden_word_leaves_every_card_and_name_and_moves_nothing(study):
    def shown():
        tables = study.themes(), study.word_clusters()
        return {w for t in tables for w in ", ".join([*t["name"], *t["top_words"]]).split(", ")}

    before, word = homes(study), study.themes()["name"][0].split(", ")[0]
    study.hide_words(word)
    assert word not in shown() | set(study.dictionary()["word"])
    assert homes(study).equals(before)
    study.show_words(word)
    assert word in shown()


@pytest.mark.parametrize(
    ("verb", "arguments", "said"),
    [
        ("move_words", (["zzz"], 0), "“zzz” is not among"),
        ("move_words", (["the"], 0), "stop word"),
        ("move_words", (["planet"], 40), "W40 does not exist"),
        ("move_words", ([], 0), "one or more words"),
        ("merge_word_clusters", (1, 1), "two different"),
        ("split_word_cluster", (1, 1), "2 parts or more"),
        ("split_word_cluster", (1, 400), "too few"),
        ("join_words", ("planet",), "at least two"),
        ("join_words", ("planet", "zzz"), "“zzz” is not in the text"),
        ("join_words", ("planet", "oven orbit"), "not in the text"),
        ("join_words", ("planet", "the"), "Words to keep"),
        ("part_words", ("zzz",), "not in the text"),
        ("set_background", (6,), "from 1 to 5"),
        ("dictionary", ("words.txt",), ".csv or .dic"),
    ],
)
def test_nonsense_is_refused_and_changes_nothing(study, verb, arguments, said):
    with pytest.raises(InputError, match=said):
        getattr(study, verb)(*arguments)
    assert not inside(study).has_themes


@pytest.mark.parametrize("change", [-1, 1])
def test_one_cluster_more_or_fewer_leaves_the_others_alone(change):
    run = teaching_run()
    before, count = run.clustering.word_labels, len(run.clustering.ids("word")) + change
    after = with_word_clusters(said(run), count)[0].clustering
    assert len(after.ids("word")) == count
    assert len(set(before[before != after.word_labels])) == 1


@pytest.mark.filterwarnings("error")
def test_every_cluster_can_be_dissolved_and_one_made_again(study):
    for cluster in range(6):
        study.dissolve_word_cluster(cluster)
    assert study.word_clusters().empty
    assert study.dictionary().empty
    with pytest.raises(InputError, match="no word clusters to map"):
        study.plot("word_map")
    assert study.add_word_cluster("Space", "planet") == 6
    assert study.plot("word_map").data[0].text == ("planets",)


def test_a_run_without_word_clusters_gets_them():
    assert with_word_clusters(said(teaching_run("bisection")), 6)[0].clustering.ids("word") == [
        *range(6)
    ]


def test_words_can_be_joined_and_parted(study):
    def uses():
        return study.words().set_index("word")["count"]

    before = uses()
    study.join_words("planet", "moon")
    pair = ["planets", "moon"]
    assert uses().reindex(pair).dropna().tolist() == [before[pair].sum()]
    study.part_words("moon", "moons")
    assert uses().sort_index().equals(before.sort_index())


def test_the_dictionary_has_every_form_under_its_cluster(study, tmp_path):
    planets = homes(study)["planets"]
    study.rename(planets, "Outer\tspace!", side="word")
    table = study.dictionary(tmp_path / "words.dic")
    counts = study.words().dropna(subset="cluster").set_index("word")["count"]
    assert table.groupby("word")["uses"].sum().to_dict() == counts.to_dict()
    _, categories, entries = (tmp_path / "words.dic").read_text("utf-8").split("%\n")
    names = dict(line.split("\t") for line in categories.splitlines())
    listed = {form: names[n] for form, n in (line.split("\t") for line in entries.splitlines())}
    assert listed["planet"] == listed["planets"] == f"W{planets}_Outer_space"
    assert set(listed) == set(table["form"])


def test_joining_two_words_as_the_first_edit_keeps_the_clusters_and_is_a_step(study):
    before, documents = homes(study), study.documents()["cluster"]
    after = homes(study.join_words("planet", "moon"))
    assert after.equals(before[after.index]) and len(after) == len(before) - 1
    assert study.documents()["cluster"].equals(documents)
    assert len(study.history()) == 1 and homes(study.undo()).equals(before)


def test_the_line_of_background_moves_both_ways_and_leaves_corrections_alone():
    study = Study("sample:sotu").fit(doc_clusters=8, top_k=0)
    background = homes(study)["tonight"]
    study.move_words("tonight", to=homes(study)["teachers"]).move_words("iraq", to=background)
    before, sizes = homes(study), {}
    for level in (5, 1, 3):
        after = homes(study.set_background(level))
        assert background_level(study.run) == level
        assert after[["tonight", "iraq", "teachers"]].equals(
            before[["tonight", "iraq", "teachers"]]
        )
        sizes[level] = (after == background).sum()
    assert sizes[1] < sizes[3] == (before == background).sum() < sizes[5]
