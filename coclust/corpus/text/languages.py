"""The languages on offer: their stop words, their stemmers, and telling which one a text is in."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

AUTO = "auto"
OTHER = "other"

# Each has a file in stop_lists/, whose first line holds its negations.
_STEMMED = {
    "ar": "Arabic",
    "da": "Danish",
    "nl": "Dutch",
    "en": "English",
    "fi": "Finnish",
    "fr": "French",
    "de": "German",
    "hu": "Hungarian",
    "it": "Italian",
    "no": "Norwegian",
    "pt": "Portuguese",
    "ro": "Romanian",
    "ru": "Russian",
    "es": "Spanish",
    "sv": "Swedish",
}
_UNSTEMMED = {
    "bn": "Bengali",
    "zh": "Chinese",
    "hi": "Hindi",
    "ja": "Japanese",
    "mr": "Marathi",
    "pl": "Polish",
    "ta": "Tamil",
    "te": "Telugu",
    "tr": "Turkish",
}
LANGUAGES = dict(sorted((_STEMMED | _UNSTEMMED).items(), key=lambda pair: pair[1])) | {
    OTHER: "Another language"
}

# Close relatives that the identifier tells apart and that share our lists.
_RELATIVES = {"pcm": "en", "nn": "no", "wuu": "zh", "yue": "zh", "arz": "ar", "ary": "ar"}
_SAMPLE_TEXTS = 200
_SAMPLE_CHARACTERS = 20_000
_SURE = 0.5


def stemmer_name(language: str) -> str:
    """The name of the language's Snowball stemmer, or "" if it has none."""
    return _STEMMED.get(language, "")


def stop_list(language: str) -> tuple[str, ...]:
    """The language's function words, negations included."""
    return tuple(sorted({word for line in _lines(language) for word in line.split()}))


def negations(language: str) -> tuple[str, ...]:
    return tuple(word for line in _lines(language)[:1] for word in line.split())


def _lines(language: str) -> list[str]:
    if language == OTHER:
        return []
    return (files(__package__) / "stop_lists" / f"{language}.txt").read_text("utf-8").splitlines()


def sample_of(texts: Sequence[str]) -> list[str]:
    """The openings of texts from all over the corpus, enough to tell its language."""
    written = [text for text in texts if text]
    chosen = written[:: max(1, len(written) // _SAMPLE_TEXTS)]
    return [text[: max(300, _SAMPLE_CHARACTERS // len(chosen))] for text in chosen]


def identify_language(text: str) -> str:
    """A key of LANGUAGES. A few plain words that could be anything count as English."""
    code, probability = _identifier().classify(text)
    if probability < _SURE and text.isascii():
        return "en"
    code = _RELATIVES.get(code, code)
    return code if code in LANGUAGES else OTHER


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
