"""Lists of stop words, as people type and save them."""

import re
from collections.abc import Sequence

from coclust.corpus.model import Corpus, TermMatrix
from coclust.corpus.read.unpacking import File, check_file_size, reading
from coclust.corpus.text.index import WordIndex
from coclust.corpus.text.reading import languages_of, matrix_tokens
from coclust.corpus.text.words import fold, word_rules
from coclust.corpus.text_settings import TextSettings, members
from coclust.errors import InputError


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


def check_in_text(
    corpus: Corpus, matrix: TermMatrix, before: TextSettings, after: TextSettings
) -> None:
    """Refuse to join or part a word that the text lacks, or that is not counted."""
    if corpus.texts is None:
        raise InputError("A count table's columns are its words, and are used as they are.")
    old, new = (
        [each for entry in (*text.join_words, *text.separate_words) for each in members(entry)]
        for text in (before, after)
    )
    languages = languages_of(matrix)
    index = WordIndex(matrix_tokens(corpus, matrix), languages, before, matrix.language)
    for word in (each for each in new if each not in old):
        if not any(len(firsts) for firsts, _ in index.places(word)):
            raise InputError(f"“{word}” is not in the text, so nothing was changed.")
        if not any(word_rules(each, before, matrix.language).term_of(word) for each in languages):
            raise InputError(
                f"“{word}” is not counted, so nothing was changed. A stop word or a number must "
                "first be among the “Words to keep” (--keep-words)."
            )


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
