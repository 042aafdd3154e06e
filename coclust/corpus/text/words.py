"""Finds the words in a stretch of text, and decides which of them count."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache

import regex

from coclust.corpus.text.languages import stop_list
from coclust.corpus.text.markup import without_addresses
from coclust.corpus.text.stemming import stemmer
from coclust.corpus.text_settings import TextSettings

_APOSTROPHES = "'’‘ʼ`´"
_INVISIBLE = "\xad\u200c\u200d\u2060\ufeff"
_LETTER = r"[\p{L}--[\p{Han}\p{Hiragana}\p{Katakana}ーｰ]]"
_REST = rf"[{_LETTER}\p{{M}}\d{_INVISIBLE}]*+"
_WORD = regex.compile(
    r"(?P<han>\p{Han}+)"
    r"|\p{Katakana}[\p{Katakana}\p{M}ーｰﾞﾟ]*"
    # One leading digit makes a name ("5G"); more make an amount ("600m").
    rf"|\d?{_LETTER}{_REST}(?:[{_APOSTROPHES}]{_LETTER}{_REST})*"
    rf"|(?P<number>\d{_REST})",
    regex.V1,
)
_CLITIC = regex.compile(
    r"^(?:[cdjlmnst]|(?:jus|lors|puis|quel)?qu|un|(?:d[ae]|ne|su|a|que)ll|quest)'"
    r"|'(?:s|ll|d|re|ve|m)$"
)
_HAN = regex.compile(r"\p{Han}")
_KANJI_WORD = regex.compile(r"...$|..?")
_FOLDED = str.maketrans(
    dict.fromkeys(_APOSTROPHES, "'")
    | dict.fromkeys(_INVISIBLE, "")
    # Arabic vowel marks and the stretching stroke are optional in writing.
    | dict.fromkeys("\u0640\u064b\u064c\u064d\u064e\u064f\u0650\u0651\u0652", "")
    | {"İ": "i", "ё": "е", "Ё": "е"}
)
_LONGEST_WORD = 40


def fold(word: str) -> str:
    """One spelling for all the ways to type a word: case, accents composed, apostrophes."""
    if word.isascii():
        return word.lower().replace("`", "'")
    composed = unicodedata.normalize("NFC", word).translate(_FOLDED)
    return unicodedata.normalize("NFKC", composed).lower()


class WordRules:
    """One language and one choice of settings. A form is a folded word; a term is its stem."""

    def __init__(self, language: str, settings: TextSettings) -> None:
        self._language = language
        self.term = stemmer(language) if settings.stem else str
        extra = {" ".join(fold(entry).split()) for entry in settings.stop_words} - {""}
        self._kept = {fold(entry).strip() for entry in settings.keep_words} - extra
        self._stopped = {fold(word) for word in stop_list(language)} - self._kept
        self.stop_words = tuple(sorted(self._stopped | extra))
        # The user's stop words take every form of their stem with them.
        self.dropped_terms = {" ".join(map(self.term, entry.split())) for entry in extra}
        for entry in extra:
            if " " not in entry and not _HAN.search(entry):
                self.dropped_terms.update(self.term(form) for _, _, form in self.forms(entry))

    def forms(self, chunk: str) -> Iterator[tuple[int, int, str]]:
        """(start, end, form) for each word that counts in `chunk`, which holds no space."""
        for start, end in self._places(chunk):
            if form := self._counted(fold(chunk[start:end])):
                yield start, end, form

    def _places(self, chunk: str) -> Iterator[tuple[int, int]]:
        if chunk.isascii() and (word := chunk.rstrip(".,;:?!")).isalpha():
            yield 0, len(word)
            return
        for match in _WORD.finditer(without_addresses(chunk)):
            if match.lastgroup == "han":
                start = match.start()
                for word in self._han_words(match[0]):
                    yield start, start + len(word)
                    start += len(word)
            elif match.lastgroup != "number":
                yield match.span()

    def _han_words(self, run: str) -> list[str]:
        if self._language == "ja":
            # Japanese compounds are mostly pairs, with a one-character suffix if any is left.
            return _KANJI_WORD.findall(run)
        import rjieba

        return rjieba.cut(run)

    def _counted(self, form: str) -> str:
        if "'" in form and form not in self._kept and form not in self._stopped:
            form = _CLITIC.sub("", form)
        if form in self._kept:
            return form
        if form in self._stopped or len(form) > _LONGEST_WORD:
            return ""
        return form if len(form) > 1 or _HAN.match(form) else ""


word_rules = lru_cache(maxsize=16)(WordRules)
