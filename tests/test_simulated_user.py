import pytest

from benchmarks.teaching import accuracy, f1, from_answers
from tests.study.planted import planted_study, planted_table


def test_the_simulated_user_adds_the_themes_that_a_fit_lacks():
    study, classes = planted_study(2), planted_table()["subject"].to_numpy()
    assert accuracy(study, classes) <= 200 / 300
    assert from_answers(study, classes, lambda: study.questions(1)["document"][0]) == 1
    assert len(study.run.themes.placed) == 50 and len(study.themes()) == 4


def test_f1_counts_pairs():
    assert f1([(0, "a"), (1, "a")], {(0, "a"), (0, "b"), (2, "b")}) == pytest.approx(0.4)
