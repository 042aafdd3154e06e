"""How text becomes words."""

from dataclasses import dataclass

from coclust.corpus.text.languages import AUTO, LANGUAGES
from coclust.limits import MAX_ROWS
from coclust.parameters import Checked, setting


@dataclass(frozen=True)
class TextSettings(Checked):
    language: str = setting(
        str,
        AUTO,
        "Language",
        "Picks the stemmer and the stop words; auto reads it off the text.",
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
    phrases: bool = setting(
        bool, False, "Two-word phrases", "Adds frequent pairs such as 'health care' as words."
    )
    stop_words: tuple[str, ...] = setting(
        tuple, (), "Extra stop words", "Words to drop besides the language's own stop words."
    )
    keep_words: tuple[str, ...] = setting(
        tuple, (), "Words to keep", "Stop words to keep all the same, such as 'not' and 'no'."
    )
