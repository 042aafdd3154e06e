"""Finds the column that holds a table's text, and any that could as well."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

import pandas as pd

from coclust.corpus.column_names import has_text_name, is_question
from coclust.corpus.model import Source
from coclust.corpus.text.no_answer import is_no_answer

MOST_CHOICES = 10  # scales and lists of choices seldom have more

_SAMPLE_CELLS = 300
_OPENING = 2000  # characters of a cell: enough to tell prose, and a book then costs no more
_PROSE_WORD = re.compile(
    r"[\u3040-\u30ff\u4e00-\u9fff]{2}|[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]{1,5}|[^\W\d_]{2,}"
)
_CODE = re.compile(r"\S*[\d/@_]\S*", re.ASCII)
_LIST_ITEM = re.compile(r"[^,;|]+")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_ELLIPSIS = re.compile(r"(…|\.\.\.)\s*(https?://\S+)?$")
_ABOUT_A_PAPER = re.compile(
    r"^(CR|AU|AF|C1|C3|RP|FU|FX|DE)$|(?i:\b(references|authors?|affiliations?|addresses|funding"
    r"|keywords|correspondence)\b)"
)

_SENTENCE = 4  # words, more than a name or a choice has
_FITTING_NAME = 3  # settles a close call, but does not put a title before a long text
_STOCK_PHRASE = 0.2  # what a repeated phrase is worth: a little, as short answers repeat too
_NOT_PROSE = 0.02  # keeps such a column as the last resort
_RIVAL = 0.3  # a column with this share of the best one's score is worth a question


def prose_words(cell: str) -> int:
    """Roughly how many words open a cell. Codes, paths and addresses are not words."""
    return sum(
        len(_PROSE_WORD.findall(chunk)) if not chunk.isascii() else not _CODE.fullmatch(chunk)
        for chunk in cell[:_OPENING].split()
    )


def filled_sample(column: pd.Series) -> tuple[list[str], float]:
    """Filled cells from all over a column, and the share of its cells that are filled."""
    filled = column[column != ""]
    spread = filled.iloc[:: -(-len(filled) // _SAMPLE_CELLS) or 1].tolist()
    cells = [cell.strip() for cell in spread if cell.strip()]
    return cells, len(filled) / len(column) * len(cells) / max(len(spread), 1)


def text_candidates(source: Source) -> tuple[str, ...]:
    """The likeliest text column, and then those that could be the text as well."""
    table = _answers(source)
    scores = {str(name): _score(str(name), column) for name, column in table.items()}
    # A column that is called "text" leaves nothing to ask.
    named = next((name for name in scores if name.lower() == "text" and scores[name]), "")
    best = named or max(scores, key=scores.__getitem__)
    if empty := _left_empty(table, best, scores):
        return (empty,)
    if whole := _whole_copy(table, best, [name for name in scores if scores[name]]):
        return (whole,)
    if named:
        return (named,)
    rivals = [name for name in scores if name != best and scores[name] > _RIVAL * scores[best]]
    rivals += [name for name in scores if name not in (best, *rivals) and _is_open(table[name])]
    return (best, *sorted(rivals, key=scores.__getitem__, reverse=True))


def _answers(source: Source) -> pd.DataFrame:
    """The table without its hidden columns, and with nothing where the file declares no answer."""
    table = source.table
    if len(source.hidden_columns) < table.shape[1]:
        table = table.drop(columns=list(source.hidden_columns))
    for declared in source.column_types:
        if declared.missing and declared.column in table:
            cells = table[declared.column]
            table = table.assign(**{declared.column: cells.mask(cells.isin(declared.missing), "")})
    return table


def _left_empty(table: pd.DataFrame, best: str, scores: Mapping[str, float]) -> str:
    """The column that was meant for the text and has none, if `best` would only stand in for it."""
    meant = [
        name
        for name in scores
        if (has_text_name(name) or is_question(name)) and not _has_answers(table[name])
    ]
    if not meant:
        return ""
    first = max(meant, key=lambda name: (name.lower() == "text", has_text_name(name)))
    cells = [cell for cell in filled_sample(table[best])[0] if not is_no_answer(cell)]
    is_fresh = 2 * len(set(cells)) > len(cells) or len(set(cells)) > MOST_CHOICES
    is_worded = sum(map(prose_words, cells)) > _SENTENCE * len(cells)
    is_asked = (has_text_name(best) or is_question(best)) and scores[best] > 0
    if is_asked:
        return "" if is_fresh or is_worded else first
    return "" if is_fresh and is_worded and first.lower() != "text" else first


def _has_answers(column: pd.Series) -> bool:
    return not all(is_no_answer(cell) for cell in column.unique() if cell.strip())


def _score(name: str, column: pd.Series) -> float:
    """Fresh words a row. Tick boxes and scales are wordy too, but repeat the form's phrases."""
    cells, share = filled_sample(column)
    answers = [cell[:_OPENING] for cell in cells if not is_no_answer(cell)]
    if not answers:
        return 0
    items = Counter(_wording(item) for cell in answers for item in _LIST_ITEM.findall(cell))
    words = sum(prose_words(item) * (1 if n == 1 else _STOCK_PHRASE) for item, n in items.items())
    score = words / len(cells) * share
    if _are_references(answers) or _are_names(answers) or _are_ticked(answers):
        return score * _NOT_PROSE
    if _ABOUT_A_PAPER.search(name) and not is_question(name):
        return score * _NOT_PROSE
    return score * (_FITTING_NAME if has_text_name(name) or is_question(name) else 1)


