"""Lists of stop words, as people type and save them."""

import re
from collections.abc import Sequence

from coclust.corpus.read.unpacking import File, check_file_size, reading
from coclust.corpus.text.words import fold
from coclust.corpus.text_settings import TextSettings, members


def parse_word_list(text: str, phrases: bool) -> tuple[str, ...]:
    """Entries parted by lines or commas. Spaces part words too, except within a phrase:
    two words, or more in quotes."""
    words: list[str] = []
    for entry in re.split(r"[,;\t\r\n，、]", text):
        parts = fold(entry).replace('"', " ").split()
        is_quoted = bool(parts) and entry.strip().startswith('"') and entry.count('"') == 2
        words += [" ".join(parts)] if phrases and (len(parts) == 2 or is_quoted) else parts
    return tuple(dict.fromkeys(words))


def written_word_list(words: Sequence[str]) -> str:
    """What `parse_word_list` reads back as these."""
    return ", ".join(f'"{each}"' if each.count(" ") > 1 else each for each in words)


def read_word_list(name: str, data: bytes, phrases: bool) -> tuple[str, ...]:
    check_file_size(name, len(data))
    with reading(name):
        return parse_word_list(File(name, data).text(), phrases)


def joined(settings: TextSettings, words: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """The setting to change so that `words`, or phrases, count as one."""
    return {"join_words": tuple(dict.fromkeys((*settings.join_words, "=".join(words))))}


def parted(settings: TextSettings, forms: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """The settings to change so that `forms` leave their word, and are a word of their own.

    A phrase among them goes back to being its words.
    """
    leaving = set(map(fold, forms))

    def without_them(entries: tuple[str, ...]) -> list[str]:
        rests = (
            [each for each in members(entry) if fold(each) not in leaving] for entry in entries
        )
        return ["=".join(rest) for rest in rests if rest]

    joins = without_them(settings.join_words)
    return {
        "join_words": tuple(each for each in joins if "=" in each or each in settings.join_words),
        "separate_words": (*without_them(settings.separate_words), "=".join(forms)),
    }
