"""Talk as turns: subtitles, chats and interviews. To add a layout, give it a row here."""

import html
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, zip_longest

import regex

from coclust.corpus.read.header import unique_names
from coclust.corpus.read.header_rules import Row, find_header

Turn = dict[str, str]  # its speaker, time and text, and any other cells of its row in a table

_SPAN = r"\d{1,2}:\d\d?(?::\d\d?)?(?:[.,]\d+)?"
_TIME = rf"(?P<time>{_SPAN}(?: ?[AP]M)?)"
_NAME = r"[^\W\d_][\w.'’-]{0,40}(?:,? [\w.'’()/-]{1,40}){0,4}?"
_SPEAKER = rf"(?P<speaker>{_NAME})"
_DATE = r"(?P<date>\d{1,4}[./-]\d\d?[./-]\d{1,4})"
_CLOCK = r"(?P<time>\d\d?[:.]\d\d(?:[:.]\d\d)?(?: ?[AaPp]\.? ?[Mm]\.?)?)"
_SENDER = r"(?:~ )?(?:(?P<speaker>[^:\n]{1,60}):(?: |$))?"  # a tilde marks one who is no contact
_IN_WORDS = r"(?: ?\d+ (?:hour|minute|second)s?+){1,3}"
# What opens a turn, from the start of a line. The most particular come first.
_LAYOUTS = [
    regex.compile(f"^(?:{pattern})", regex.MULTILINE)
    for pattern in (
        # WhatsApp: "3/4/25, 9:00 PM - Ana: words", "[04.03.25, 21:00:00] Ana: words"
        rf"\[?{_DATE}\.?,? (?:à |um )?{_CLOCK}(?:\]| [-–]) {_SENDER}",
        # WhatsApp in a browser: "[21:00, 04/03/2025] Ana: words"
        rf"\[{_CLOCK}, {_DATE}\] {_SENDER}",
        # Teams on the screen: "Ana", "2 minutes 5 seconds". A copy may hold them twice.
        rf"(?:(?:\p{{Lu}}{{1,3}}\n+)?{_NAME}\n+{_IN_WORDS}\s*(?:{_SPAN}\n+)?)?"
        rf"{_SPEAKER}\s+(?P<time>{_IN_WORDS})(?:\s*{_SPAN})?$",
        # Teams' older files: "0:0:5.120 --> 0:0:9.300", and "Ana" below it
        rf"{_TIME} --> {_SPAN}\n+{_SPEAKER}$",
        # Zoom's captions: "[Ana] 14:00:05"
        rf"\[(?P<speaker>[^][\n]{{1,60}})\] {_TIME}$",
        # Teams, Otter and Rev: "Ana  0:05" or "Ana (0:05)", or the time on the next line
        rf"\**{_SPEAKER}\**(?:[ \t]+|\n)[\[(]?{_TIME}[\])]?$",
        # Word's own transcripts: "00:00:05 Speaker 1"
        rf"[\[(]?{_TIME}[\])]?[ \t]+{_SPEAKER}(?<!\.)$",
        # "Ana: words", with a time before or after the name. Zoom's chat adds "From" and "to".
        rf"(?:[\[(]?{_TIME}[\])]?[ \t]+(?:From[ \t]+)?)?\**{_SPEAKER}(?:[ \t]+to[ \t]+Everyone)?"
        rf"(?: ?[\[(]{_TIME}[\])])?\** ?[:：]\**(?:[ \t]+|$|(?<=：))",
        # "[Ana] words"
        rf"(?:[\[(]?{_TIME}[\])]?[ \t]+)?\[{_SPEAKER}\]:?(?:[ \t]+|$)",
    )
]
_CHATS = _LAYOUTS[:2]
# Marks of writing direction, and what Teams says for itself.
_UNSAID = regex.compile(
    r"[\u200e\u200f\u202a-\u202e]|^.{1,60} (?:started|stopped) transcription$", regex.MULTILINE
)
_SUBRIP = regex.compile(rf"\s*\d+ *\n{_SPAN} --> {_SPAN}")
_CUE_STYLE = regex.compile(r"\{\\[^{}]*\}")  # such as {\an8}, which puts a cue at the top
_JUDGED_LINES = 400
_MAIL_HEADERS = {"from", "to", "subject", "date", "received", "sent", "cc"}
_HEADINGS = _MAIL_HEADERS | {"time", "place", "location", "duration", "title", "note", "present"}
_NOISES = {"music", "applause", "laughter", "laughs", "inaudible", "crosstalk", "silence", "pause"}


