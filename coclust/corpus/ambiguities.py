"""What a file leaves open that only its user can settle."""

from collections.abc import Collection

import numpy as np

from coclust.cache import cached
from coclust.corpus.dates import Dates, read_dates
from coclust.corpus.layout import hidden_columns
from coclust.corpus.model import Corpus, Source
from coclust.corpus.survey_weights import offered_weight
from coclust.corpus.text_columns import text_candidates
from coclust.messages import listed, shortened


def rival_texts(corpus: Corpus) -> tuple[str, ...]:
    """Other columns that could be the text, for as long as the guessed one is the only one."""
    found = possible_texts(corpus)
    return found[1:] if corpus.layout.text_columns == found[:1] else ()


def swappable_date(corpus: Corpus) -> tuple[str, str] | None:
    """A metadata column whose days and months could be swapped, and a cell that shows it."""
    for column in corpus.layout.metadata_columns:
        if (dates := _dates(corpus.source, column)) and dates.ambiguous:
            return column, dates.example
    return None


def unused_weight(corpus: Corpus) -> str:
    """A column that seems to hold survey weights, while none is in use."""
    return "" if corpus.layout.weight_column else offered_weight(corpus.source)


def open_questions(
    corpus: Corpus, chosen: Collection[str] = (), in_python: bool = False
) -> tuple[str, ...]:
    """As sentences that name the option, or the argument, which answers them.

    `chosen` are the fields of the layout that the user has given.
    """
    questions = []
    if "text_columns" not in chosen and (rivals := rival_texts(corpus)):
        questions.append(
            f"The text is taken from “{shortened(corpus.layout.text_columns[0])}”, but could also "
            f"be in “{listed(rivals, 5)}”. Choose one, or several to join "
            f"({'text=...' if in_python else '--text-column'})."
        )
    if not corpus.layout.date_order and (date := swappable_date(corpus)):
        answer = "date_order='dmy' or 'mdy'" if in_python else "--date-order dmy or mdy"
        questions.append(
            f"Does the day or the month come first in “{shortened(date[0])}”, as in {date[1]}? "
            f"Until you say ({answer}), only its years are used."
        )
    if "weight_column" not in chosen and (weight := unused_weight(corpus)):
        answer = f"weight={weight!r}" if in_python else "--weight-column"
        questions.append(
            f"Is “{shortened(weight)}” a survey weight? Until you say so ({answer}), every row "
            "counts the same."
        )
    return tuple(questions)


def possible_texts(corpus: Corpus) -> tuple[str, ...]:
    """The columns that could be the text, likeliest first, unless the format itself says."""
    source = corpus.source
    if source.counts is not None or source.text_columns:
        return ()
    hidden = hidden_columns(source, corpus.layout)
    return tuple(name for name in _candidates(source) if name not in hidden)


_candidates = cached()(text_candidates)


@cached(size=100)
def _dates(source: Source, column: str) -> Dates | None:
    files = np.searchsorted(source.file_starts[1:], np.arange(len(source.table)), "right")
    return read_dates(source.table[column], files=files)