def _wording(item: str) -> str:
    """Without numbers and codes, so that "Study 1" and "Study 2" are one phrase."""
    return " ".join(word for word in item.lower().split() if prose_words(word))


def _are_references(cells: Sequence[str]) -> bool:
    """Cited works come as a list parted by semicolons, in which most items are short and dated."""
    items = [item for cell in cells for item in cell.split(";")]
    dated = sum(len(item) < 400 and bool(_YEAR.search(item)) for item in items)
    return dated >= 2 * len(cells) and dated > len(items) / 2


def _are_names(cells: Sequence[str]) -> bool:
    """People and places: a few words, each with a capital, which short answers do not have."""
    named = sum(1 < len(cell.split()) <= 3 and cell.istitle() for cell in cells)
    return named > 0.8 * len(cells)


def _are_ticked(cells: Sequence[str]) -> bool:
    """Tick boxes: cells join a few choices, and the same choices turn up in other company."""
    ticks = [frozenset(map(str.strip, _LIST_ITEM.findall(cell))) for cell in cells]
    company = Counter(item for each in set(ticks) for item in each)
    chosen = [item for each in ticks for item in each]
    return sum(company[item] > 1 for item in chosen) > 0.7 * len(chosen)


def _is_open(column: pd.Series) -> bool:
    """An open question that few people answered: its heading asks, and its answers differ."""
    if not is_question(str(column.name)):
        return False
    cells = [cell for cell in filled_sample(column)[0] if not is_no_answer(cell)]
    worded = {cell.lower() for cell in cells if prose_words(cell)}
    differ = len(worded) > MOST_CHOICES or len(worded) == len(cells) > 1
    # A long list, as of countries, has short choices that all start with a capital.
    is_list = all(cell[0].isupper() for cell in cells) and sum(map(prose_words, cells)) <= 3 * len(
        cells
    )
    return differ and not is_list and not _are_ticked(cells)


def _whole_copy(table: pd.DataFrame, name: str, others: Sequence[str]) -> str:
    """The column that holds in full what `name` cuts off with an ellipsis, if there is one."""
    rows = table.iloc[:: max(1, len(table) // _SAMPLE_CELLS)]
    ends = {
        row: cell[: mark.start()].rstrip()[-20:]
        for row, cell in enumerate(rows[name].tolist())
        if (mark := _ELLIPSIS.search(cell, max(len(cell) - 100, 0)))
    }
    for other in others if ends else ():
        cells = rows[other].tolist()
        goes_on = sum(end in cells[row] for row, end in ends.items()) > len(ends) / 2
        if goes_on and rows[other].str.len().sum() > rows[name].str.len().sum():
            return other
    return ""
