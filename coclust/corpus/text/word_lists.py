"""Lists of stop words, as people type and save them."""

import re

from coclust.corpus.read.unpacking import File, check_file_size, reading
from coclust.corpus.text.words import fold


def parse_word_list(text: str, phrases: bool) -> tuple[str, ...]:
    """Entries parted by lines or commas. Spaces part words too, except within a phrase."""
    words: list[str] = []
    for entry in re.split(r"[,;\t\r\n，、]", text):
        parts = fold(entry).replace('"', " ").split()
        words += [" ".join(parts)] if phrases and len(parts) == 2 else parts
    return tuple(dict.fromkeys(words))


def read_word_list(name: str, data: bytes, phrases: bool) -> tuple[str, ...]:
    check_file_size(name, len(data))
    with reading(name):
        return parse_word_list(File(name, data).text(), phrases)
