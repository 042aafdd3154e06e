"""Which documents a report quotes, and how each is printed."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from coclust.analysis.base import base_of
from coclust.analysis.documents.excerpts import excerpt
from coclust.analysis.documents.mentions import mention_spans, mention_table
from coclust.analysis.documents.ranking import best_first, typicality
from coclust.analysis.documents.tone import has_tone, theme_mentions
from coclust.analysis.findings.columns import read_column
from coclust.analysis.words.tables import top_columns
from coclust.cache import cached
from coclust.corpus.text.contacts import without_contacts
from coclust.corpus.text.markup import SOFT_HYPHEN, without_markup
from coclust.run import Run, by_clusters
from coclust.store.masking import Piece, masks, pieces
from coclust.store.report_plan import ReportPlan

_QUOTED, _CANDIDATES = 3, 20
_SHORTEST, _LONGEST, _LONGEST_STARRED = 45, 260, 1500  # characters
_MARGIN = 2000  # characters around a quotation that are read, so that no mask is cut in half
_ADDRESSEES = re.compile(r"^[\s:.]*(?:@\w+[\s:,]+)*|(?:\s+https?://\S+)+\s*$")
_SENTENCE_END = re.compile(r"(?<=\w{3})[.!?]+[\"”’')]*\s|[。！？]")


@dataclass(frozen=True)
class Quotation:
    key: str  # its `text_key`
    pieces: list[Piece]
    source: str  # the cells of the columns that the user asked to cite
    starred: bool


def text_key(text: str) -> str:
    """It outlives a change of rows, and is the same in a shared copy."""
    return _hashed(without_contacts(text))


def is_left_out(text: str, plan: ReportPlan) -> bool:
    """Format 2 made its keys from the text with its contact details."""
    keys = plan.leave_out_texts
    return bool(keys) and (_hashed(text) in keys or text_key(text) in keys)


def theme_quotations(
    run: Run, theme: int, quotable: np.ndarray, plan: ReportPlan
) -> list[Quotation]:
    """The starred documents, or else a few typical ones. Other and a parent have none."""
    if run.corpus.texts is None:
        return []
    inside = quotable & (run.clustering.doc_labels == theme)
    starred = np.flatnonzero(inside & np.isin(run.matrix.rows, run.themes.starred)).tolist()
    if starred or theme < 0 or run.themes.sub_themes(theme):
        return _printed(run, starred, plan, starred=True)
    docs = best_first(inside, _typicality(run)).tolist()
    if len(docs) < _QUOTED:  # as for a theme that people speak of only beside another
        others = np.flatnonzero(quotable & ~inside & mention_table(run)[:, [theme]].toarray()[:, 0])
        docs += [doc for doc in others.tolist() if len(_text(run, doc)) <= _LONGEST]
    if not has_tone(run) or not docs:
        return examples(run, docs, plan)
    # Each tone gets its share of the quotations, so that they agree with the theme's balance.
    tones = theme_mentions(run, theme).set_index("doc")["tone"]
    votes = tones[base_of(run).inside[tones.index]].value_counts()
    offered = {tone: tones[docs].index[tones[docs] == tone].tolist() for tone in votes.index}
    claims = [
        (votes[tone] / (seat + 0.5), tone)
        for tone, own in offered.items()
        for seat in range(min(len(own), _QUOTED))
    ]
    seats = Counter(tone for _, tone in sorted(claims, reverse=True)[:_QUOTED])
    return [each for tone, n in seats.items() for each in examples(run, offered[tone], plan, n)]


@cached(by_clusters)
def _typicality(run: Run) -> np.ndarray:
    """By meaning where the run has it: an odd remark can be full of its theme's words."""
    meaning, labels = run.features.meaning, run.clustering.doc_labels
    if meaning is None:
        return typicality(run)
    scores, usual = np.zeros(len(labels)), meaning.mean(axis=0)
    for theme in run.clustering.ids("doc"):
        own = meaning[labels == theme]
        # Near the theme's centre, and leaning away from what every text says.
        scores[labels == theme] = own @ (own.mean(axis=0) - usual / 2)
    return scores


