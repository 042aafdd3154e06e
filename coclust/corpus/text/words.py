"""Decides which words count, and which of them are one word."""

from collections.abc import Iterator
from functools import lru_cache

import regex

from coclust.corpus.text.languages import stop_list
from coclust.corpus.text.scanning import fold, fold_in, words_in, words_in_chunk
from coclust.corpus.text.segmenters import GRAMMAR, UNSPACED
from coclust.corpus.text.spelling import without_case_marks
from coclust.corpus.text.stemming import term_finder
from coclust.corpus.text_settings import LONGEST_PHRASE, TextSettings, members

__all__ = ["WordRules", "fold", "word_rules", "written_together"]

_CLITIC = regex.compile(
    r"^(?:[cdjlmnst]|(?:jus|lors|puis|quel)?qu|un|(?:d[ae]|ne|su|a|que)ll|quest)'"
    r"|'(?:s|ll|d|re|ve|m)$"
)
_WHOLE_IN_ONE_CHARACTER = regex.compile(r"[\p{Han}\p{Hangul}]")
_UNSPACED = regex.compile(f"[{UNSPACED}]")
_LONGEST_WORD = 40


def written_together(first: str, second: str) -> str:
    """A phrase as its script writes it."""
    unspaced = _UNSPACED.match(first[-1]) and _UNSPACED.match(second)
    return first + ("" if unspaced else " ") + second


class WordRules:
    """One language and one choice of settings.

    A form is a folded word. A term is what its variants and inflections share, and a phrase's term
    is its words' with spaces between. `main` is the corpus's language, if this is a second one.
    """

    def __init__(self, language: str, settings: TextSettings, main: str = "") -> None:
        self._language, self._settings = language, settings
        self._natural_term = term_finder(language, settings.stem, settings.variants)
        extra = {" ".join(fold(entry).split()) for entry in settings.stop_words} - {""}
        kept = {word for entry in settings.keep_words for word in fold(entry).split()} - extra
        listed = {fold(word) for word in stop_list(language)} - kept
        self._kept, self._stopped = set(map(self._spelled, kept)), set(map(self._spelled, listed))
        self._stopped -= self._kept
        self.stop_words = tuple(sorted(listed | extra))

        self._apart: dict[str, str] = {}
        self._joined: dict[str, str] = {}
        self.parted_phrases: set[str] = set()
        self.own_phrases: dict[str, str] = {}  # the user's, each with the term that it counts as
        self._part_words()
        self._join_words(word_rules(main, settings) if main not in ("", language) else self)
        self.dropped_terms = {term for entry in extra for term in self._stopped_by(entry)}

    def forms(self, chunk: str) -> Iterator[tuple[int, int, str]]:
        """(start, end, form) for each word that counts in `chunk`, which holds no space."""
        for start, end, found in words_in_chunk(chunk, self._language):
            if form := self.counted(found):
                yield start, end, form

    def bare(self, form: str) -> str:
        """A form without the "l'" or "'s" that leans on it."""
        if "'" in form and form not in self._kept and form not in self._stopped:
            form = _CLITIC.sub("", form)
            if self._language == "tr":  # where endings follow a name's apostrophe
                form = form.partition("'")[0]
        return form.removeprefix(GRAMMAR)

    def counted(self, form: str) -> str:
        """The form as it is counted and shown, or "" if it is not. The user's stop words are
        counted: they go last, so that they change nothing else."""
        bare = self.bare(form)
        if (spelled := self._spelled(bare)) in self._kept:
            return bare
        if spelled in self._stopped or form[0] == GRAMMAR or len(bare) > _LONGEST_WORD:
            return ""
        if form[0] == "@":
            return bare if self._settings.keep_handles else ""
        if bare[:2].isdigit():  # one leading digit makes a name ("5G"); more make an amount
            return ""
        return bare if len(bare) > 1 or _WHOLE_IN_ONE_CHARACTER.match(bare) else ""

    def term(self, form: str) -> str:
        term = self._apart.get(form) or self._natural_term(form)
        return self._joined.get(term, term)

    def read(self, form: str) -> tuple[str, str]:
        """A token as it is shown, or "" if it does not count, and its piece of a phrase's term."""
        if self._settings.keyword_list:
            term = self.term_of(form)
            return form if term else "", term
        return self._read_word(form)

    def term_of(self, typed: str) -> str:
        """The term of a word or phrase as the user typed it, or "" unless both its ends count.

        A keyword counts whatever its words are.
        """
        words = [self._read_word(form) for _, _, form in words_in(typed, self._language)]
        if not self._settings.keyword_list:
            chunks = typed.split()
            if not all(map(self._counted_forms, chunks[:1] + chunks[-1:])):
                return ""
            counting = [at for at, (shown, _) in enumerate(words) if shown]
            words = words[counting[0] : counting[-1] + 1] if counting else []
        term = " ".join(piece for _, piece in words)
        return self.own_phrases.get(term, term)

    def _read_word(self, form: str) -> tuple[str, str]:
        shown = self.counted(form)
        return shown, self.term(shown) if shown else self._spelled(form.removeprefix(GRAMMAR))

    def _spelled(self, form: str) -> str:
        return without_case_marks(form, self._language)

    def _counted_forms(self, typed: str) -> list[str]:
        found = (self.counted(form) for _, _, form in words_in(typed, self._language))
        return [form for form in found if form]

    def _part_words(self) -> None:
        for entry in self._settings.separate_words:
            for forms in map(self._counted_forms, members(entry)):
                if len(forms) == 1:
                    self._apart[forms[0]] = f"[{fold(members(entry)[0]).replace(' ', '_')}]"

    def _join_words(self, main: "WordRules") -> None:
        groups: list[dict[str, str]] = []  # each member's term, and the member as typed
        for entry in self._settings.join_words:
            group = {self.term_of(typed): typed for typed in reversed(members(entry))}
            group = {term: group[term] for term in reversed(group) if term}
            for earlier in [each for each in groups if each.keys() & group.keys()]:
                groups.remove(earlier)
                group = earlier | group
            groups.append(group)
        heads = [(main.term_of(next(iter(each.values()))), each) for each in groups if each]
        for head, group in heads:
            self._joined |= {term: head or next(iter(group)) for term in group if " " not in term}
        # A phrase is met with its words already joined to others.
        for head, group in heads:
            for term in (term for term in group if " " in term):
                words = " ".join(self._joined.get(each, each) for each in term.split())
                self.own_phrases[words] = head or next(iter(group))
        typed = (each for entry in self._settings.separate_words for each in members(entry))
        self.parted_phrases = {term for term in map(self.term_of, typed) if " " in term}

    def _stopped_by(self, entry: str) -> list[str]:
        """A stop word of the user's takes every form of its term with it."""
        forms, term = self._counted_forms(entry), self.term_of(entry)
        whole = [] if " " in entry else [self.term(fold_in(entry, self._language))]
        if term in self.own_phrases.values() or self._settings.keyword_list:
            return [term]
        if " " in entry and not self._settings.phrases:
            return []
        if 0 < term.count(" ") < LONGEST_PHRASE and (" " in entry or _UNSPACED.match(entry)):
            return [*whole, term]
        # One Chinese word may be cut in three when it stands alone.
        return whole if _UNSPACED.match(entry) and forms[1:] else [*whole, *map(self.term, forms)]


word_rules = lru_cache(maxsize=64)(WordRules)
