"""Which corpora are read for meaning, and by which model."""

import numpy as np

from coclust.corpus.model import Corpus, TermMatrix
from coclust.encoding import is_short, spoken_texts
from coclust.features.meaning.download import ENGLISH_MODEL, MULTILINGUAL_MODEL
from coclust.features.meaning.encoder import model_name
from coclust.features.model import FeatureSettings

FEW_DOCUMENTS = 2000  # so few long texts also gain, and take only minutes to encode
_ENGLISH_SHARE = 0.95  # more texts in other languages would make a theme of their own


def goes_by_meaning(corpus: Corpus, matrix: TermMatrix, settings: FeatureSettings) -> bool:
    if corpus.texts is None or settings.top_k == 0 or settings.similarity == "words":
        return False
    if settings.similarity == "meaning" or settings.model:
        return True
    scarce = len(matrix.rows) <= FEW_DOCUMENTS or is_short(spoken_texts(corpus, matrix))
    return scarce and matrix.additional is None


def model_for(matrix: TermMatrix, settings: FeatureSettings) -> str:
    """The model that the user named, or else the default for the corpus's languages."""
    return model_name(settings.model, ENGLISH_MODEL if _is_english(matrix) else MULTILINGUAL_MODEL)


def is_named(settings: FeatureSettings) -> bool:
    return bool(model_name(settings.model, default=""))


def _is_english(matrix: TermMatrix) -> bool:
    if not matrix.languages:
        return matrix.language == "en"
    return bool(np.mean([matrix.languages[row] == "en" for row in matrix.rows]) >= _ENGLISH_SHARE)
