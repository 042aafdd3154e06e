"""Dates as people save them. A column is read as a whole, so one cell can settle its order."""

import re
import unicodedata
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from coclust.corpus.text.no_answer import is_no_answer

DAY_FIRST, MONTH_FIRST = "dmy", "mdy"

_MOSTLY = 0.9  # of the filled cells must be dates: a few typing slips do not spoil a column
_TRIED_FIRST = 50  # cells, so that a column of prose is turned down at once
_LONGEST = 80  # characters
_CENTURY_TURN = 69  # a two-digit year from here on is 19xx, as in POSIX

# English, French, German, Spanish, Portuguese, Italian and Dutch, without their accents.
_MONTH_NAMES = (
    "january janvier januar janner enero janeiro gennaio januari",
    "february fevrier februar febrero fevereiro febbraio februari",
    "march mars marz marzo marco maart mrz mrt",
    "april avril abril aprile",
    "may mai mayo maio maggio mei",
    "june juin juni junio junho giugno",
    "july juillet juli julio julho luglio",
    "august aout agosto augustus",
    "september septembre septiembre setembro settembre",
    "october octobre oktober octubre outubro ottobre",
    "november novembre noviembre novembro",
    "december decembre dezember diciembre dezembro dicembre",
)
_MONTHS = {
    name[:length]: number
    for number, names in enumerate(_MONTH_NAMES, start=1)
    for name in names.split()
    for length in (3, 4, None)
    if name[:length] != "jui"  # juin or juillet
}
_CLOCK = re.compile(
    r"(?:t|\s(?:(?:at|a las?|as?|um|om|alle)\s)?|^|(?<=[a-z]\d{4}):)"  # SAS writes 01MAR2025:10:00
    r"(?P<hour>\d\d?)(?:[:h]|(?:(?<=\s\d\d)|(?<=\d\s\d))\.(?=\d\d(?:\.\d\d)?$))(?P<minute>\d\d)"
    r"(?:[:.](?P<second>\d\d)(?:[.,]\d+)?)?\s*(?:(?P<half>[ap])\.?\s?m\b\.?)?"
    r"\s*(?:z\b|\b(?:utc|msk|[a-z]{1,4}t)\b(?! \d\d?\b))?"  # a zone, but not "oct 3"
    r"\s*(?:[+-]\d\d?(?::?\d\d)?\b)?\s*(?:\([a-z ]+\))?"
)
_HALF_FIRST = re.compile(r"(?:上午|午前|오전|(下午|午後|오후)) ?([\d:]+)")
_WEEKDAY = re.compile(
    r"\b(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?"
    r"|[a-z]{3,8}(?:di|tag|dag|-feira)|dimanche|mittwoch|domenica|domingo|saba[td]o"
    r"|lunes|martes|miercoles|jueves|viernes)\b\.?"
)
_FILLER = re.compile(r"(?<=\d)(?:st|nd|rd|th|er)\b|\b(?:of|del?)\b")
_LEAD_IN = re.compile(r"^(?:[a-z]+ed|written|date):? (?:(?:[a-z]+ ){0,6}on:? )?")
# Numbers are dates only in a column that is named for them: an id or a price may look the same.
_DATE_NAME = re.compile(
    r"date|datum|fecha|timestamp|created|posted|submitted|published|updated|utc|epoch|unix"
    r"|^(?:time|day)$|_at$",
    re.IGNORECASE,
)
_COUNTED_TIMES = (
    (r"(?:[3-9]\d{8}|[12]\d{9})(?:\.\d+)?", "s", "unix"),
    (r"(?:[3-9]\d{11}|[12]\d{12})(?:\.0)?", "ms", "unix"),
    (r"[2-5]\d{4}(?:\.\d+)?", "D", "1899-12-30"),  # a spreadsheet's day number
)
_YEAR = r"(?P<year>1[5-9]\d\d|2[01]\d\d)"
_ANY_YEAR = r"(?P<year>1[5-9]\d\d|2[01]\d\d|\d\d)"
_DAY, _MONTH, _NAME = r"(?P<day>\d\d?)", r"(?P<month>\d\d?)", r"(?P<name>[a-z]{3,10})"
_GAP, _NAME_GAP = r"[-/.年月년월] ?", r"[-/., ]*"
_SHAPES = [
    re.compile(shape)
    for shape in (
        rf"{_YEAR}{_GAP}{_MONTH}{_GAP}{_DAY}[日일]?",
        rf"(?P<first>\d\d?)(?P<gap>[-/.]) ?(?P<second>\d\d?)(?P=gap) ?{_ANY_YEAR}",
        r"(?P<year>19\d\d|20\d\d)(?P<month>\d\d)(?P<day>\d\d)(?:t?\d{6}z?)?",
        rf"{_DAY}{_NAME_GAP}{_NAME}{_NAME_GAP}{_ANY_YEAR}",
        rf"{_NAME}{_NAME_GAP}{_DAY}[-/., ]+{_ANY_YEAR}",
        rf"{_YEAR}{_NAME_GAP}{_NAME}(?:{_NAME_GAP}{_DAY})?",
        rf"{_NAME}{_NAME_GAP}{_YEAR}",
        rf"{_NAME}-(?P<year>\d\d)",  # how Excel shows a month
        rf"{_YEAR}(?:[-/年]|m){_MONTH}月?",  # not 2025.10, which is a number
        rf"{_MONTH}[-/]{_YEAR}",
    )
]
_PARTS = ["year", "month", "day", "seconds", "swappable", "has_day"]