def examples(run: Run, docs: list[int], plan: ReportPlan, most: int = _QUOTED) -> list[Quotation]:
    """The clearest of the first few `docs`, each unlike the others."""
    if run.corpus.texts is None:
        return []
    counts, distinct = run.matrix.counts, dict[int, set[int]]()
    for doc in docs:
        words = set(counts.indices[counts.indptr[doc] : counts.indptr[doc + 1]].tolist())
        if all(2 * len(words & each) <= len(words | each) for each in distinct.values()):
            distinct[doc] = words
        if len(distinct) == _CANDIDATES:
            break
    return _printed(run, sorted(distinct, key=lambda doc: _flaws(run, doc))[:most], plan)


def _flaws(run: Run, doc: int) -> int:
    """What makes a quotation harder to read. It ignores the user's masks, so that a click on a word
    does not bring up another quotation."""
    row, text = int(run.matrix.rows[doc]), _clean(_text(run, doc)[: 2 * _LONGEST])
    mentions = mention_table(run).indptr
    return sum(
        (
            not _SHORTEST <= len(text) <= _LONGEST,
            text.isupper(),
            text[:1].islower(),
            mentions[doc + 1] - mentions[doc] > 1,
            2 * bool(masks(run, row, text[:_LONGEST], ReportPlan())),
        )
    )


def _printed(
    run: Run, docs: Iterable[int], plan: ReportPlan, starred: bool = False
) -> list[Quotation]:
    """Nothing takes the place of one that is left out: it would go out unseen."""
    length = _LONGEST_STARRED if starred else _LONGEST
    return [
        Quotation(text_key(text), _passage(run, doc, length, plan), _cited(run, doc, plan), starred)
        for doc in docs
        if not is_left_out(text := _text(run, doc), plan)
    ]


def _passage(run: Run, doc: int, length: int, plan: ReportPlan) -> list[Piece]:
    """A short text whole. Of a long one, the sentences from where it turns to its theme."""
    whole = _text(run, doc)
    near = _turning_point(run, doc, length) if len(whole) > length else 0
    first = max(near - _MARGIN, 0)
    text = _clean(whole[first : near + length + _MARGIN])
    start, end = _sentences(text, len(_clean(whole[first:near])), length)
    found = pieces(text, masks(run, int(run.matrix.rows[doc]), text, plan), start, end)
    return [Piece("… ")] * bool(first or start) + found + [Piece(" …")] * (end < len(text))


def _turning_point(run: Run, doc: int, length: int) -> int:
    theme = run.clustering.doc_labels[doc]
    starts = (start for start, _, spoken in mention_spans(run, doc) if spoken == theme)
    if (start := next(starts, None)) is not None:
        return start
    return excerpt(run, doc, length, top_columns(run, "doc", 3).get(theme, np.zeros(0))).start


def _sentences(text: str, near: int, length: int) -> tuple[int, int]:
    """At most `length` characters: whole sentences where they fit, and otherwise whole words."""
    if len(text) <= length:
        return 0, len(text)
    breaks = [0, *(found.end() for found in _SENTENCE_END.finditer(text)), len(text)]
    before = (each for each in breaks[-2::-1] if near - length // 2 <= each <= near + 1)
    start = next(before, text.rfind(" ", near - _SHORTEST, near + 1) + 1 or near)
    limit = start + length
    ends = (each for each in breaks[::-1] if start + length // 2 <= each <= limit)
    end = next(ends, text.rfind(" ", limit - _SHORTEST, limit) + 1 or limit)
    return start, start + len(text[start:end].rstrip())


def _text(run: Run, doc: int) -> str:
    assert run.corpus.texts is not None
    return run.corpus.texts[run.matrix.rows[doc]]


def _clean(text: str) -> str:
    """On one line, without tags, entities, or a tweet's opening handles and closing links."""
    return " ".join(_ADDRESSEES.sub("", without_markup(text).replace(SOFT_HYPHEN, "")).split())


def _cited(run: Run, doc: int, plan: ReportPlan) -> str:
    columns = [read_column(run, name) for name in plan.cite]
    cells = [(each, each.values[each.codes[run.matrix.rows[doc]]]) for each in columns]
    # A bare "4" says nothing without its column's name.
    return " · ".join(
        f"{column.name} {cell}"
        if column.kind == "number" or len(cell) < 4
        else plan.printed(column.name, cell)
        for column, cell in cells
        if cell != column.values[-1]
    )


def _hashed(text: str) -> str:
    return hashlib.sha256(" ".join(text.split()).encode(errors="replace")).hexdigest()[:16]
