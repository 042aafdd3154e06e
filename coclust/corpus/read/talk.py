"""Talk as turns: subtitles, chats and interviews."""

import html
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

_TIME = r"\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d+)?"
_NAME = r"[^\W\d_][\w.'’-]*(?:,? [\w.'’()/-]+){0,4}?"
_DATE = r"\d{1,4}[./-]\d\d?[./-]\d{1,4}"
_CLOCK = r"\d\d?[:.]\d\d(?:[:.]\d\d)?(?:\s?[AaPp]\.?\s?[Mm]\.?)?"
_SENDER = r"(?:~\s)?(?:(?P<speaker>[^:]{1,60}):(?: |$))?"  # a tilde marks one who is no contact
# WhatsApp: "3/4/25, 9:00 PM - Ana: words" on Android, "[04.03.25, 21:00:00] Ana: words" on iOS,
# and "[21:00, 04/03/2025] Ana: words" when it is copied from a browser.
_CHAT_LINES = (
    re.compile(rf"\[?(?P<date>{_DATE})\.?,? (?:à |um )?(?P<time>{_CLOCK})(?:\]| [-–]) {_SENDER}"),
    re.compile(rf"\[(?P<time>{_CLOCK}), (?P<date>{_DATE})\] {_SENDER}"),
)
# "Ana: words", with a time before or after the name. Zoom's chat adds "From" and "to Everyone".
_LABEL = re.compile(
    rf"(?:[\[(]?(?P<before>{_TIME})[\])]?\s+(?:From\s+)?)?\**(?P<speaker>{_NAME})"
    rf"(?:\s+to\s+Everyone)?(?: ?[\[(](?P<after>{_TIME})[\])])?\** ?[:：]\**(?:\s+|$|(?<=：))"
)
# Teams and Otter give the name and the time a line of their own.
_NAME_LINE = re.compile(rf"(?P<speaker>{_NAME})(?:\s\s+|\t)(?P<after>{_TIME})\s*$")
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e]")
_SUBRIP = re.compile(rf"\s*\d+ *\n{_TIME} --> {_TIME}")
_CUE_STYLE = re.compile(r"\{\\[^{}]*\}")  # such as {\an8}, which puts a cue at the top
_JUDGED_LINES = 400
_MAIL_HEADERS = {"from", "to", "subject", "date", "received", "sent", "cc"}
_HEADINGS = _MAIL_HEADERS | {"time", "place", "location", "duration", "title", "note", "present"}


class Turn(NamedTuple):
    speaker: str
    time: str
    text: str


def is_talk(text: str) -> bool:
    """A chat starts with a dated line. In an interview, the same few names come back, and open
    a third of the paragraphs or lines at least, since a long turn takes several."""
    lines = _lines(text[: 200 * _JUDGED_LINES])[:_JUDGED_LINES]
    if _is_chat(lines) or subtitle_kind(text):
        return True
    labels = [_label(line) for line in lines]
    names = Counter(label["speaker"] for label in labels if label)
    recurring = [n for name, n in names.items() if n > 1 and name.lower() not in _MAIL_HEADERS]
    paragraphs = sum(not line for line in lines) + 1
    openings = paragraphs if paragraphs > 2 else len(lines)
    is_dialogue = len(names) > 1 and sum(recurring) > names.total() / 3
    return is_dialogue and names.total() >= max(4, openings / 3)


def turns_of(text: str) -> list[Turn]:
    """Every turn. What stands before the first, such as a title, is a turn without a speaker."""
    lines = _lines(text)
    starts: list[tuple[str, str] | None] = []
    if _is_chat(lines):
        marks = [_chat_mark(line) for line in lines]
        starts = [
            m and (m["speaker"] or "", " ".join([m["date"], *m["time"].split()])) for m in marks
        ]
    else:
        marks = _speaker_labels(lines)
        starts = [
            m and (m["speaker"], m.groupdict().get("before") or m["after"] or "") for m in marks
        ]
    turns: list[tuple[str, str, list[str]]] = [("", "", [])]
    for line, mark, start in zip(lines, marks, starts, strict=True):
        if start:
            turns.append((*start, []))
        turns[-1][2].append(line[mark.end() :] if mark else line)
    found = [Turn(speaker, time, "\n".join(words).strip()) for speaker, time, words in turns]
    # A dated line without a speaker is the app's own: "Ana joined", "Messages are encrypted".
    return [turn for turn in found if turn.speaker or (turn.text and not turn.time)]


def subtitle_kind(text: str) -> str:
    """The kind of subtitles that a text opens as, whatever its file is called, or else ""."""
    return "vtt" if text.lstrip().startswith("WEBVTT") else "srt" if _SUBRIP.match(text) else ""


def subtitle_turns(text: str, kind: str) -> list[Turn]:
    from webvtt import WebVTT

    cues = WebVTT.from_buffer(text.strip().split("\n"), format=kind).captions
    words = [html.unescape(" ".join(_CUE_STYLE.sub("", cue.text).split())) for cue in cues]
    turns = []
    for cue, said, label in zip(cues, words, _speaker_labels(words), strict=True):
        if label and not cue.voice:
            turns.append(Turn(label["speaker"], cue.start, said[label.end() :]))
        else:
            turns.append(Turn(cue.voice or "", cue.start, said))
    return turns


def _lines(text: str) -> list[str]:
    return [
        line.strip()
        for line in _DIRECTION_MARKS.sub("", text).replace("\xa0", " ").strip().split("\n")
    ]


def _is_chat(lines: Sequence[str]) -> bool:
    marks = [_chat_mark(line) for line in lines[:_JUDGED_LINES]]
    return bool(marks[0]) and any(mark and mark["speaker"] for mark in marks)


def _chat_mark(line: str) -> re.Match[str] | None:
    return next(filter(None, (each.match(line) for each in _CHAT_LINES)), None)


def _label(line: str) -> re.Match[str] | None:
    return _NAME_LINE.match(line[:200]) or _LABEL.match(line[:200])


def _speaker_labels(lines: Sequence[str]) -> list[re.Match[str] | None]:
    """A speaker comes back, or is written as a name. "One more thing: ..." is neither, nor is
    the "Date:" above an interview."""
    labels = [_label(line) for line in lines]
    times = Counter(label["speaker"] for label in labels if label)
    proper = {name for name in times if name.istitle() or name.isupper()}
    names = {name for name, n in times.items() if n > 1}
    names |= {name for name in proper if name.lower() not in _HEADINGS}
    return [label if label and label["speaker"] in names else None for label in labels]
