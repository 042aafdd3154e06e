"""Blanks out what is not prose. The text keeps its length, so places in it stay true."""

import html
import re

from coclust.corpus.text.boilerplate import boilerplate
from coclust.corpus.text.no_answer import without_codes

HANDLE = r"(?<![A-Za-z0-9_@])@[A-Za-zÀ-ÖØ-öø-ɏ_][A-Za-zÀ-ÖØ-öø-ɏ0-9_]*+(?:[.-][a-z0-9_]++)*+"
# Fills the room that a decoded entity leaves. Words may hold it, and lose it when folded.
SOFT_HYPHEN = "\xad"

_HANDLE = re.compile(HANDLE)
_TWO_LETTERS = re.compile(r"(?<!\w)[^\W\d_]{2}")
_ENTITY = re.compile(r"&(?:amp;)*(#?\w{1,32};)")
_TAG = re.compile(
    r"<(?:(script|style)\b[^<>]*>(?:[^<]|<(?!/?\1))*+</\1>"
    r"|!--(?:[^<-]|-(?!->)|<(?!!--))*+-->"
    r"|[!?](?:doctype|xml)[^<>]*>"
    r"|/?[a-z][\w:-]*+(?:\s[^<>=]*+=[^<>]*+|[\s\xad/]*+)>)",
    re.IGNORECASE,
)
_HEADER_NAMES = (
    "From|To|Cc|Bcc|Date|Sent|Subject|Sender|Reply-To|In-Reply-To|Message-ID|References|Received"
    "|Return-Path|Delivered-To|MIME-Version|Importance|Organization|Lines|Newsgroups|Path|Xref"
    "|Distribution|Followup-To|Keywords|Summary|Originator|Expires|Approved|News-Software"
    r"|Article-I\.D\.|User-Agent|(?:X|Content|NNTP|List|DKIM|Thread)-[\w-]+"
)
# Two header lines or more in a row: a lone "Date: ..." may well be prose.
_HEADERS = re.compile(
    rf"\n(?:[> ]*+(?:{_HEADER_NAMES}):.*+(?:\n|\Z)(?:[ \t]++\S.*+\n(?=[ \t]|[\w-]+:))*){{2,}}",
    re.IGNORECASE,
)
_PROSE_HEADER = re.compile(r"^([> ]*(?:Subject|Keywords|Summary):)?(.*)", re.I | re.M)
_REPLY_MARKS = [
    re.compile(pattern)
    for pattern in (r"In article(?= <)", r"writes:", r"wrote:", r"--+ ?Original Message")
]
_ADDRESS = re.compile(
    r"\b(?:https?|ftp)://[!-~]+|\bwww\.[!-~]+|(?<![\w.+%!$-])[\w.+%!$-]++@[\w-]+(?:\.[\w-]+)+"
    r"|(?<![\w.-])(?:[\w-]++\.){1,8}(?:com|org|net|edu|gov)\b(?:[./][!-~]*)?",
    re.IGNORECASE | re.ASCII,
)


def without_markup(text: str) -> str:
    """`text` with entities decoded, and tags, mail headers, boilerplate and codes blanked."""
    if "&" in text:
        text = _ENTITY.sub(_decoded, text)
    text = _without_boilerplate(without_codes(text))
    if "<" in text:
        text = _TAG.sub(_blank, text)
    if ":" in text:
        text = _HEADERS.sub(_subject_only, "\n" + text)[1:]
        for mark in _REPLY_MARKS:
            text = mark.sub(_blank, text)
    return text


def without_addresses(text: str) -> str:
    """`text` with web and e-mail addresses blanked."""
    return _ADDRESS.sub(_blank, text) if "." in text or "/" in text else text


def prose(text: str) -> str:
    """What a person wrote and no more, on one line."""
    chunks = without_markup(text).replace(SOFT_HYPHEN, "").split()
    kept = (
        chunk if chunk.isalpha() else _HANDLE.sub("", without_addresses(chunk)) for chunk in chunks
    )
    return " ".join(" ".join(kept).split()).lstrip(": ")


def has_words(text: str) -> bool:
    """Whether a person wrote some word in `text`, if only a stop word."""
    return bool(_TWO_LETTERS.search(prose(text)))


def _without_boilerplate(text: str) -> str:
    parts, reached = [], 0
    for start, end in sorted(boilerplate(text)):
        start, end = max(start, reached), max(end, reached)
        parts += [text[reached:start], " " * (end - start)]
        reached = end
    return "".join(parts) + text[reached:]


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _decoded(match: re.Match[str]) -> str:
    character = html.unescape("&" + match[1])
    if len(character) == 1:
        return character.rjust(len(match[0]), SOFT_HYPHEN)
    # What follows "&amp;" was no entity, as in "R&amp;D;".
    return match[1].rjust(len(match[0]))


def _subject_only(headers: re.Match[str]) -> str:
    return _PROSE_HEADER.sub(
        lambda line: (line[2] if line[1] else "").rjust(len(line[0])), headers[0]
    )