def is_talk(text: str) -> bool:
    """A chat starts with a dated line. In an interview, the same few names come back, and open
    a third of the paragraphs or lines at least, since a long turn takes several."""
    lines = _tidied(text[: 200 * _JUDGED_LINES]).split("\n")[:_JUDGED_LINES]
    marks = _marks("\n".join(lines))
    if subtitle_kind(text) or (marks and marks[0].re in _CHATS):
        return True
    names = Counter(mark["speaker"] for mark in marks)
    recurring = [n for name, n in names.items() if n > 1 and name.lower() not in _MAIL_HEADERS]
    paragraphs = sum(not line for line in lines) + 1
    openings = paragraphs if paragraphs > 2 else len(lines)
    openings -= sum(mark[0].count("\n") for mark in marks)
    # One voice is enough where every turn has its time, as in a lecture's captions.
    has_voices = len(names) > 1 or all(mark["time"] for mark in marks)
    return has_voices and sum(recurring) > len(marks) / 3 and len(marks) >= max(4, openings / 3)


def turns_of(text: str) -> list[Turn]:
    """Every turn. What stands before the first, such as a title, is a turn without a speaker."""
    text = _tidied(text)
    marks = _marks(text)
    starts = [*(mark.start() for mark in marks), len(text)]
    turns = [_turn(None, text[: starts[0]])]
    turns += [_turn(m, text[m.end() : end]) for m, end in zip(marks, starts[1:], strict=True)]
    # A dated line without a speaker is the app's own: "Ana joined", "Messages are encrypted".
    return [turn for turn in turns if turn["speaker"] or (turn["text"] and not turn["time"])]


def _turn(mark: regex.Match[str] | None, text: str) -> Turn:
    parts = mark.groupdict("") if mark else {}
    time = f"{parts.get('date', '')} {parts.get('time', '')}".strip()
    return {"speaker": parts.get("speaker", ""), "time": time, "text": text.strip()}


def _tidied(text: str) -> str:
    lines = regex.sub("[\xa0\u202f]", " ", text).split("\n")
    return _UNSAID.sub("", "\n".join(line.strip().lstrip("\u200e") for line in lines)).strip()


def _marks(text: str) -> list[regex.Match[str]]:
    """Where the turns start, by the first layout that finds nearly as many as any does."""
    for chat in _CHATS:
        if chat.match(text) and any(mark["speaker"] for mark in chat.finditer(text)):
            return list(chat.finditer(text))
    found = [_of_speakers(list(each.finditer(text))) for each in _LAYOUTS[len(_CHATS) :]]
    return next(marks for marks in found if 2 * len(marks) >= max(map(len, found)))


def _of_speakers(marks: Sequence[regex.Match[str]]) -> list[regex.Match[str]]:
    """A speaker comes back, or is written as a name. "One more thing: ..." is neither, nor is
    the "Date:" above an interview."""
    times = Counter(mark["speaker"] for mark in marks)
    proper = {name for name in times if name.istitle() or name.isupper()}
    names = {name for name, n in times.items() if n > 1}
    names |= {name for name in proper if name.lower() not in _HEADINGS}
    return [m for m in marks if m["speaker"] in names and m["speaker"].lower() not in _NOISES]


