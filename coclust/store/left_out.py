"""Themes that the user left out of the report, followed through whatever becomes of them.

Two things are remembered. The themes' numbers lead to their later parts and heirs. Their texts stay
withheld wherever they go, and a theme that mostly consists of them is left out as well: that is
what holds after a fresh start, when the numbers mean nothing.
"""

from base64 import b64decode, b64encode
from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from coclust.algorithms.model import OTHER
from coclust.cache import cached
from coclust.corpus.model import Corpus
from coclust.run import Run
from coclust.store.report_plan import ReportPlan
from coclust.themes.document_ids import contents
from coclust.themes.model import Themes
from coclust.workspace.saved_runs import SavedRun


def themes_left_out(run: Run, plan: ReportPlan) -> frozenset[int]:
    """With their sub-themes, and with OTHER if the user chose it."""
    is_same = plan.themes_of in ("", _origin(run))
    gone = _with_successors(run.themes, plan) if is_same else set()
    held = pd.Series(_is_remembered(run, plan)).groupby(run.clustering.doc_labels).mean()
    gone |= {theme for theme in held.index[held >= 0.5].tolist() if theme != OTHER}
    return frozenset(gone | ({OTHER} & {*plan.leave_out_themes}))


def withheld_documents(run: Run, plan: ReportPlan) -> np.ndarray:
    """For each document, whether it is or was in a theme that is left out."""
    return _is_remembered(run, plan) | _is_in(run, themes_left_out(run, plan))


def leaving_out(run: Run, plan: ReportPlan, themes: Collection[int]) -> dict[str, Any]:
    """The plan's new fields, if these are to be the themes left out. The others come back."""
    chosen = {*themes, *(each for theme in themes for each in run.themes.sub_themes(theme))}
    back = _members(run, themes_left_out(run, plan) - chosen)
    return {
        "leave_out_themes": tuple(themes),
        "themes_of": _origin(run),
        "themes_before": max(
            run.themes.next_number("doc"), int(run.clustering.doc_labels.max()) + 1
        ),
        "withheld": _packed(np.setdiff1d(_unpacked(plan.withheld), back), _members(run, chosen)),
    }


def with_members_in(chosen_in: SavedRun, plan: ReportPlan) -> ReportPlan:
    """`plan` also withholds all that its themes last held, in the run where the user chose them."""
    members = _members(chosen_in, _with_successors(chosen_in.themes, plan))
    return replace(plan, withheld=_packed(_unpacked(plan.withheld), members))


def withholding(corpus: Corpus, rows: np.ndarray) -> str:
    """A plan's `withheld`, for these rows."""
    return _packed(_hashes(corpus)[rows])


def _origin(run: Run) -> str:
    """The same for a run and all the themes that grow from it, whose numbers mean the same."""
    return run.themes.origin or run.unfiltered.id


def _with_successors(themes: Themes, plan: ReportPlan) -> set[int]:
    """A theme that took one in has its name in its note, so it is left out too."""
    records = {n: each for (side, n), each in themes.records.items() if side == "doc"}
    gone: set[int] = set()
    found = {*plan.leave_out_themes} - {OTHER}
    while found := found - gone:
        gone |= found
        found = {themes.successor("doc", each) for each in found} - {OTHER}
        found |= {
            number
            for number, each in records.items()
            if each.parent in gone or (each.split_from in gone and number >= plan.themes_before)
        }
    return gone


def _is_in(run: Run | SavedRun, themes: Collection[int]) -> np.ndarray:
    """Other is left out for tidiness, and what it holds may be quoted once it finds a theme."""
    return np.isin(run.clustering.doc_labels, [each for each in themes if each != OTHER])


def _members(run: Run | SavedRun, themes: Collection[int]) -> np.ndarray:
    return _hashes(run.corpus)[run.matrix.rows[_is_in(run, themes)]]


def _is_remembered(run: Run, plan: ReportPlan) -> np.ndarray:
    if not plan.withheld:
        return np.zeros(len(run.matrix.rows), bool)
    return np.isin(_hashes(run.corpus)[run.matrix.rows], _unpacked(plan.withheld))


@cached()
def _hashes(corpus: Corpus) -> np.ndarray:
    """Short ones, as every step of the history stores the plan."""
    return pd.util.hash_array(np.array(contents(corpus), object)).astype("<u4")


def _packed(*hashes: np.ndarray) -> str:
    return b64encode(np.unique(np.concatenate(hashes)).astype("<u4").tobytes()).decode()


def _unpacked(packed: str) -> np.ndarray:
    return np.frombuffer(b64decode(packed), "<u4")