@dataclass(frozen=True, eq=False)
class Dates:
    times: pd.Series  # by the clock as written, whatever its zone; NaT where a cell is no date
    precision: str  # "day", "month" or "year": the finest period that is sure
    order: str  # DAY_FIRST or MONTH_FIRST, or "" if the cells leave no choice
    ambiguous: bool  # both orders fit and none was given, so only the year is sure
    example: str  # a cell that the two orders read differently, or else any date


def read_dates(
    cells: pd.Series, order: str = "", files: np.ndarray | None = None, declared: bool = False
) -> Dates | None:
    """The column as dates, or None if it holds something else. Bare years are not dates.

    `order` counts only where the column's own cells leave it open. `files` numbers the file that
    each cell came from, as each may have its own order. `declared` says that these are dates.
    """
    codes, distinct = pd.factorize(cells.str.strip())
    if declared or _DATE_NAME.search(str(cells.name)):
        distinct = _written_out(pd.Series(distinct, dtype="str"))
    values = distinct.tolist()
    if not any(map(_parts, values[:: max(1, len(values) // _TRIED_FIRST)])):
        return None
    parts = pd.DataFrame([_parts(value) or (np.nan,) * len(_PARTS) for value in values])
    parts = parts.set_axis(_PARTS, axis=1).astype(float)
    sizes = np.bincount(codes, minlength=len(values))
    readings = {each: _times(parts, each) for each in (MONTH_FIRST, DAY_FIRST)}
    read = {each: sizes[times.notna()].sum() for each, times in readings.items()}
    if files is not None and (orders := _own_orders(readings, codes, files)):
        return _file_by_file(cells, order, files, orders)
    unread = np.flatnonzero(parts["year"].isna())
    blank = sum(sizes[at] for at in unread if not values[at] or is_no_answer(values[at]))
    if max(read.values()) < max(1, _MOSTLY * (len(cells) - blank)):
        return None

    differing = (parts["swappable"] == 1) & (parts["month"] != parts["day"])
    differing &= readings[MONTH_FIRST].notna() & readings[DAY_FIRST].notna()
    example = values[(differing if differing.any() else parts["year"].notna()).idxmax()]
    both_fit = read[MONTH_FIRST] == read[DAY_FIRST] and bool(differing.any())
    dotted = bool(re.match(r"\d\d?\.", example))  # which nobody writes with the month first
    ambiguous = both_fit and not order and not dotted
    if both_fit:
        order = order or (DAY_FIRST if dotted else MONTH_FIRST)
    else:
        order = max(read, key=read.__getitem__)
    precision = "year" if ambiguous else "day" if parts["has_day"].min() == 1 else "month"
    times = pd.Series(readings[order].to_numpy()[codes], cells.index)
    return Dates(times, precision, order if both_fit else "", ambiguous, example)


def _written_out(values: pd.Series) -> pd.Series:
    for shape, unit, origin in _COUNTED_TIMES:
        if (found := values.str.fullmatch(shape)).any():
            times = pd.to_datetime(values[found].astype(float), unit=unit, origin=origin)
            values = values.mask(found, times.dt.round("s").dt.strftime("%Y-%m-%d %H:%M:%S"))
    return values


def _own_orders(
    readings: dict[str, pd.Series], codes: np.ndarray, files: np.ndarray
) -> dict[int, str]:
    """The order that each file's cells prove, if two files prove different ones."""
    month, day = (readings[each].notna().to_numpy(int)[codes] for each in (MONTH_FIRST, DAY_FIRST))
    leads = enumerate(np.bincount(files, day - month))
    orders = {file: DAY_FIRST if lead > 0 else MONTH_FIRST for file, lead in leads if lead}
    return orders if len(set(orders.values())) > 1 else {}


def _file_by_file(
    cells: pd.Series, order: str, files: np.ndarray, orders: dict[int, str]
) -> Dates | None:
    read = [read_dates(own, orders.get(file, order)) for file, own in cells.groupby(files)]
    found = [each for each in read if each]
    if not found:
        return None
    least_sure = max(found, key=lambda each: ("day", "month", "year").index(each.precision))
    times = pd.concat([each.times for each in found]).reindex(cells.index)
    return replace(least_sure, times=times)


def month_numbers(cells: pd.Series) -> pd.Series | None:
    """1 to 12 for a column of bare month names, NaN where blank; None for any other column."""
    numbers = {
        cell: _MONTHS.get(_plain(cell).rstrip("."))
        for cell in cells.unique()
        if cell.strip() and not is_no_answer(cell)
    }
    if not numbers or not all(numbers.values()):
        return None
    return cells.map(numbers).astype(float)


def _plain(cell: str) -> str:
    cell = cell[: _LONGEST + 1].strip().lower()
    if cell.isascii():
        return cell
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", cell))
    return unicodedata.normalize("NFC", unaccented)


def _parts(cell: str) -> tuple[int, int, int, int, bool, bool] | None:
    """The values of _PARTS. In a swappable cell, the first number is taken for the month."""
    text, seconds = _plain(cell), 0
    text = _HALF_FIRST.sub(lambda time: f" {time[2]} {'pm' if time[1] else 'am'}", text)
    if clock := _CLOCK.search(text):
        hour = int(clock["hour"])
        if clock["half"]:
            hour = hour % 12 + 12 * (clock["half"] == "p")
        seconds = 3600 * hour + 60 * int(clock["minute"]) + int(clock["second"] or 0)
        text = f"{text[: clock.start()]} {text[clock.end() :]}"
    text = " ".join(_FILLER.sub("", _WEEKDAY.sub("", text)).split()).strip(" ,.")
    text = _LEAD_IN.sub("", text)  # as in "Reviewed on 3 May 2024"
    shape = next(filter(None, (each.fullmatch(text) for each in _SHAPES)), None)
    if shape is None:
        return None
    found = shape.groupdict()
    month = found.get("month") or found.get("first") or _MONTHS.get(found["name"])
    if not month:
        return None
    year, day = int(found["year"]), found.get("day") or found.get("second")
    if year < 100:
        year += 1900 if year >= _CENTURY_TURN else 2000
    return year, int(month), int(day or 1), seconds, "first" in found, bool(day)


def _times(parts: pd.DataFrame, order: str) -> pd.Series:
    swapped = (parts["swappable"] == 1) & (order == DAY_FIRST)
    month, day = parts["month"], parts["day"]
    calendar = parts[["year"]].assign(month=month.mask(swapped, day), day=day.mask(swapped, month))
    days = pd.to_datetime(calendar, errors="coerce")
    return days + pd.to_timedelta(parts["seconds"], unit="s")