def table_turns(rows: Sequence[Row]) -> list[Turn] | None:
    """A turn a row, if the table has a column of a few names beside a longer one of their words."""
    width = Counter(map(len, rows)).most_common(1)[0][0] if rows else 0
    top = next((at for at, row in enumerate(rows) if len(row) == width), 0)
    if width < 2 or len(rows) - top < 4:
        return None
    head = rows[top]
    body = [row for row in rows[top:] if row != head]
    columns = list(zip_longest(*body, fillvalue=""))
    said = max(range(len(columns)), key=lambda at: sum(map(len, columns[at])), default=0)
    roles = {said: "text"}
    for at, column in enumerate(columns):
        cells = [cell.rstrip(":") for cell in column if cell]
        if _are_mostly(rf"[\[(]?{_SPAN}.{{0,20}}", cells):
            role = "time"
        elif _are_mostly(_NAME, cells) and 2 * len(set(cells)) <= len(cells):
            role = "speaker"
        else:
            continue
        if role not in roles.values():
            roles.setdefault(at, role)
    if "speaker" not in roles.values():
        return None
    speaker = next(at for at in roles if roles[at] == "speaker")
    is_headed = speaker < width and head[speaker] not in columns[speaker]
    is_headed = is_headed and bool(find_header([head, *body], range(1, len(body) + 2)))
    # A heading such as "Region" says more than the guess that its values are speakers.
    if is_headed and head[speaker].lower() not in ("speaker", "name", "who", ""):
        del roles[speaker]
    titles = zip_longest(columns, head if is_headed else (), fillvalue="")
    names = unique_names([roles.get(at, title) for at, (_, title) in enumerate(titles)])
    turns = [
        dict(zip(names, row, strict=False)) if len(row) > 1 else {"text": row[0]}
        for row in [*rows[:top], *(body if is_headed else rows[top:])]
    ]
    for turn in turns:
        turn.update({"speaker": turn.get("speaker", "").rstrip(":"), "text": turn.get("text", "")})
    return turns


def _are_mostly(pattern: str, cells: Sequence[str]) -> bool:
    return sum(bool(regex.fullmatch(pattern, cell)) for cell in cells) > 0.8 * len(cells)


def subtitle_kind(text: str) -> str:
    """The kind of subtitles that a text opens as, whatever its file is called, or else ""."""
    return "vtt" if text.lstrip().startswith("WEBVTT") else "srt" if _SUBRIP.match(text) else ""


def subtitle_turns(text: str, kind: str) -> list[Turn]:
    from webvtt import WebVTT

    # YouTube opens a cue with a blank line, at which the library would end it.
    text = regex.sub(r"(?m)(-->.*\n) *\n(?!\s|(?:.*\n)?.*-->)", r"\1", text.strip())
    cues = WebVTT.from_buffer(text.split("\n"), format=kind).captions
    shown = [html.unescape(_CUE_STYLE.sub("", cue.text)).split("\n") for cue in cues]
    shown = _unrolled([[" ".join(line.split()) for line in each if line.strip()] for each in shown])
    said = [(cue, " ".join(lines)) for cue, lines in zip(cues, shown, strict=True) if lines]
    marks = {mark.start(): mark for mark in _marks("\n".join(words for _, words in said))}
    turns, at = [], 0
    for cue, words in said:
        mark = None if cue.voice else marks.get(at)
        turn = _turn(mark, words[len(mark[0]) if mark else 0 :])
        turns.append(turn | {"speaker": cue.voice or turn["speaker"], "time": cue.start})
        at += len(words) + 1
    return turns


def _unrolled(cues: list[list[str]]) -> list[list[str]]:
    """Rolling captions open each cue with the last lines of the one before. Elsewhere a repeat
    is someone saying the same again."""
    repeated = [
        max(n for n in range(len(cue) + 1) if n == 0 or before[-n:] == cue[:n])
        for before, cue in pairwise([[], *cues])
    ]
    if 3 * sum(map(bool, repeated)) < len(cues) or all(len(cue) < 2 for cue in cues):
        return cues
    return [cue[n:] for cue, n in zip(cues, repeated, strict=True)]
