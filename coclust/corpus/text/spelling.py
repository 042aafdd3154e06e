"""One spelling for a word's variants: British and American, irregular, in capitals."""

import re
import unicodedata
from functools import cache
from importlib.resources import files

# Beginnings that are written with or without a hyphen, as in "e-mail".
HYPHENATED = (
    r"e-(?=mail|book|commerce|learning)|wi-(?=fi)|(?:on|off)-(?=line)|co-(?=op|ordinat|work|exist)"
)
_HYPHEN = re.compile(f"^(?:{HYPHENATED})")

# These end in -ise on both sides of the Atlantic.
_ALWAYS_ISE = (
    "advert|adv|appr|chast|circumc|compr|comprom|conc|dem|desp|dev|enterpr|exc|exerc|expert"
    "|franch|improv|inc|merchand|parad|prec|prem|prom|repr|rev|sunr|superv|surm|surpr|telev"
    "|treat|upr"
)
_BRITISH = [
    (
        r"(arb|ard|arm|behavi|cand|clam|col|demean|endeav|fav|ferv|flav|harb|hon|hum|lab|neighb"
        r"|^od|parl|ranc|rig|rum|savi|sav|splend|tum|val|vap|vig)our",
        r"\1or",
    ),
    (
        rf"^(?!(?:un|re|dis|en|disen|im|ill)?(?:{_ALWAYS_ISE})is)(.{{2,}}[^aeiouw])"
        r"is(e[dsr]?|ers|ing(?:ly)?|ation(?:s|al|ally)?|abl[ey])$",
        r"\1iz\2",
    ),
    (r"(.{3}l)ys(e[dsr]?|ers|ing)$", r"\1yz\2"),
    (r"(cent|theat|met|^lit|illilit|fib|calib|somb|spect|meag|lust)re(s?)$", r"\1er\2"),
    (r"centr(ed|ing)$", r"center\1"),
    (r"(def|off|lic|pret)ence", r"\1ense"),
    (r"(catal|dial|anal)ogu(?:e(s?)|(ed|ing))$", r"\1og\2\3"),
    (
        r"(p|h|an|gyn|pal|medi|f|leuk|isch|c)ae(?=di|dop|m[aoi]|sth|co|o[ln]|val|ces|cal|sarean)",
        r"\1e",
    ),
    (r"aemi(a|c)$", r"emi\1"),
    (r"(^|f|rrh)oe(?=strog|soph|dema|tus|tal|a$)", r"\1e"),
]
_RESPELLINGS = [(re.compile(british), american) for british, american in _BRITISH]
_MAY_BE_BRITISH = re.compile(r"our|[iy]s[eia]|res?$|centr|ence|ogu|[ao]e")


@cache
def _listed(name: str) -> dict[str, str]:
    """From a file whose groups of words, parted by commas, each open with the usual one."""
    groups = (files(__package__) / name).read_text("utf-8").replace("\n", ",").split(",")
    return {word: words[0] for words in map(str.split, groups) for word in words[1:]}


def usual_spelling(form: str, language: str) -> str:
    """The spelling under which a form's variants meet. It is never shown."""
    if "-" in form:
        form = _HYPHEN.sub(lambda start: start[0][:-1], form)
    if language != "en":
        return form
    if _MAY_BE_BRITISH.search(form):
        for british, american in _RESPELLINGS:
            form = british.sub(american, form)
    return _listed("english_spellings.txt").get(form, form)


def regular_form(form: str, language: str) -> str:
    """What no stemmer can work out: "child" for "children", and "pay" for "paid"."""
    return _listed("english_irregulars.txt").get(form, form) if language == "en" else form


def without_case_marks(word: str, language: str) -> str:
    """`word` without what its capitals do not show: Greek accents, the dot of the Turkish i."""
    if language == "tr":
        return word.replace("ı", "i")
    if word and "\u0370" <= word[0] <= "\u03ff":
        bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))
        return bare.replace("ς", "σ")
    return word
