from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from coclust.analysis.findings.emerging import new_subjects
from coclust.analysis.findings.members import members
from coclust.analysis.findings.waves import change_table, find_wave, rising_words, wave_names
from coclust.errors import InputError
from coclust.store.exports import documents_table
from tests.analysis.findings import STORY, three_waves


def test_waves_keep_the_order_in_which_they_joined():
    run = three_waves()
    assert wave_names(run, "wave") == ["Winter", "Spring", "Autumn"]
    assert find_wave(run, "wave").previous_name == "Spring"
    with pytest.raises(InputError, match="Spring, Autumn"):
        find_wave(run, "wave", "Winter")
    with pytest.raises(InputError, match="only one wave"):
        find_wave(run, "")


def test_changes_are_those_of_the_exported_table():
    run = three_waves()
    rows = documents_table(run).iloc[run.matrix.rows]
    shares = pd.crosstab(rows["cluster"].fillna(-1), rows["wave"], normalize="columns")
    changes = change_table(members(run), find_wave(run, "wave")).set_index("cluster").sort_index()
    np.testing.assert_allclose(changes[["share_before", "share"]], shares[["Spring", "Autumn"]])
    np.testing.assert_allclose(changes["change"], shares["Autumn"] - shares["Spring"])


def test_a_story_that_was_not_there_before_is_found_whole():
    run = three_waves()
    wave = find_wave(run, "wave")
    [subject] = new_subjects(run, wave).to_dict("records")
    found = {run.corpus.texts[row] for row in subject["rows"]}
    assert set(STORY) <= found
    assert subject["documents"] == len(found) <= len(STORY) + 2
    assert "volcano" in subject["words"]
    rising = rising_words(run, wave).iloc[0]
    assert set(rising["word"].split()) <= {"volcano", "ash", "cloud"}
    assert rising["documents_before"] == 0
    assert rising["documents"] == sum(rising["word"] in text for text in STORY)


def test_more_of_the_same_holds_nothing_new():
    run = three_waves()
    wave = find_wave(run, "wave", "spring")
    assert new_subjects(run, wave).empty
    assert rising_words(run, wave).empty


def test_a_new_subject_in_old_words_is_found_by_its_meaning():
    run = three_waves()
    wave, rng = find_wave(run, "wave", "Spring"), np.random.default_rng(0)
    planted = np.flatnonzero(wave.now.inside)[:25]
    meaning = rng.normal(size=(len(wave.now.inside), 64))
    meaning[planted] += 2 * rng.normal(size=64)
    meaning /= np.linalg.norm(meaning, axis=1, keepdims=True)
    features = replace(run.features, meaning=meaning)
    run = replace(run, features=features)
    [rows] = new_subjects(run, wave)["rows"]
    assert set(run.matrix.rows[planted]) <= set(rows)
    assert len(rows) < 30
