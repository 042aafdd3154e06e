"""Finds people's names in texts: those in the study's own name columns, and others by their look.

It would rather mask a rare place or brand than miss a person. The lists of names and of English
words are Faker's. docs/report.md says how many names it finds.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from typing import Any

from coclust.cache import cached
from coclust.corpus.model import Corpus

Span = tuple[int, int]

WORD = re.compile(r"[^\W\d_]+(?:(?:-|['’](?![sS]\b|ll\b|d\b))[^\W\d_]+)*")

_ENGLISH = ("en_US", "en_GB", "en_IE")
_LOCALES = (
    *(*_ENGLISH, "en", "en_IN", "en_PK", "en_NG", "de_DE", "es_ES", "fr_FR", "it_IT", "nl_NL"),
    *("pl_PL", "pt_BR", "ru_RU", "sv_SE", "tr_TR"),
)
_NAME_COLUMN = re.compile(
    r"(?:(?:what is |what's )?(?:your|first|last|full|given|family|middle|user|screen|display|"
    r"recipient|customer|client|patient|staff|employee|agent|manager|contact|respondent|"
    r"participant|author|reviewer|student|teacher|doctor)(?:'s)?[ _.]?)*(?:sur|fore|nick)?name\??"
    r"|author|reviewer|speaker|sender|respondent|participant|interviewee|agent|employee|customer"
    r"|(?:vor|nach)name|nom|prénom|nombre|apellidos?|nome|naam|姓名|名前|氏名|이름",
    re.IGNORECASE,
)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_TITLES = _words(
    """mr mrs ms miss mx dr prof professor sir dame lord lady rev herr frau mme mlle madame
    monsieur sr sra señor señora"""
)
_CUES = _words(
    """named nurse doctor sister paramedic driver agent officer captain pilot attendant manager
    supervisor receptionist waiter waitress chef host hostess rep colleague teacher senator
    president wife husband son daughter regards sincerely"""
)
# Names that are ordinary words, months or places too. They count only after a title or a cue.
_ALSO_WORDS = _words(
    """april may june august summer autumn winter dawn will bill mark grant pat rob sue jack frank
    drew chase chip miles gene guy ray dean earl art bob don max penny carol joy hope faith grace
    charity destiny rose lily daisy holly ivy heather iris olive ruby amber crystal pearl jade
    sandy misty cliff glen dale wade lance hunter mason taylor cook baker christian angel lee long
    king young white black brown green gray price rich page park hall hill wood day love best sky
    skye storm river reed ford victoria virginia georgia carolina dakota austin dallas denver
    houston boston orlando charlotte phoenix cleveland logan paris london sydney florence chelsea
    jordan india china america israel chad kent york lincoln jackson madison santa san st saint al
    ed eve honey hazel robin nick sunny bonnie cherry candy ginger melody harmony precious royal
    major prince duke"""
)
_NOBODY = _words(
    """monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri
    sat sun january february march july september october november december jan feb sept oct nov
    dec christmas easter english french spanish german italian chinese indian american british god
    i'm i've i’m i’ve"""
)
_PARTICLES = _words("van von de der den da di del al bin le la")
_SAMPLE_CHARACTERS, _LONGEST_NAME = 2_000_000, 60
_FEWEST_TEXTS, _RARE = 3, 0.005  # a word in more texts than both is a subject of the study
_MOST_CAPITALS = 0.25  # of the words inside sentences. German has more, so there they say little


@dataclass(frozen=True)
class NameFinder:
    ordinary: frozenset[str] = frozenset()  # words that are mostly written in lower case
    frequent: frozenset[str] = frozenset()  # words that many of the study's texts use
    listed: frozenset[str] = frozenset()  # the parts of the values in its name columns
    unspaced: frozenset[str] = frozenset()  # those of them in scripts without capitals
    found: frozenset[str] = frozenset()  # what its texts mostly use as a name
    trusts_capitals: bool = False  # then a rare word with a capital inside a sentence is a name

    def spans(self, text: str) -> list[Span]:
        """Each name, from its first word to its last."""
        words, spans = list(WORD.finditer(text)), list[Span]()
        for place, word in enumerate(words):
            before = words[place - 1] if place else None
            gap = text[before.end() : word.start()] if before else "."
            if before and spans and self._goes_on(text[spans[-1][1] : word.start()], word[0]):
                spans[-1] = spans[-1][0], word.end()
            elif before and gap == " " and self._is_full_name(before[0], word[0]):
                spans.append((before.start(), word.end()))
            elif self._starts(word[0], before[0].casefold() if before else "", gap):
                spans.append(word.span())
        for name in self.unspaced:
            if name in text:
                spans += [each.span() for each in re.finditer(re.escape(name), text)]
        return spans

    def is_name(self, word: str) -> bool:
        """For a word on its own, as in a list of words."""
        word = word.casefold()
        return word in self.found or (word in self.listed and not self._is_everyday(word))

    def _is_everyday(self, key: str) -> bool:
        """A surname that people write in lower case is not, however many use it."""
        is_word = key in _english_words() or key in _ALSO_WORDS
        return is_word or (key in self.ordinary and key in self.frequent and not _is_known(key))

    def _is_unusual(self, word: str) -> bool:
        return word[0].isupper() and not word.isupper() and word.casefold() not in self.ordinary

    def _starts(self, word: str, before: str, gap: str) -> bool:
        key, capital, is_unusual = word.casefold(), word[0].isupper(), self._is_unusual(word)
        if key in _TITLES or key in _CUES or len(key) < 2:
            return False
        is_inside = not gap.strip(" ,(&/")
        if key in self.listed and ((capital and is_inside) or not self._is_everyday(key)):
            return True
        if before in _TITLES and gap in (" ", ". ", "."):
            return is_unusual or (_is_known(key) and (capital or not self._is_everyday(key)))
        if key in _ALSO_WORDS or key in _NOBODY:
            return key in _ALSO_WORDS and before in _CUES and capital and gap == " "
        if self.is_name(key):
            return True
        if key in _names("first_names", _ENGLISH):
            return not self._is_everyday(key) and (word.istitle() or len(key) > 3)
        is_cued = before in _CUES and gap in (" ", ", ")
        is_rare = self.trusts_capitals and is_inside and key not in self.frequent
        is_given = len(key) > 2 and key in _names("first_names")
        if is_inside and word.istitle() and is_given:
            return key not in _english_words()
        return is_unusual and (is_cued or is_rare or is_given)

    def _goes_on(self, gap: str, word: str) -> bool:
        """A surname or an initial follows a name."""
        key = word.casefold()
        if not gap.startswith(" ") or not set(gap.split()) <= _PARTICLES or not word[0].isupper():
            return False
        if len(word) == 1:
            return word not in "IA"
        is_surname = key in _names("last_names") or key in self.listed
        return key not in _NOBODY and (
            is_surname or not (key in _english_words() or word.isupper())
        )

    def _is_full_name(self, first: str, last: str) -> bool:
        """Such as "Mark Evans", whose first word alone could be anything."""
        if not (first.istitle() and last.istitle()) or last.casefold() in _NOBODY:
            return False
        key, is_surname = first.casefold(), last.casefold() in _names("last_names")
        if key in _names("first_names", _ENGLISH):
            return is_surname or self._is_unusual(last)
        if key in _TITLES or key in _CUES or key in _NOBODY:
            return False
        return (
            is_surname
            and self._is_unusual(last)
            and (self._is_unusual(first) or key in _ALSO_WORDS)
        )


@cached()
def name_finder(corpus: Corpus) -> NameFinder:
    texts = corpus.texts or ()
    sample = texts[:: 1 + sum(map(len, texts)) // _SAMPLE_CHARACTERS]
    columns = [name for name in corpus.table if _NAME_COLUMN.fullmatch(name.strip())]
    columns = [name for name in columns if name not in corpus.layout.text_columns]
    return finder_for(sample, {cell for name in columns for cell in corpus.table[name].unique()})


def finder_for(texts: Iterable[str], names: Iterable[str] = ()) -> NameFinder:
    """It learns from `texts` which words are ordinary. `names` are known to be people's."""
    texts = list(texts)
    written = Counter(word for text in texts for word in set(WORD.findall(text)))
    uses: Counter[str] = Counter()
    for word, count in written.items():
        uses[word.casefold()] += count
    lower = {word for word in written if word.islower() and 3 * written[word] >= uses[word]}
    values = [set(WORD.findall(name.casefold())) for name in names if len(name) <= _LONGEST_NAME]
    parts = set().union(*values) - _TITLES
    # What stands beside a given name is a surname, however the texts write it.
    lower -= set().union(*(each for each in values if each & _names("first_names")))
    unspaced = {part for part in parts if len(part) > 1 and part == part.upper()}
    finder = NameFinder(
        frozenset(lower | _english_words()),
        frozenset(key for key, n in uses.items() if n > max(_FEWEST_TEXTS, _RARE * len(texts))),
        frozenset({part for part in parts if len(part) > 2} | unspaced),
        frozenset(unspaced),
    )
    named = Counter(word for text in texts for word in _names_in(text, finder))
    found = {key for key, count in named.items() if 4 * count >= uses[key] and len(key) > 2}
    inside = [word for text in texts for word in re.findall(r"(?<=[^\W\d_] )[^\W\d_]{2}", text)]
    return replace(
        finder,
        found=frozenset(key for key in found - _PARTICLES if not finder._is_everyday(key)),
        trusts_capitals=sum(map(str.istitle, inside)) < _MOST_CAPITALS * len(inside),
    )


def _names_in(text: str, finder: NameFinder) -> set[str]:
    names = (text[start:end].casefold() for start, end in finder.spans(text))
    return {word for name in names for word in WORD.findall(name)}


def _is_known(key: str) -> bool:
    return key in _names("first_names", _ENGLISH) or key in _names("last_names", _ENGLISH)


@cache
def _names(kind: str, locales: tuple[str, ...] = _LOCALES) -> frozenset[str]:
    return frozenset(
        name.casefold() for each in locales for name in getattr(_faker(f"person.{each}"), kind)
    )


@cache
def _english_words() -> frozenset[str]:
    lorem = _faker("lorem.en_US")
    lists = (lorem.word_list, *lorem.parts_of_speech.values())
    return frozenset(word.casefold() for each in lists for word in each)


def _faker(provider: str) -> Any:
    return import_module(f"faker.providers.{provider}").Provider
