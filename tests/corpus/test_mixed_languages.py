import numpy as np
import pytest

from coclust.corpus.account import language_summary
from coclust.corpus.matrix import build_matrix, count_new, language_names
from coclust.corpus.samples import load_sample
from coclust.corpus.text import languages
from coclust.corpus.text.spans import word_spans
from coclust.corpus.text_settings import TextSettings
from tests.corpus.helpers import corpus_of

ANSWERS = {
    "English": [
        "The car was late and the driver was rude",
        "My son liked the pool",
        "There is no table in the room",
        "We had to wait for a table",
        "Friendly staff",
    ],
    "French": [
        "La chambre est trop petite car il y a une table",
        "Le personnel est aimable avec les enfants",
        "Il manque des serviettes pour la piscine",
        "Nous avons attendu une table",
        "Chambre bruyante",
    ],
    "German": [
        "Das Zimmer war zu klein und die Dusche kalt",
        "Wir haben lange auf einen Tisch gewartet",
        "Die Betten sind sehr bequem",
        "Freundliches Personal",
    ],
    "Russian": ["Номер очень маленький", "Вкусный завтрак", "В номере было холодно"],
    "Chinese": ["房间太小了", "早餐很好吃", "服务员非常热情"],
}
EVERY_WORD = TextSettings(min_df=1)
BOTH = corpus_of([*ANSWERS["English"] * 2, *ANSWERS["French"], "NA"])


@pytest.mark.parametrize(
    "names", [("English", "French"), ("German", "Russian"), ("French", "Chinese"), tuple(ANSWERS)]
)
def test_each_row_has_its_own_language(names):
    matrix = build_matrix(corpus_of([a for name in names for a in ANSWERS[name]]), EVERY_WORD)
    assert language_names(matrix) == [name for name in names for _ in ANSWERS[name]]
    assert set(matrix.words).isdisjoint(["the", "les", "pour", "und", "очень", "非常"])
    assert len(set(matrix.words)) == len(matrix.words)


def test_a_word_is_a_stop_word_only_in_its_own_language():
    matrix = build_matrix(BOTH, EVERY_WORD)
    assert matrix.rows[matrix.counts[:, [matrix.words.index("car")]].nonzero()[0]].tolist() == [
        0,
        5,
    ]
    assert (language_summary(matrix), language_names(matrix)[-1]) == (
        "English (10), French (5)",
        "",
    )
    assert (count_new(BOTH, matrix, EVERY_WORD)[0][matrix.rows] != matrix.counts).nnz == 0
    for row, counts in zip(matrix.rows, matrix.counts.toarray(), strict=True):
        columns = [column for _, _, column in word_spans(BOTH.texts[row], matrix, EVERY_WORD, row)]
        assert np.bincount(columns, minlength=len(counts)).tolist() == counts.tolist()


def test_words_of_two_languages_can_be_joined():
    matrix = build_matrix(BOTH, TextSettings(min_df=1, join_words=("chambre=room",)))
    assert matrix.counts[:, [matrix.words.index("chambre")]].sum() == 4


def test_a_chosen_language_serves_every_row():
    matrix = build_matrix(BOTH, TextSettings(min_df=1, language="en"))
    assert (language_summary(matrix), language_names(matrix)) == ("English", [])
    assert "les" in matrix.words


def test_a_few_foreign_rows_are_found_but_not_imagined():
    english = load_sample("teaching").texts
    assert build_matrix(corpus_of(english), EVERY_WORD).languages == ()
    matrix = build_matrix(corpus_of([*english, *ANSWERS["French"][:4]]), EVERY_WORD)
    assert language_summary(matrix) == "English (240), French (4)"


def test_plain_english_is_known_without_the_identifier_and_nothing_else_passes_for_it(monkeypatch):
    english = "The room was on the top floor, and we could see the whole of the bay. " * 20
    dutch = "De kamer was op de bovenste verdieping en we konden de hele baai zien. " * 20
    chinese = "房间在顶楼，我们可以看到整个海湾。" * 200
    assert languages.identify_language(dutch) == "nl"
    assert languages.identify_language(f"{chinese} {english}") == "zh"
    monkeypatch.delattr(languages, "_identifier")
    assert languages.identify_language(english) == "en"
