"""Tells which languages a corpus is in, and which of them each text is in.

A statistical identifier is often wrong about a few words, and stop words alone cannot tell close
relatives apart. So a second language is believed only where the two agree.
"""

import math
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache

import regex

from coclust.corpus.text.languages import (
    LANGUAGES,
    OTHER,
    identify_language,
    language_chances,
    stop_list,
)
from coclust.corpus.text.markup import prose
from coclust.corpus.text.scanning import fold
from coclust.corpus.text.spelling import without_case_marks

_SAMPLE_TEXTS = 1500
_SAMPLE_CHARACTERS = 20_000  # of running text, to tell the main language by
_OPENING = 300  # characters, which are enough to tell one text's language
_CLEAR_LEAD = 2  # stop words: one may be a name or a word that both languages have
_LEAST_TEXTS, _LEAST_SHARE = 3, 0.005  # fewer foreign texts cannot make a theme of their own
_WORD = regex.compile(r"[\p{L}\p{M}]+")
_SCRIPTS = {"HIRAGANA": "CJK", "KATAKANA": "CJK", "KATAKANA-HIRAGANA": "CJK", "FULLWIDTH": "LATIN"}


def languages_in(texts: Sequence[str]) -> tuple[str, ...]:
    """The keys of LANGUAGES that a fair number of the texts are in, the main one first."""
    written = [text for text in texts if text]
    chosen = written[:: max(1, len(written) // _SAMPLE_TEXTS)]
    length = max(_OPENING, _SAMPLE_CHARACTERS // max(1, len(chosen)))
    sample = [prose(text[: 3 * length])[:length] for text in chosen]
    step = max(1, sum(map(len, sample)) // _SAMPLE_CHARACTERS)
    main = identify_language(" ".join(sample[::step]))
    foreign = _foreign_texts([text[:_OPENING] for text in sample], main)
    least = max(_LEAST_TEXTS, _LEAST_SHARE * len(sample))
    others = [code for code, number in foreign.most_common() if number >= least]
    if main == OTHER and 2 * sum(foreign[code] for code in others) > len(sample):
        return tuple(others)  # the blend of two languages passed for a third
    return (main, *others)


def language_among(text: str, languages: Sequence[str]) -> str:
    """The likeliest of `languages`, which is the first when nothing tells."""
    if len(languages) == 1:
        return languages[0]
    opening = prose(text[: 3 * _OPENING])[:_OPENING]
    votes = _votes(opening)
    best, second, *_ = sorted(languages, key=lambda code: -votes[code])
    if votes[best] - votes[second] >= _CLEAR_LEAD or not _WORD.search(opening):
        return best
    chances = language_chances(opening)
    return max(languages, key=lambda code: math.log(chances[code] + 1e-12) + votes[code])


def _foreign_texts(texts: list[str], main: str) -> Counter[str]:
    """How many of the texts are plainly in each language other than `main`."""
    by_script: dict[str, list[str]] = {}
    for text in texts:
        by_script.setdefault(_script(text), []).append(text)
    main_script = _script("".join(stop_list(main)))
    found: Counter[str] = Counter()
    for script, group in by_script.items():
        # Latin letters prove nothing, since names and brands keep them in any language.
        if script in ("", "LATIN", main_script):
            found.update(_outvoting(text, main) for text in group)
        else:
            found[identify_language(" ".join(group)[:_SAMPLE_CHARACTERS])] += len(group)
    return Counter({code: found[code] for code in found if code not in (main, OTHER)})


def _outvoting(text: str, main: str) -> str:
    """The language that both the identifier and the stop words point to, or else `main`."""
    votes = _votes(text)
    needed = votes[main] + _CLEAR_LEAD if votes[main] else 1
    if max(votes.values(), default=0) < needed:
        return main
    code = next(iter(language_chances(text)))
    return code if votes[code] >= needed else main


def _script(text: str) -> str:
    """The script of most of the letters, as Unicode's names call it."""
    if text.isascii():
        return "LATIN"
    scripts: Counter[str] = Counter()
    for letter, number in Counter(filter(str.isalpha, text)).items():
        name = unicodedata.name(letter, "").partition(" ")[0]
        scripts[_SCRIPTS.get(name, name)] += number
    return max(scripts, key=scripts.__getitem__, default="")


def _votes(text: str) -> Counter[str]:
    """How many of the text's different words are on each language's stop list."""
    lists = _lists_holding()
    words = {without_case_marks(word, "") for word in _WORD.findall(fold(text))}
    return Counter(code for word in words for code in lists.get(word, ()))


@cache
def _lists_holding() -> dict[str, set[str]]:
    lists: dict[str, set[str]] = {}
    for code in LANGUAGES:
        for word in stop_list(code):
            # A single Latin letter is as often an initial or a symbol.
            if len(word) > 1 or not word.isascii():
                lists.setdefault(without_case_marks(fold(word), ""), set()).add(code)
    return lists
