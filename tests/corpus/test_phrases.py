"""Phrases, and the words that the user joins or parts."""

from dataclasses import replace

import numpy as np
import pytest

from coclust.corpus.matrix import build_matrix, count_new, forms_of
from coclust.corpus.text.spans import word_spans
from coclust.corpus.text.word_lists import joined, parse_word_list, parted, written_word_list
from coclust.corpus.text_settings import TextSettings
from coclust.errors import InputError
from tests.corpus.helpers import corpus_of, words_of

ENDS = ["doctors", "nurses", "cities", "farms", "schools", "towns"]
CORPUS = corpus_of(
    [
        *(f"Health care is a worry for all of the {end}" for end in ENDS),
        *(f"It is the {end} that worry: climate-change" for end in ENDS),
        *(f"They ask the European Central Bank about {end}" for end in ENDS),
        *(f"There is rain, snow and so on in the {end}" for end in ENDS),
        *(f"The health of {end} is in our care" for end in ENDS[:3]),
    ]
)
DEFAULT = TextSettings()
PHRASES = ("health care", "climate change", "european central bank")


def totals(settings=DEFAULT, corpus=CORPUS):
    matrix = build_matrix(corpus, settings)
    assert (count_new(corpus, matrix, settings)[0][matrix.rows] != matrix.counts).nnz == 0
    return dict(zip(matrix.words, matrix.counts.sum(axis=0).tolist(), strict=True))


def test_a_phrase_counts_in_place_of_its_words():
    found = totals()
    assert {word for word in found if " " in word} == {*PHRASES}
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
    found = totals(
        TextSettings(separate_words=("health care", PHRASES[2]), join_words=("central bank",))
    )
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
        TextSettings(join_words=("car auto automobile motor vehicle",))


TRIALS = corpus_of(
    [
        *(f"A randomised controlled trial of {end}" for end in ENDS),
        *(f"For {end}, the quality of life" for end in ENDS),
        *(f"On {end}: children's rights, and type 2 diabetes" for end in ENDS),
        *(f"Of {end}, in the state of the art" for end in ENDS),
        *["Quality in life", "Life of quality", "Quality, of life"],
    ]
)
LONG = ("randomised controlled trial", "quality of life", "type 2 diabetes", "state of the art")


def test_a_phrase_may_have_four_words_with_stop_words_inside():
    found = totals(corpus=TRIALS)
    assert {word: uses for word, uses in found.items() if word not in ENDS} == {
        **dict.fromkeys([*LONG, "children's rights"], 6),
        **{"quality": 3, "life": 3},
    }
    matrix, text = build_matrix(TRIALS, DEFAULT), "The Qualities of Life of doctors"
    spans = word_spans(text, matrix, DEFAULT)
    assert [text[start:end] for start, end, _ in spans] == ["Qualities of Life", "doctors"]


def test_a_long_phrase_can_be_stopped_parted_and_joined():
    stopped = parse_word_list(written_word_list([LONG[1], "farms"]), phrases=True)
    found = totals(TextSettings(stop_words=stopped), TRIALS)
    assert (found["life"], LONG[1] in found) == (3, False)
    assert totals(TextSettings(separate_words=(LONG[1],)), TRIALS)["life"] == 9
    joins = TextSettings(join_words=("quality of life=quality in life",))
    assert totals(joins, TRIALS)[LONG[1]] == 7


def literal_count(words, phrases):
    """The longest phrases first, and each length from the left."""
    found = []
    for length in (4, 3, 2):
        for at in range(len(words)):
            stretch = words[at : at + length]
            if len(stretch) == length and " ".join(stretch) in phrases:
                found.append(" ".join(stretch))
                words[at : at + length] = ["-"] * length
    return sorted(found + [word for word in words if word != "-"])


@pytest.mark.parametrize("longest", [2, 4])
@pytest.mark.parametrize("seed", range(5))
def test_overlapping_phrases_are_counted_longest_first_and_from_the_left(seed, longest):
    """With pairs alone, this is how earlier releases counted, whose vocabularies are stored."""
    rng, words = np.random.default_rng(seed), ["red", "blue", "green"]
    phrases = {" ".join(rng.choice(words, rng.integers(2, longest + 1))) for _ in range(9)}
    terms = (*words, *phrases)
    matrix = replace(build_matrix(CORPUS, DEFAULT), terms=terms, words=terms)
    texts = [rng.choice(words, 30).tolist() for _ in range(20)]
    counts = count_new(corpus_of(list(map(" ".join, texts))), matrix, DEFAULT)[0].toarray()
    for text, row in zip(texts, counts.astype(int), strict=True):
        assert sorted(np.repeat(terms, row)) == literal_count(text, phrases)


KEYWORDS = corpus_of(
    [
        "Civil society; COVID-19; Education, Medical",
        "civil societies ; covid 19; society;",
        "The theory of the second best in law; Education, medical; EU.",
        "civil society, European Union, the theory of the second best in law",
    ]
)


def test_in_a_list_of_keywords_each_entry_is_one_word():
    settings = TextSettings(keyword_list=True, min_df=1, join_words=("eu=european union",))
    assert totals(settings, KEYWORDS) == {
        **{"civil society": 3, "covid 19": 2, "education, medical": 2, "eu": 2, "society": 1},
        "the theory of the second best in law": 2,
    }
    found = totals(replace(settings, stop_words=("society",)), KEYWORDS)
    assert ("society" in found, found["civil society"]) == (False, 3)
    text = KEYWORDS.texts[1]
    spans = word_spans(text, build_matrix(KEYWORDS, settings), settings)
    assert [text[start:end] for start, end, _ in spans] == [
        "civil societies",
        "covid 19",
        "society",
    ]


def test_a_list_of_keywords_that_is_read_as_prose_gets_a_note():
    lists = corpus_of(["civil society; welfare; EU"] * 4)
    assert "--keyword-list" in build_matrix(lists, DEFAULT).notes[-1]
    assert not build_matrix(CORPUS, DEFAULT).notes
