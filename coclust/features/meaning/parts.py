"""The sentences, clauses and list items of an answer, each of which may speak of another theme."""

from functools import cache

import regex

MOST_PARTS = 40  # the rest of a longer text is one part

# "And", "but" and their like. Each language has its own, since Spanish "y" is French for "there".
_JOINING_WORDS = {
    "ar": "و لكن ولكن",
    "bg": "и но обаче",
    "bn": "এবং কিন্তু তবে",
    "ca": "i però",
    "cs": "a ale avšak",
    "da": "og men",
    "de": "und aber jedoch sowie sondern obwohl",
    "el": "και αλλά όμως",
    "en": "and but however although whereas plus",
    "es": "y pero aunque sino",
    "et": "ja ning aga kuid",
    "fa": "و اما ولی",
    "fi": "ja mutta sekä",
    "fr": "et mais cependant pourtant",
    "he": "אבל אך",
    "hi": "और लेकिन परंतु मगर तथा",
    "hr": "i ali",
    "hu": "és de viszont",
    "id": "dan tetapi tapi namun",
    "it": "e ed ma però tuttavia",
    "ko": "그리고 하지만 그러나 그런데 및",
    "lt": "ir bet tačiau",
    "lv": "un bet taču",
    "mr": "आणि पण परंतु",
    "nl": "en maar hoewel",
    "no": "og men",
    "pl": "i oraz ale lecz",
    "pt": "e mas porém embora",
    "ro": "și şi dar însă",
    "ru": "и но однако хотя",
    "sk": "a ale avšak",
    "sl": "in ampak vendar",
    "sr": "i ali и али",
    "sv": "och men",
    "sw": "lakini",
    "ta": "மற்றும் ஆனால்",
    "te": "మరియు కానీ",
    "tl": "at pero ngunit",
    "tr": "ve ama fakat ancak",
    "uk": "і й але проте",
    "ur": "اور لیکن مگر",
    "vi": "và nhưng",
}
# A full stop after an initial or one of these ends no sentence.
_ABBREVIATIONS = r"[\p{Lu}\p{Ll}]|(?i:mrs?|ms|dr|prof|st|vs|approx|bzw|ca|nr|sra?|mme)"
_CLOSING = r"[\"'\p{Pe}\p{Pf}]*"
_SIGNS = rf"""
    (?P<kept>(?:(?<!(?<![\w'’])(?:{_ABBREVIATIONS}))\.|[!?…])[.!?…]*{_CLOSING})
        (?:\s|(?<=\p{{Ll}}[.!?]+)(?=\p{{Lu}}\p{{Ll}}))
  | (?P<kept>(?:(?![.!?．])\p{{Sentence_Terminal}}|．(?!\d))+{_CLOSING})
  | (?<!\d)[,，] | [,，](?!\d) | :\s | (?![.!?,:．，])\p{{Terminal_Punctuation}}
  | [\n•|—] | \s[-–&+/]+(?=\s) | // | (?<=\p{{L}}{{2}})/(?=\p{{L}}{{2}}|\s)
  | (?<=\p{{Thai}})\ (?=\p{{Thai}})
  | 但是 | 不过 | 不過 | 而且
"""
_ADDRESS = r"(?:\b(?:https?://|www\.)\S*[\w/])(*SKIP)(*FAIL)"
_LETTER = regex.compile(r"\p{L}")


def part_spans(text: str, language: str = "en") -> list[tuple[int, int]]:
    """(start, end) of each part, in order. A text with nothing to cut is one part.

    A text is cut at sentence ends, commas, slashes and dashes, and at its language's "and" and
    "but". A part keeps its full stop, and a stretch without a letter is no part.
    """
    spans: list[tuple[int, int]] = []
    start = 0
    for found in _breaks(language).finditer(text):
        if len(spans) == MOST_PARTS - 1:
            break
        end = found.end("kept") if found["kept"] else found.start()
        if _LETTER.search(text, start, end):
            spans.append((start, end))
        start = found.end()
    if _LETTER.search(text, start):
        spans.append((start, len(text)))
    return [_trimmed(text, *span) for span in spans or [(0, len(text))]]


@cache
def _breaks(language: str) -> regex.Pattern[str]:
    words = "|".join(_JOINING_WORDS.get(language, "").split()) or "(*FAIL)"
    joining = rf"(?<![^\s,;.])(?i:{words})(?=[\s,])"
    return regex.compile(f"{_ADDRESS}|{joining}|{_SIGNS}", regex.VERBOSE)


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    part = text[start:end]
    start += len(part) - len(part.lstrip())
    return start, start + len(part.strip())
