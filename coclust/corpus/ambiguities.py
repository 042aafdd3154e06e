"""What a file leaves open that only its user can settle."""

from coclust.cache import cached
from coclust.corpus.dates import Dates, read_dates
from coclust.corpus.model import Corpus, Source
from coclust.corpus.text_columns import text_candidates
from coclust.messages import listed, shortened


def rival_texts(corpus: Corpus) -> tuple[str, ...]:
    """Other columns that could be the text, for as long as the guessed one is the only one."""
    source = corpus.source
    if source.counts is not None or source.text_columns:
        return ()
    best, *rivals = _candidates(source)
    return tuple(rivals) if corpus.layout.text_columns == (best,) else ()


def swappable_date(corpus: Corpus) -> tuple[str, str] | None:
    """A metadata column whose days and months could be swapped, and a cell that shows it."""
    for column in corpus.layout.metadata_columns:
        if (dates := _dates(corpus.source, column)) and dates.ambiguous:
            return column, dates.example
    return None


def open_questions(
    corpus: Corpus, text_is_chosen: bool = False, in_python: bool = False
) -> tuple[str, ...]:
    """As sentences that name the option, or the argument, which answers them."""
    questions = []
    if not text_is_chosen and (rivals := rival_texts(corpus)):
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
    return tuple(questions)


_candidates = cached()(text_candidates)


@cached(size=100)
def _dates(source: Source, column: str) -> Dates | None:
    return read_dates(source.table[column])
