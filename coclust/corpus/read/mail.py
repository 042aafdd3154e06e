"""Mail: one message, or a mailbox of them."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from email import message_from_bytes, policy
from email.message import Message
from email.utils import parsedate_to_datetime

from coclust.corpus.model import ReadOptions, Source
from coclust.corpus.read.cells import cell_text
from coclust.corpus.read.header import records_source
from coclust.corpus.read.rich_text import web_page
from coclust.corpus.read.units import Document
from coclust.corpus.read.unpacking import File, plain_lines
from coclust.progress import OnStep, Step

MAILBOX = re.compile(r"From \S+ .*\d\d:\d\d.*\n[\w-]+:")

# The standard library's mailbox reads only from a path, and an upload is never written to disk.
_MESSAGE_START = re.compile(rb"(?m)^From \S+ .*\d\d:\d\d.*\n")
_OLD_MAC_LINE_END = re.compile(rb"\r(?!\n)")
_UNDECLARED = (None, "us-ascii", "unknown-8bit")  # the default is also written where it is untrue


class _Mail:
    def __init__(self, name: str, data: bytes, encoding: str) -> None:
        self._name, self._chosen = name, encoding
        self._message = message_from_bytes(data, policy=policy.default)
        self._headers = {key.lower(): value for key, value in self._message.raw_items()}
        self.encoding = ""  # stays empty while every part declares its own
        self.body = "\n\n".join(map(self._shown, _text_parts(self._message))).strip()

    def header(self, name: str) -> str:
        raw = self._headers.get(name, "").encode("ascii", "surrogateescape")
        # Too short to tell its encoding by, so the body's goes first.
        text = raw.decode() if raw.isascii() else self._guessed(raw, self._body_encoding())
        return cell_text(str(policy.default.header_fetch_parse("subject", text))).strip()

    def _body_encoding(self) -> str:
        return "" if self.encoding == "ascii" else self.encoding

    def _shown(self, part: Message) -> str:
        text = self._text(part)
        return web_page(text).text if part.get_content_subtype() == "html" else text

    def _text(self, part: Message) -> str:
        data = part.get_payload(decode=True)
        assert isinstance(data, bytes)
        if (charset := part.get_content_charset()) not in _UNDECLARED:
            with suppress(LookupError):
                return plain_lines(cell_text(data.decode(str(charset), "replace")))
        return self._guessed(data)

    def _guessed(self, data: bytes, likely: str = "") -> str:
        file = File(self._name, data)
        if not data.isascii():
            self.encoding = file.encoding(self._chosen or likely)
        return file.text(self.encoding or "ascii")


def _text_parts(part: Message) -> Iterator[Message]:
    """What a mail program shows: every part but attachments, and one of any alternatives."""
    if part.get_content_disposition() == "attachment":
        return
    if not part.is_multipart():
        if part.get_content_type() in ("text/plain", "text/html"):
            yield part
        return
    inner = [list(_text_parts(each)) for each in part.get_payload() if isinstance(each, Message)]
    if part.get_content_subtype() == "alternative":  # the plainest comes first
        inner = [each for each in inner if any(str(text.get_payload()).strip() for text in each)][
            :1
        ]
    for each in inner:
        yield from each


def mail_document(file: File, encoding: str) -> Document:
    mail = _Mail(file.name, file.data, encoding)
    return Document(f"{mail.header('subject')}\n\n{mail.body}", mail.encoding)


def read_mailbox(file: File, options: ReadOptions, on_step: OnStep) -> Source:
    mailbox = _OLD_MAC_LINE_END.sub(b"\n", file.data.removeprefix(BOM_UTF8))
    messages = [each for each in _MESSAGE_START.split(mailbox) if each.strip()]
    encodings = {"": None}

    def records() -> Iterator[dict[str, str]]:
        for number, data in enumerate(messages):
            on_step(Step("Reading", number / len(messages)))
            mail = _Mail(file.name, re.sub(rb"(?m)^>(>*From )", rb"\1", data), options.encoding)
            fields = {name: mail.header(name) for name in ("from", "date", "subject")}
            with suppress(ValueError):
                fields["date"] = f"{parsedate_to_datetime(fields['date']):%Y-%m-%d %H:%M:%S}"
            encodings[mail.encoding] = None
            yield fields | {"text": mail.body}

    source = records_source(file.name, records(), options, ("subject", "text"))
    return replace(source, used=ReadOptions(encoding=", ".join(filter(None, encodings))))
