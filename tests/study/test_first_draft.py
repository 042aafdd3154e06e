"""The untouched draft: non-answers, repeats, names, mentions and one rule for placing."""

from itertools import product

import numpy as np
import pytest

from coclust import Study
from coclust.analysis.naming import subject_names
from coclust.analysis.nothing import commonest_wordings, says_nothing
from coclust.analysis.runs.agreement import cross_counts
from coclust.corpus.samples import load_sample

SUBJECTS = {
    "luggage": "They lost my luggage|My luggage never arrived|Luggage was lost|Lost luggage again",
    "wait": "The waiting time was long|Awful waiting time|Cut the waiting time|We waited too long",
    "coffee": "The coffee was cold|Bitter coffee|They served weak coffee|No fresh coffee",
}
ENDS = ["", " today", " on Monday", " this week", " last night", " in Paris", " as usual", " too"]
ANSWERS = [a + b for own in SUBJECTS.values() for a, b in product(own.split("|"), ENDS)]
GAPS = ["Did not answer", "-99", "Respondent declined to answer"]
NOTHINGS = ["Nothing.", "No suggestions", "don't know", "Can't really think of anything", "Nada"]
REAL = ["Nothing was cleaned", "Nobody answered the phone"]


def status_of(study, texts):
    return study.documents().drop_duplicates("text").set_index("text")["status"][texts].tolist()


@pytest.fixture
def study():
    return Study([*ANSWERS, *GAPS * 20, *NOTHINGS * 4, *REAL]).fit(doc_clusters=3)


def test_each_name_is_true_of_most_members(study):
    themes, documents = study.themes(), study.documents()
    assert len(themes) == len(SUBJECTS)
    for theme, name in zip(themes["cluster"], themes["name"], strict=True):
        [subject] = [each for each in SUBJECTS if each in name]
        assert (
            documents["text"][documents["cluster"] == theme]
            .str.lower()
            .str.contains(subject)
            .mean()
            > 0.9
        )
    assert "waiting time" in set(themes["name"])


