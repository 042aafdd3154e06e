"""Takes out of a quotation what would lead a reader to a person."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from coclust.analysis.documents.search import any_of, search_spans
from coclust.corpus.text.contacts import HIDDEN, contact_spans
from coclust.run import Run
from coclust.store.person_names import name_finder
from coclust.store.report_plan import ReportPlan

NAME = "[name]"
_SHORTEST_ID = 3

Mask = tuple[int, int, str]  # start, end, and what is printed in their place


class Piece(NamedTuple):
    """A stretch of a quotation."""

    text: str
    mask: str = ""  # what is printed in its place, if it is masked


def masks(run: Run, row: int, text: str, plan: ReportPlan) -> list[Mask]:
    """For some text of a row: those that are found, less and plus the user's own choices."""
    found = _found(run, row, text) if plan.mask else []
    shown = {each.casefold() for each in plan.unmask_words}
    kept = [each for each in found if text[each[0] : each[1]].casefold() not in shown]
    return kept + _occurrences(plan.mask_words, text)


def pieces(text: str, masked: Iterable[Mask], start: int, end: int) -> list[Piece]:
    """The text from `start` to `end`. Masks that overlap become one."""
    found, done = list[Piece](), start
    for first, last, mask in sorted(masked, key=lambda each: (each[0], -each[1])):
        if last <= done or first >= end:
            continue
        if first < done and found:
            found[-1] = found[-1]._replace(text=found[-1].text + text[done:last])
        else:
            found += [Piece(text[done:first]), Piece(text[first:last], mask)]
        done = last
    return [each for each in (*found, Piece(text[done:end])) if each.text]


def masked_words(run: Run, plan: ReportPlan) -> set[str]:
    """The words that quotations mask, and which no list of words may then give away."""
    masked, shown = (
        {word for each in chosen for word in each.casefold().split()}
        for chosen in (plan.mask_words, plan.unmask_words)
    )
    if run.corpus.texts is None or not plan.mask:
        return masked
    finder = name_finder(run.corpus)
    words = {word for each in run.matrix.words for word in each.split()}
    return masked | {
        word
        for word in words
        if word.casefold() not in shown and (finder.is_name(word) or any(contact_spans(word)))
    }


def _found(run: Run, row: int, text: str) -> list[Mask]:
    """Stop words are here because they are often names, and the id because people sign with it."""
    found = [*contact_spans(text), *((*span, NAME) for span in name_finder(run.corpus).spans(text))]
    if words := run.settings.text.stop_words:
        found += [(*span, HIDDEN) for span in search_spans(run, text, any_of(words))]
    if column := run.corpus.layout.id_column:
        own = run.corpus.table[column].iloc[row].strip()
        if len(own) >= _SHORTEST_ID and not own.isdigit():
            found += _occurrences([own], text)
    return found


def _occurrences(phrases: Iterable[str], text: str) -> list[Mask]:
    """As whole words. Scripts without capitals may have no spaces either, so there anywhere."""
    patterns = (
        rf"(?<!\w){re.escape(each)}(?!\w)" if each.lower() != each.upper() else re.escape(each)
        for each in filter(None, phrases)
    )
    return [(*found.span(), HIDDEN) for each in patterns for found in re.finditer(each, text, re.I)]
