"""Newspaper articles, as Nexis and Factiva export them. To add a layout, give it a row here."""

from dataclasses import dataclass

import regex

_DAY = r"(?:\p{L}+\.? \d\d?,|\d\d?\.? (?:de )?\p{L}+\.?(?: de)?,?|\p{L}+,?) \d{4}"
_DATE_LINE = rf"(?:\p{{L}}+,? )??(?P<date>{_DAY})\b.{{0,40}}"
_COPYRIGHT = r"(?:.{0,60}(?:©|\([cC]\)|Copyright\b).*+\n++(?:All [Rr]ights [Rr]eserved\.?\n++)?)"
_PARAGRAPH = r".++(?:\n.++)*+"
_LANGUAGE = (
    "English|German|Deutsch|French|Français|Spanish|Español|Italian|Italiano|Dutch|Portuguese"
    "|Anglais|Englisch|Inglés"
)
# Nexis' fields above an article, and those that may come first below it.
_ABOVE = (
    "BYLINE|SECTION|LENGTH|DATELINE|HIGHLIGHT|SOURCE|AUTOR|RUBRIK|LÄNGE|AUTEUR|RUBRIQUE|LONGUEUR"
)
_BELOW = (
    "LOAD-DATE|LANGUAGE|PUBLICATION-TYPE|JOURNAL-CODE|DOCUMENT-TYPE|GRAPHIC|URL|SUBJECT|NOTES"
    "|UPDATE|SPRACHE|GRAFIK|DATE-CHARGEMENT|LANGUE"
)
_FIELDS = {"author": "byline|autor|auteur", "section": "section|rubrik|rubrique"}
_PAGE_FOOT = regex.compile(r"(?m)^Page \d+ of \d+(?: *©.*)?\n")


@dataclass(frozen=True)
class _Layout:
    divider: str  # a line between two articles
    article: str  # names the parts; `fields` holds lines such as "Byline: ..."
    cover: int = -1  # the part that only describes the search: the last, or the first


_LAYOUTS = (
    _Layout(  # Nexis Uni and Lexis+
        r"End of Document",
        rf"^(?P<title>.++)\n++(?P<paper>.++)\n++{_DATE_LINE}\n++(?P<fields>(?:.++\n++){{0,40}}?)"
        r"Body\n(?P<text>(?s:.*?))(?:^(?:Load-Date:|(?:Classification|Graphic)$)|\Z)",
    ),
    _Layout(  # the older Nexis
        r"\d+ of \d+ DOCUMENTS?|Do[ck]ument \d+ (?:von|de|of) \d+",
        rf"\A\n*+(?P<paper>.++)\n++(?:.++\n++){{0,2}}?{_DATE_LINE}(?:\n.++)*+\n++"
        rf"(?:(?!{_ABOVE})(?P<title>{_PARAGRAPH})\n++)?"
        rf"(?:(?P<fields>(?:{_ABOVE}): {_PARAGRAPH})\n++)*+"
        rf"(?P<text>(?s:.*?))(?:^(?:{_BELOW}): |^{_COPYRIGHT}\Z|\Z)",
        cover=0,
    ),
    _Layout(  # Factiva, with a tag before each field
        r"AN\s+Do[ck]umento? (?P<id>\w{20,})",
        r"^HD\s+(?P<title>.++)(?:\n++BY\s+(?:By )?(?P<author>.++))?(?s:.{0,500}?)"
        rf"^PD\s+{_DATE_LINE}(?s:.{{0,100}}?)^SN\s+(?P<paper>.++)(?s:.{{0,1000}}?)"
        r"^LP\s+(?P<text>(?s:.*?))(?:^TD\s(?P<text>(?s:.*?)))?"
        r"(?:^(?:CO|IN|NS|RE)\s+\w+ ?: |^(?:IPD|PUB|RF|CT|ART)(?:\s\s|[\t\n])|\Z)",
    ),
    _Layout(  # Factiva, where a section's name or an author may stand beside the headline
        r"Do[ck]umento? (?P<id>\w{6,}(?:19|20)\d{6}\w{9})",
        r"^(?:(?:(?:By|Von|Par|Por) (?P<author>.++)|(?P<title>.++))\n++){1,4}?"
        rf"[\d,. ]+ (?:words|Wörter|mots|palabras|parole)\n++{_DATE_LINE}\n++(?:\d\d?:\d\d.*\n++)?"
        rf"(?P<paper>.++)\n++(?:.{{1,80}}\n++){{0,6}}?"
        rf"(?:(?:{_LANGUAGE})\n++{_COPYRIGHT}?|{_COPYRIGHT})(?P<text>(?s:.*))",
    ),
)


def articles_of(text: str) -> list[dict[str, str]]:
    """A record for each article, or none if the text is in no layout that is known."""
    for layout in _LAYOUTS:
        divider = regex.compile(rf"(?m)^[^\S\n]*+(?:{layout.divider})[^\S\n]*$")
        if not (marks := list(divider.finditer(text))):
            continue
        starts, ends = [0, *(m.end() for m in marks)], [*(m.start() for m in marks), len(text)]
        parts = [_plain_lines(text[start:end]) for start, end in zip(starts, ends, strict=True)]
        found = [regex.search(layout.article, part, regex.MULTILINE) for part in parts]
        if 2 * sum(map(bool, found)) < len(marks):
            continue
        records = [
            (mark.groupdict() if mark else {})
            | (_record(match) if match else {"text": part.strip()})
            for part, match, mark in zip(parts, found, [*marks, None], strict=True)
        ]
        if not found[layout.cover]:
            del records[layout.cover]
        return records
    return []


def _plain_lines(text: str) -> str:
    lines = (line.strip() for line in text.replace("\xa0", " ").split("\n"))
    return _PAGE_FOOT.sub("", "\n".join(lines) + "\n")


def _record(match: regex.Match[str]) -> dict[str, str]:
    parts = match.capturesdict()
    fields = "\n".join(parts.pop("fields", ()))
    text = "".join(parts.pop("text")).strip()
    record = {
        name: " ".join(max(found, key=len, default="").split()) for name, found in parts.items()
    }
    for name, spellings in _FIELDS.items():
        if field := regex.search(rf"(?im)^(?:{spellings}): *(.+)", fields):
            record[name] = field[1]
    return {name: value for name, value in record.items() if value} | {"text": text}
