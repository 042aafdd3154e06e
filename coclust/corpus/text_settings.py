"""How text becomes words."""

import re
from dataclasses import dataclass

from coclust.corpus.text.languages import AUTO, LANGUAGES
from coclust.errors import InputError
from coclust.limits import MAX_ROWS
from coclust.parameters import Checked, setting

LONGEST_PHRASE = 4  # words
_WORD_LISTS = ("stop_words", "keep_words", "join_words", "separate_words")
WORDINGS = ("nothing_to_say", "no_answer", "real_answers")  # these list whole answers


def members(entry: str) -> list[str]:
    """The words or phrases of an entry such as "eu=european union"."""
    return [" ".join(member.split()) for member in entry.split("=") if member.strip()]


@dataclass(frozen=True)
class TextSettings(Checked):
    language: str = setting(
        str,
        AUTO,
        "Language",
        "Picks the stemmer and the stop words; auto reads it off each text.",
        choices=(AUTO, *LANGUAGES),
    )
    min_df: int = setting(
        int,
        3,
        "Minimum document frequency",
        "A word must occur in at least this many documents.",
        low=1,
        high=MAX_ROWS,
    )
    max_df: float = setting(
        float,
        1.0,
        "Maximum document share",
        "A word that occurs in a larger share of the documents is dropped.",
        low=0.0,
        high=1.0,
    )
    stem: bool = setting(bool, True, "Stem words", "Counts 'tax' and 'taxes' as one word.")
    variants: bool = setting(
        bool,
        True,
        "Join variants",
        "Counts 'colour' and 'color' as one word and, with stems, 'child' and 'children'.",
    )
    phrases: bool = setting(
        bool, True, "Phrases", "Counts 'health care' or 'quality of life' as one word."
    )
    keyword_list: bool = setting(
        bool,
        False,
        "The text is a list of keywords",
        "Counts each entry between semicolons, or else commas, as one word.",
    )
    keep_handles: bool = setting(bool, False, "Keep @handles", "Counts @names as words.")
    stop_words: tuple[str, ...] = setting(
        tuple, (), "Extra stop words", "Words to drop besides the language's own stop words."
    )
    keep_words: tuple[str, ...] = setting(
        tuple, (), "Words to keep", "Stop words to keep all the same, such as 'not' and 'no'."
    )
    join_words: tuple[str, ...] = setting(
        tuple, (), "Words to join", "Words or phrases to count as one, as in car=auto."
    )
    separate_words: tuple[str, ...] = setting(
        tuple,
        (),
        "Words to part",
        "Forms to take out of their stem, as in university=universities, or a phrase to undo.",
    )
    nothing_to_say: tuple[str, ...] = setting(
        tuple, (), "Nothing to say", "Whole answers that are in the base, but in no theme."
    )
    no_answer: tuple[str, ...] = setting(
        tuple, (), "No answer", "Whole answers that are codes for a gap, and outside the base."
    )
    real_answers: tuple[str, ...] = setting(
        tuple, (), "Real answers", "Whole answers that were wrongly taken for either of those."
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in _WORD_LISTS:
            entries = (
                part for entry in getattr(self, name) for part in re.split("[,，、]", str(entry))
            )
            object.__setattr__(self, name, tuple(filter(None, map(str.strip, entries))))
        for name in WORDINGS:
            entries = (" ".join(str(entry).split()) for entry in getattr(self, name))
            object.__setattr__(self, name, tuple(filter(None, entries)))
        for entry in (*self.join_words, *self.separate_words):
            for member in members(entry):
                if len(member.split()) > LONGEST_PHRASE and not self.keyword_list:
                    raise InputError(
                        f"“{member}” is longer than a phrase, which has up to four words. Put = "
                        "between the words that are to count as one, as in car=auto."
                    )
