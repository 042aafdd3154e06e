"""A column's categories: which are one, which order they have, and cells that hold several."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from coclust.corpus.text.no_answer import is_no_answer
from coclust.corpus.text.words import fold

_SCALES = [
    scale.split(", ")
    for scale in (
        "strongly disagree, disagree, somewhat disagree, tend to disagree, neutral, neither, "
        "neither agree nor disagree, tend to agree, somewhat agree, agree, strongly agree",
        "extremely dissatisfied, very dissatisfied, dissatisfied, fairly dissatisfied, "
        "somewhat dissatisfied, neutral, neither, neither satisfied nor dissatisfied, "
        "somewhat satisfied, fairly satisfied, satisfied, very satisfied, extremely satisfied",
        "extremely unlikely, very unlikely, unlikely, somewhat unlikely, neutral, "
        "neither likely nor unlikely, somewhat likely, likely, very likely, extremely likely",
        "terrible, very poor, very bad, poor, bad, fair, average, neither good nor poor, good, "
        "very good, excellent",
        "never, rarely, seldom, occasionally, sometimes, often, very often, usually, always",
        "very low, low, medium, moderate, high, very high",
        "very negative, negative, neutral, positive, very positive",
        "monday, tuesday, wednesday, thursday, friday, saturday, sunday",
    )
]
_AMOUNT = r"[$€£]?(\d+(?:,\d{3})*(?:\.\d+)?)(k\b)?"
_BELOW = r"under|below|less than|fewer than|up to|<=?|≤"
_ABOVE = r"over|above|more than|>=?|≥"
_BAND = re.compile(rf"(?:aged? )?(?:({_BELOW})|({_ABOVE}))? ?{_AMOUNT}(.*)")
_RANGE_END = re.compile(r" ?(?:[-–—+]|to |(?:\w+ )?(?:or|and) )")
_DAYS_IN = {"week": 7, "month": 30, "year": 365}

_SAYS_SEVERAL = re.compile(
    r"all that apply|(?:select|tick|check|choose) all|^(?:(?:author|index) )?(?:keywords|tags)$"
    r"|^(?:authors|hashtags|au|kw|de)$",
    re.IGNORECASE,
)
_SEPARATORS = (";", "|", "\n", ",")
_LONGEST_OPTION = 80  # characters, on average


def value_key(value: str) -> str:
    """Values that differ only in case or white space are one."""
    return " ".join(fold(value).split())


def ranks(keys: Sequence[str]) -> dict[str, float]:
    """A place for each value, if they are the points of a known scale or bands such as "6-10"."""
    answers = [key for key in keys if key and key != "other" and not is_no_answer(key)]
    if len(answers) < 2:
        return {}
    for scale in _SCALES:
        if set(answers) <= set(scale):
            return {key: scale.index(key) for key in answers}
    bands = {key: found for key in answers if (found := _BAND.fullmatch(key))}
    has_range = any(each[1] or each[2] or _RANGE_END.match(each[5]) for each in bands.values())
    if len(bands) < len(answers) or not has_range:
        return {}
    return {key: _start(band) for key, band in bands.items()}


def _start(band: re.Match[str]) -> float:
    below, above, amount, thousands, rest = band.groups()
    in_thousands = thousands or re.match(r" ?[-–] ?[$€£]?\d+k\b", rest)
    days = next((days for unit, days in _DAYS_IN.items() if unit in rest), 1)
    start = float(amount.replace(",", "")) * (1000 if in_thousands else 1) * days
    return start + 1e-6 * (bool(above) - bool(below))


def in_natural_order(key: str) -> str:
    """Sorts "wave 2" before "wave 10"."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), key)


def split_cells(name: str, cells: Sequence[str], declared: bool) -> list[list[str]] | None:
    """The values in each of a column's different cells, or None if a cell is one value."""
    mark = next((each for each in _SEPARATORS if any(each in cell for cell in cells)), "")
    if not mark:
        return [[cell] for cell in cells] if declared else None
    outside_brackets = re.compile(re.escape(mark) + r"(?![^()]{0,200}\))")
    lists = [[each.strip() for each in outside_brackets.split(cell)] for cell in cells]
    lists = [[each for each in parts if each] for parts in lists]
    if mark == ",":
        lists = _rejoined(lists)
    return lists if declared or _SAYS_SEVERAL.search(name) or _are_options(lists) else None


def _rejoined(lists: list[list[str]]) -> list[list[str]]:
    """An option may hold a comma itself, as "Bus, tram or train" does. Its halves never part."""
    uses = Counter(each for parts in lists for each in parts)
    pairs = Counter(pair for parts in lists for pair in pairwise(parts))
    joined = []
    for parts in lists:
        options = parts[:1]
        for first, second in pairwise(parts):
            always_together = pairs[first, second] == uses[first] == uses[second]
            if always_together and first[0].isupper() and second[0].islower():
                options[-1] += f", {second}"
            else:
                options.append(second)
        joined.append(options)
    return joined


def _are_options(lists: list[list[str]]) -> bool:
    """Options turn up in different places of a cell. The parts of "Austin, TX" do not."""
    places = defaultdict(set)
    for parts in lists:
        for place, each in enumerate(parts):
            places[each].add((place == 0, place == len(parts) - 1))
    listed = [each for parts in lists if len(parts) > 1 for each in parts]
    moving = sum(len(places[each]) > 1 for each in listed)
    is_short = sum(map(len, listed)) <= _LONGEST_OPTION * len(listed)
    return bool(listed) and is_short and moving > 2 / 3 * len(listed)
