import pytest

from coclust.corpus.matrix import build_matrix
from coclust.corpus.model import CLUSTERED, NO_ANSWER, NO_WORDS
from coclust.corpus.text_settings import TextSettings
from tests.corpus.answers import ANSWERS
from tests.corpus.helpers import corpus_of


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("<Media omitted>", NO_ANSWER),
        ("<Medien ausgeschlossen>\n<Medien ausgeschlossen>", NO_ANSWER),
        ("\u200eimage omitted", NO_ANSWER),
        ("This message was deleted.", NO_ANSWER),
        ("<Media omitted> and so on", NO_WORDS),
        ("<Media omitted> The pool", CLUSTERED),
    ],
)
def test_a_row_that_is_only_a_placeholder_is_no_answer(text, status):
    assert build_matrix(corpus_of([text, *ANSWERS]), TextSettings()).status[0] == status