def test_the_count_is_found_and_no_theme_holds_two_subjects():
    labels = Study(ANSWERS).fit().run.clustering.doc_labels
    table = cross_counts(labels, np.arange(len(ANSWERS)) // (len(ANSWERS) // len(SUBJECTS)))
    assert 3 <= len(table) <= 6 and table.max(axis=1).sum() == len(ANSWERS)


def test_a_word_said_twice_is_no_phrase():
    texts = [f"{word} {word} {n}" for word in ("rain", "flour") for n in range(9)]
    study = Study(texts, similarity="words", phrases=False).fit(doc_clusters=2)
    assert set(study.themes()["name"]) == {"rain", "flour"}


def test_a_name_avoids_hidden_words(study):
    assert not study.hide_words(["coffee"]).themes()["name"].str.contains("coffee").any()


def test_gaps_leave_the_base_and_nothing_to_say_stays_in_it(study):
    assert set(status_of(study, GAPS)) == {"no answer"}
    assert set(status_of(study, NOTHINGS)) == {"nothing to say"}
    assert set(status_of(study, REAL)) <= {"clustered", "fits no theme"}
    themes, base = study.themes(), len(ANSWERS) + 4 * len(NOTHINGS) + len(REAL)
    np.testing.assert_allclose(themes["share"], themes["documents"] / base)
    assert {"answer", "suggestions"}.isdisjoint(study.words()["word"])
    assert sorted(commonest_wordings(study.run, says_nothing(study.run))) == sorted(
        (each, 4) for each in NOTHINGS
    )
    new = study.assign([GAPS[2], NOTHINGS[3]])
    assert new["status"].tolist() == ["no answer", "nothing to say"]


@pytest.mark.parametrize("kept", [False, True])
def test_the_user_adds_and_takes_back_a_wording(study, kept):
    if kept:
        study.rename(0, "Mine")
    study.fit(nothing_to_say=["bitter COFFEE!"], no_answer=["Nada"], real_answers=["Nothing"])
    found = status_of(study, ["Bitter coffee", "Nada", "Nothing."])
    assert found[:2] == ["nothing to say", "no answer"]
    assert found[2] in ("clustered", "fits no theme")
    assert status_of(study.fit(nothing_to_say=[]), ["Bitter coffee"]) == ["clustered"]


def test_an_answer_with_nothing_to_say_can_be_given_a_theme(study):
    row = study.corpus.texts.index("Nada")
    study.move(row, to=0).fit(stop_words=["today"])
    assert study.documents().loc[row, ["cluster", "status"]].tolist() == [0, "clustered"]


@pytest.mark.parametrize("similarity", ["meaning", "words"])
def test_a_repeated_text_counts_in_the_share_but_does_not_lead(similarity):
    survey, again = load_sample("survey").texts, "The breakfast marmalade was cold"
    study = Study([*survey, *[again] * 400], similarity=similarity).fit(doc_clusters=6)
    labels = study.documents()["cluster"].fillna(-1).to_numpy(int)
    theme = study.themes().set_index("cluster").loc[labels[-1]]
    assert theme["documents"] > 400
    assert "marmalade" not in theme["name"] and not theme["top_words"].startswith("marmalade")
    plain = Study(survey, similarity=similarity).fit(doc_clusters=6).documents()["cluster"]
    table = cross_counts(plain.fillna(-1).to_numpy(int) + 1, labels[: len(survey)] + 1)
    assert table.max(axis=1).sum() / table.sum() > (0.8 if similarity == "meaning" else 0.6)


def test_each_mention_has_the_words_that_earned_it():
    study = Study(["The coffee was cold, and they lost my luggage", *ANSWERS]).fit(doc_clusters=3)
    mentions, names = study.mentions(), study.themes().set_index("cluster")["name"]
    own = mentions[mentions["document"] == 0]
    assert sorted(own["text"]) == ["The coffee was cold", "they lost my luggage"]
    assert own["main"].sum() == 1
    assert all(
        ("coffee" in text) == ("coffee" in names[theme])
        for text, theme in zip(own["text"], own["cluster"], strict=True)
    )
    assert mentions[mentions["document"] == 1]["text"].tolist() == [ANSWERS[0]]
    assert mentions.groupby("cluster").size().tolist() == study.themes()["mentions"].tolist()


def test_a_theme_of_two_subjects_says_so(study):
    assert [subject_names(study.run, theme) for theme in range(3)] == [[], [], []]
    names = study.themes()["name"].tolist()
    found = subject_names(study.merge(0, 1).run, 0)
    assert {each for each in SUBJECTS if each in " ".join(found)} == {
        each for each in SUBJECTS if each in " ".join(names[:2])
    }


def test_the_same_answers_as_a_wave_get_the_same_themes_and_change_no_earlier_row():
    texts = list(load_sample("survey").texts)
    study = Study(texts, bring_in=["repeats"]).fit()
    before = study.documents()[["cluster", "mentions"]]
    after = study.add(texts[::-1], name="again").documents()[["cluster", "mentions"]]
    assert after[: len(texts)].equals(before)
    assert after[len(texts) :][::-1].reset_index(drop=True).equals(before)


def test_an_english_wave_keeps_the_multilingual_model_and_the_earlier_mentions():
    german = "Das Gepäck ist nicht angekommen|Der Kaffee war kalt und zu teuer|Wir warten zu lange"
    ends = ["", ", leider", ", wie immer", ", auch heute", ", schon wieder", ", und das ist schade"]
    texts = [*ANSWERS[::2], *(a + b for a, b in product(german.split("|"), ends))]
    study = Study(texts).fit(doc_clusters=3)
    before = study.documents()["mentions"]
    english = [f"{text} on flight {number}" for number, text in enumerate(ANSWERS * 5)]
    assert study.run.features.model != Study(texts + english).fit().run.features.model
    model = study.run.features.model
    assert study.add(english, name="later").run.features.model == model
    assert study.documents()["mentions"][: len(texts)].equals(before)
