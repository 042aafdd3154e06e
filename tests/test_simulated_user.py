import numpy as np
import pytest

from benchmarks.coding import f1, from_examples, truth_of
from tests.study.planted import planted_table


def test_the_simulated_user_teaches_planted_subjects():
    table = planted_table().rename(columns={"subject": "label"})
    assert truth_of(table).sum().to_dict() == {"bags": 120, "food": 80, "money": 40, "seats": 60}
    assert from_examples(table, 1, similarity="words", phrases=False) == 1


def test_f1_counts_pairs():
    found, truth = (
        np.array([[1, 0], [1, 0], [0, 0]], bool),
        np.array([[1, 1], [0, 0], [0, 1]], bool),
    )
    assert f1(found, truth) == pytest.approx(0.4)
