"""Which corpora are read for meaning, and by which model."""

import numpy as np

from coclust.corpus.model import Corpus, TermMatrix
from coclust.encoding import document_texts, is_short
from coclust.features.meaning.encoder import DEFAULT_MODEL, model_name
from coclust.features.model import FeatureSettings

FEW_DOCUMENTS = 2000  # so few long texts also gain, and take under a minute to encode
_ENGLISH_SHARE = 0.8


def goes_by_meaning(corpus: Corpus, matrix: TermMatrix, settings: FeatureSettings) -> bool:
    if corpus.texts is None or settings.top_k == 0 or settings.similarity == "words":
        return False
    if settings.similarity == "meaning":
        return True
    known = model_name(settings.model) != DEFAULT_MODEL or _is_english(matrix)
    scarce = len(matrix.rows) <= FEW_DOCUMENTS or is_short(document_texts(corpus, matrix))
    return known and scarce and matrix.additional is None


def _is_english(matrix: TermMatrix) -> bool:
    if not matrix.languages:
        return matrix.language == "en"
    return bool(np.mean([matrix.languages[row] == "en" for row in matrix.rows]) >= _ENGLISH_SHARE)
