"""Finds every word in a stretch of text, whether or not it will count."""

import unicodedata
from collections.abc import Iterator

import regex

from coclust.corpus.text.markup import HANDLE, without_addresses
from coclust.corpus.text.segmenters import KANA, SOUTHEAST_ASIAN, UNSPACED, segments
from coclust.corpus.text.spelling import HYPHENATED

_APOSTROPHES = "'’‘ʼ`´"
_INVISIBLE = "\xad\u200c\u200d\u2060\ufeff"
_LETTER = rf"[\p{{L}}--[{UNSPACED}\p{{Hangul}}]]"
_REST = rf"[{_LETTER}\p{{M}}\d{_INVISIBLE}]*+"
_WORD = regex.compile(
    rf"(?P<run>[\p{{Han}}{KANA}]+|\p{{Hangul}}+|[[{SOUTHEAST_ASIAN}]&&[\p{{L}}\p{{M}}]]+)"
    rf"|{HANDLE}|(?:[Cc]\+\+|[CcFf]#)(?![A-Za-z])"
    rf"|(?:(?i:{HYPHENATED})|\d*){_LETTER}{_REST}(?:[{_APOSTROPHES}]{_LETTER}{_REST})*"
    r"|\d+",
    regex.V1,
)
_OUTER_SIGNS = ".,;:?!\"'()[]<>*"
_CHUNK = regex.compile(r"[^\s\x1c-\x1f]+")  # as str.split parts a text
_FOLDED = str.maketrans(
    dict.fromkeys(_APOSTROPHES, "'")
    | dict.fromkeys(_INVISIBLE, "")
    # Arabic vowel marks and the stretching stroke are optional in writing.
    | dict.fromkeys("\u0640\u064b\u064c\u064d\u064e\u064f\u0650\u0651\u0652", "")
    | {"İ": "i", "ё": "е", "Ё": "е"}
)
# Letters that old keyboards and code pages put in place of a language's own.
_OWN_LETTERS = {
    "ro": str.maketrans("şţŞŢ", "șțȘȚ"),
    "hu": str.maketrans("õûôÕÛÔ", "őűőŐŰŐ"),
    "fa": str.maketrans("يك", "یک"),
    "tr": str.maketrans("I", "ı"),
}


def fold(word: str) -> str:
    """One spelling for all the ways to type a word: case, accents composed, apostrophes."""
    if word.isascii():
        return word.lower().replace("`", "'")
    composed = unicodedata.normalize("NFC", word).translate(_FOLDED)
    # NFKC takes the Thai and Lao vowel "am" apart, and fonts then draw it badly.
    plain = unicodedata.normalize("NFKC", composed).replace("\u0e4d\u0e32", "\u0e33")
    return plain.replace("\u0ecd\u0eb2", "\u0eb3").lower()


def fold_in(word: str, language: str) -> str:
    """`fold`, with the language's own letters and capitals."""
    if language in _OWN_LETTERS:
        word = unicodedata.normalize("NFC", word).translate(_OWN_LETTERS[language])
    return fold(word)


def words_in_chunk(chunk: str, language: str) -> Iterator[tuple[int, int, str]]:
    """(start, end, form) for each word or number of `chunk`, which holds no space."""
    if chunk.isascii() and (word := chunk.strip(_OUTER_SIGNS)).isalpha():
        start = chunk.index(word)
        yield start, start + len(word), fold_in(word, language)
        return
    for match in _WORD.finditer(without_addresses(chunk)):
        if match.lastgroup == "run":
            for start, end, form in segments(match[0], language):
                yield match.start() + start, match.start() + end, fold(form)
        elif form := fold_in(match[0], language):
            yield match.start(), match.end(), form


def words_in(text: str, language: str) -> Iterator[tuple[int, int, str]]:
    for chunk in _CHUNK.finditer(text):
        for start, end, form in words_in_chunk(chunk[0], language):
            yield chunk.start() + start, chunk.start() + end, form


def adjoins(between: str) -> bool:
    """Whether two words with this between them can make a phrase."""
    return between in ("", "-")
