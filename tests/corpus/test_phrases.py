"""Phrases, and the words that the user joins or parts."""

from dataclasses import replace

import pytest

from coclust.corpus.matrix import build_matrix, count_new, forms_of
from coclust.corpus.text.word_lists import joined, parted
from coclust.corpus.text_settings import TextSettings
from coclust.errors import InputError
from tests.corpus.helpers import corpus_of, words_of

ENDS = ["doctors", "nurses", "cities", "farms", "schools", "towns"]
CORPUS = corpus_of(
    [
        *(f"Health care is a worry for all of the {end}" for end in ENDS),
        *(f"It is the {end} that worry about climate-change" for end in ENDS),
        *(f"They ask the European Central Bank about {end}" for end in ENDS),
        *(f"There is rain, snow and so on in the {end}" for end in ENDS),
        *(f"The health of {end} is in our care" for end in ENDS[:3]),
    ]
)
DEFAULT = TextSettings()


def totals(settings=DEFAULT, corpus=CORPUS):
    matrix = build_matrix(corpus, settings)
    assert (count_new(corpus, matrix, settings)[0][matrix.rows] != matrix.counts).nnz == 0
    return dict(zip(matrix.words, matrix.counts.sum(axis=0).tolist(), strict=True))


def test_a_phrase_counts_in_place_of_its_words():
    found = totals()
    assert {word for word in found if " " in word} == {"health care", "climate change"}
    assert (found["health care"], found["health"], found["care"]) == (6, 3, 3)
    assert "climate" not in found
    assert totals(TextSettings(phrases=False))["health"] == 9


def test_short_texts_keep_a_word_that_is_often_used_alone():
    texts = [*CORPUS.texts, *["They are in good health"] * 6]
    assert "health care" not in totals(corpus=corpus_of(texts))
    padded = [f"{text}. {', '.join(ENDS * 2)}" for text in texts]
    assert "health care" in totals(corpus=corpus_of(padded))


def test_copies_of_a_text_make_no_phrase():
    texts = [*CORPUS.texts, *(f"RT @user{number}: The bus stop" for number in range(9))]
    assert "bus stop" not in totals(corpus=corpus_of(texts))
    assert "bus stop" in totals(corpus=corpus_of([*texts, "A wet bus stop", "Bus stop, farms"]))


def test_a_phrase_outside_the_limits_gives_its_words_back():
    assert totals(TextSettings(min_df=7)) == {"health": 9, "care": 9, "worry": 12}


def test_a_stop_word_takes_only_itself_and_its_phrases_away():
    before = totals()
    for word in [*before, "climate"]:
        after = totals(TextSettings(stop_words=(word,)))
        assert set(after) == {each for each in before if word not in (each, *each.split())}
        assert all(after[each] == before[each] for each in after.keys() - {"health", "care"})
    assert totals(TextSettings(stop_words=("health",)))["care"] == 9
    assert totals(TextSettings(stop_words=("Health cares",)))["care"] == 3


def test_a_phrase_can_be_undone_or_made():
    found = totals(TextSettings(separate_words=("health care",), join_words=("central bank",)))
    assert {word for word in found if " " in word} == {"central bank", "climate change"}
    assert found["health"] == 9


def test_joined_words_are_one_in_all_their_forms():
    corpus = corpus_of(["cars", "car", "cars", "automobiles", "auto", "EU", "European Union"])
    settings = TextSettings(min_df=1, join_words=("car=automobile", "auto = automobile"))
    settings = replace(settings, **joined(settings, ["european union", "eu"]))
    assert totals(settings, corpus) == {"cars": 5, "eu": 2}
    matrix = build_matrix(corpus, settings)
    assert matrix.terms == ("car", "european union")
    assert forms_of(corpus, matrix, settings, 0) == {
        **{"cars": 2, "auto": 1, "automobiles": 1, "car": 1}
    }
    assert forms_of(corpus, matrix, settings, 1) == {"eu": 1, "european union": 1}
    assert totals(replace(settings, stop_words=("auto",)), corpus) == {"eu": 2}


def test_forms_can_be_parted_from_their_stem_or_from_a_join():
    text = "university university universities universe arm arms car auto"
    settings = TextSettings(min_df=1, join_words=("car=auto",))
    assert totals(settings, corpus_of([text])) == {"university": 4, "arm": 2, "auto": 2}
    for forms in (["university", "universities"], ["arm"], ["auto"]):
        settings = replace(settings, **parted(settings, forms))
    assert totals(settings, corpus_of([text])) == {
        **{"university": 3, "universe": 1, "arm": 1, "arms": 1, "car": 1, "auto": 1}
    }


def test_parted_forms_can_be_joined_to_another_word():
    settings = {"separate_words": ("arms",), "join_words": ("weapon=arms",)}
    assert words_of("arm arms weapons weapons", **settings) == {"arm", "weapons"}


def test_a_join_that_holds_a_stop_word_waits_for_it_to_be_kept():
    corpus = corpus_of(["not good", "good", "bad", "bad"])
    settings = TextSettings(min_df=1, join_words=("bad=not good",))
    assert totals(settings, corpus) == {"bad": 2, "good": 2}
    assert build_matrix(corpus, settings).notes[0].endswith("kept first: not good.")
    assert totals(replace(settings, keep_words=("not",)), corpus) == {"bad": 3, "good": 1}


def test_a_join_of_more_than_a_phrase_is_refused():
    with pytest.raises(InputError, match="Put = between"):
        TextSettings(join_words=("car auto automobile",))
