"""Headers of several rows, as Qualtrics, SurveyMonkey and Orange write them."""

import re
from collections.abc import Sequence
from itertools import zip_longest

Row = Sequence[str]

_PLAIN_CHOICES = ("", "Response", "Open-Ended Response")  # SurveyMonkey's, which name nothing
_ORANGE_TYPES = {"discrete", "continuous", "string", "time", "text", "basket", *"dcst"}
_ORANGE_FLAGS = re.compile(r"(\s*(class|meta|ignore|weight|[cmiw]|\w+=\S*)(\s|$))*")
_NUMBERED_CODE = re.compile(r"[A-Za-z_]+\d\S*")


def marked_block(rows: Sequence[Row]) -> range | None:
    """The header rows, where one of them could only have been written by a tool."""
    for place, row in enumerate(rows[1:], start=1):
        if _are_import_ids(row):
            return range(max(place - 2, 0), place + 1)
        if _are_monkey_choices(row, is_second=place == 1):
            return range(place - 1, place + 1)
    flags = len(rows) > 2 and _are_orange_flags(rows[2])
    if len(rows) > 2 and _are_orange_types(rows[1], flags):
        return range(2 + flags)
    return None


def _are_import_ids(row: Row) -> bool:
    return any(re.match(r"""\{\s*["']ImportId["']""", cell) for cell in row)


def _are_monkey_choices(row: Row, is_second: bool) -> bool:
    """The ids have no choice. "Response" alone is also a word, so it counts only in its place."""
    return "" in row and (
        "Open-Ended Response" in row or (is_second and not row[0] and "Response" in row)
    )


def _are_orange_types(row: Row, above_flags: bool) -> bool:
    """A type may also be a list of values, or one letter. Then only the flags make it sure."""
    types = [cell for cell in row if cell in _ORANGE_TYPES]
    if above_flags:
        return 2 * len(types) >= len(row)
    return len(types) == len(row) > 1 and not {"string", "s"}.isdisjoint(types)


def _are_orange_flags(row: Row) -> bool:
    return all(len(cell) < 200 and _ORANGE_FLAGS.fullmatch(cell) for cell in row)


def are_choices(upper: Row, lower: Row, body: Sequence[Row]) -> bool:
    """A question spans its choices, and so leaves gaps that the next row fills. That row has
    nothing of its own above the respondents' ids, where every row of data has something."""
    pairs = list(zip_longest(upper, lower, fillvalue=""))
    first = next((place for place, pair in enumerate(pairs) if any(pair)), 0)
    has_ids = all(first < len(row) and row[first] for row in body)
    spans = any(choice and not question for question, choice in pairs)
    is_title = sum(map(bool, upper)) == 1
    return spans and has_ids and not is_title and pairs[first][1] in ("", pairs[first][0])


def are_codes(upper: Row, lower: Row, signs: int) -> bool:
    """Codes such as Q1 above their wording. It takes two signs that the wording is not data:
    the caller's, or a name that stands in both rows, as "StartDate" above "Start Date"."""
    pairs = [pair for pair in zip_longest(upper, lower, fillvalue="") if any(pair)]
    echoes = sum(_letters(code) == _letters(wording) for code, wording in pairs)
    has_codes = echoes > 0 or any(map(_NUMBERED_CODE.fullmatch, upper))
    is_terse = sum(" " in code for code in upper) < len(pairs) / 2
    return all(map(all, pairs)) and has_codes and is_terse and signs + echoes >= 2


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()


def column_titles(rows: Sequence[Row]) -> tuple[list[str], Row]:
    """One title for each column of the header rows, and the columns' codes if they have any."""
    if len(rows) > 1 and marked_block([*rows, ["-"]]) and _ORANGE_TYPES & set(rows[1]):
        rows = rows[:1]
    rows = [row for row in rows if not _are_import_ids(row)] or rows
    if len(rows) == 1:
        return list(rows[0]), ()
    columns = [[cell.strip() for cell in each] for each in zip_longest(*rows, fillvalue="")]
    # Codes name every column, and nearly all have a wording; a question spans several choices.
    is_worded = all(each[0] or not each[-1] for each in columns) and 2 * sum(
        map(all, columns)
    ) > len(columns)
    if len(rows) == 2 and is_worded and set(_PLAIN_CHOICES[1:]).isdisjoint(rows[1]):
        return [wording or code for code, wording in columns], rows[0]
    titles, question = [], ""
    for asked, *choices in columns:
        question = asked or question
        parts = [question, *(choice for choice in choices if choice not in _PLAIN_CHOICES)]
        titles.append(
            " - ".join(filter(None, dict.fromkeys(parts))) if asked or any(choices) else ""
        )
    return titles, ()
