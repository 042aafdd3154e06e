"""The languages on offer, their stop words, and a guess at which one a text is in."""

from functools import cache
from importlib.resources import files
from typing import Any

from coclust.cache import cached

AUTO = "auto"
OTHER = "other"

# Each has a file in stop_lists/, whose first line holds its negations.
LANGUAGES = {
    "ar": "Arabic",
    "bn": "Bengali",
    "bg": "Bulgarian",
    "ca": "Catalan",
    "zh": "Chinese",
    "hr": "Croatian or Bosnian",
    "cs": "Czech",
    "da": "Danish",
    "nl": "Dutch",
    "en": "English",
    "et": "Estonian",
    "tl": "Filipino",
    "fi": "Finnish",
    "fr": "French",
    "de": "German",
    "el": "Greek",
    "he": "Hebrew",
    "hi": "Hindi",
    "hu": "Hungarian",
    "id": "Indonesian or Malay",
    "it": "Italian",
    "ja": "Japanese",
    "ko": "Korean",
    "lv": "Latvian",
    "lt": "Lithuanian",
    "mr": "Marathi",
    "no": "Norwegian",
    "fa": "Persian",
    "pl": "Polish",
    "pt": "Portuguese",
    "ro": "Romanian",
    "ru": "Russian",
    "sr": "Serbian",
    "sk": "Slovak",
    "sl": "Slovenian",
    "es": "Spanish",
    "sw": "Swahili",
    "sv": "Swedish",
    "ta": "Tamil",
    "te": "Telugu",
    "th": "Thai",
    "tr": "Turkish",
    "uk": "Ukrainian",
    "ur": "Urdu",
    "vi": "Vietnamese",
    OTHER: "Another language",
}

# Close relatives that the identifier tells apart and that share our lists.
_RELATIVES = {"pcm": "en", "nn": "no", "wuu": "zh", "yue": "zh", "arz": "ar", "ary": "ar"}
_RELATIVES |= {"bs": "hr", "ms": "id", "grc": "el", "hbo": "he"}
_SURE = 0.5
_ENOUGH_WORDS, _PLAINLY_ENGLISH = 200, 0.35  # the share of them that are English stop words


@cache
def stop_list(language: str) -> tuple[str, ...]:
    """The language's function words, negations included."""
    return tuple(sorted({word for line in _lines(language) for word in line.split()}))


def negations(language: str) -> tuple[str, ...]:
    return tuple(word for line in _lines(language)[:1] for word in line.split())


def _lines(language: str) -> list[str]:
    if language == OTHER:
        return []
    return (files(__package__) / "stop_lists" / f"{language}.txt").read_text("utf-8").splitlines()


def identify_language(text: str) -> str:
    """A key of LANGUAGES. A few plain words that could be anything count as English."""
    if _is_plainly_english(text):
        return "en"  # without the identifier, which takes most of a second to load
    code, chance = next(iter(language_chances(text).items()))
    return "en" if chance < _SURE and text.isascii() else code


def _is_plainly_english(text: str) -> bool:
    words, is_latin = text.lower().split(), len(text.encode(errors="replace")) < 1.05 * len(text)
    stop_words = sum(map(frozenset(stop_list("en")).__contains__, words))
    return is_latin and len(words) >= _ENOUGH_WORDS and stop_words >= _PLAINLY_ENGLISH * len(words)


def language_chances(text: str) -> dict[str, float]:
    """The probability of each key of LANGUAGES, likeliest first."""
    chances: dict[str, float] = {}
    for code, chance in _identifier().rank(text):
        code = _RELATIVES.get(code, code)
        chances.setdefault(code if code in LANGUAGES else OTHER, chance)
    return chances


@cached()  # so that two threads do not both unpack the model
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
