"""Choosing rows by the language that is read off their text."""

import pandas as pd
import pytest

from coclust import Study
from coclust.errors import InputError

ENGLISH = ["The bus is always late and it is dirty", "The park is clean and we like it"]
GERMAN = ["Der Bus ist immer zu spät und nicht sauber", "Der Park ist sauber und wir mögen ihn"]
TABLE = pd.DataFrame({"answer": (ENGLISH + GERMAN) * 6})


def kept_texts(study):
    corpus = study.corpus
    return {text for text, why in zip(corpus.texts, corpus.left_out, strict=True) if not why}


@pytest.mark.parametrize("value", ["German", "german", "de"])
def test_rows_are_kept_by_their_language_from_the_start(value):
    assert kept_texts(Study(TABLE, "answer", keep={"language": value})) == set(GERMAN)


def test_the_choice_holds_through_a_wave_a_corrected_file_and_saving(tmp_path):
    study = Study(TABLE, "answer", keep={"language": "English"}, similarity="words")
    study.fit(doc_clusters=2).replace_data(TABLE[:-1]).add(TABLE[:4], name="Later")
    study.save(tmp_path / "study.coclust")
    assert kept_texts(Study.load(tmp_path / "study.coclust")) == set(ENGLISH)


def test_a_column_of_the_files_own_comes_first():
    table = TABLE.assign(Language=["German", "English"] * 12)
    own = Study(table, "answer", keep={"language": "German"})
    assert kept_texts(own) == {ENGLISH[0], GERMAN[0]}
    assert kept_texts(own.use_columns(keep={"language (detected)": "German"})) == set(GERMAN)


def test_a_language_that_no_text_is_in_is_refused_with_those_that_there_are():
    with pytest.raises(InputError, match=r"No text is in French.*English.*German"):
        Study(TABLE, "answer", keep={"language": "French"})
