"""The choices that `Study.report` takes, as a plan."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from coclust.algorithms.model import OTHER
from coclust.analysis.findings.columns import read_column
from coclust.analysis.findings.filters import as_json, filtered
from coclust.analysis.findings.members import MENTIONS
from coclust.errors import InputError
from coclust.run import Run
from coclust.store.left_out import leaving_out
from coclust.store.quotations import text_key
from coclust.store.report_plan import Breakdown, ReportPlan
from coclust.themes.edits.labels import chosen, live_number

_AS_GIVEN = ("title", "summary", "unit", "appendix", "mask", "details")
_LISTS = (
    *("crosstabs", "trends", "waves", "cite", "mask_words", "unmask_words"),
    *("leave_out", "leave_out_themes", "leave_out_quotations"),
)
_BREAKDOWN_KEYS = ("column", "of", "percent", "period", "where")


def planned(plan: ReportPlan, run: Run, **choices: Any) -> ReportPlan:
    """`plan` with these choices in place of its own. One that cannot be met is an error."""
    for name, value in choices.items():
        if name == "where":
            filtered(run, value)
            changes: dict[str, Any] = {name: as_json(value or {})}
        elif name in _LISTS:
            changes = _fields(plan, run, name, _listed(value))
        elif name in _AS_GIVEN:
            changes = {name: value}
        else:
            known = ", ".join((*_AS_GIVEN, "where", *_LISTS))
            raise InputError(f"The report has no choice called {name}. Choose from {known}.")
        plan = replace(plan, **changes)
    return plan


def _listed(value: Any) -> tuple:
    is_one = isinstance(value, str | Mapping) or not isinstance(value, Iterable)
    return () if value is None else (value,) if is_one else tuple(value)


def _fields(plan: ReportPlan, run: Run, name: str, values: tuple) -> dict[str, Any]:
    match name:
        case "crosstabs" | "trends":
            as_trend = name == "trends"
            others = [each for each in plan.breakdowns if each.as_trend != as_trend]
            return {"breakdowns": (*others, *(_breakdown(run, each, as_trend) for each in values))}
        case "leave_out_themes":
            themes = [OTHER if each is None else live_number(run, "doc", each) for each in values]
            return leaving_out(run, plan, themes) | ({} if themes else {"withheld": ""})
        case "leave_out_quotations":
            texts = run.corpus.texts
            rows = chosen(run, np.array(values).tolist())
            return {"leave_out_texts": tuple(text_key(texts[row]) for row in rows) if texts else ()}
        case "cite":
            return {name: tuple(read_column(run, each).name for each in values)}
    return {name: tuple(map(str, values))}


def _breakdown(run: Run, given: str | Mapping[str, Any], as_trend: bool) -> Breakdown:
    values: dict[str, Any] = dict(given) if isinstance(given, Mapping) else {"column": given}
    if "column" not in values or not values.keys() <= set(_BREAKDOWN_KEYS):
        raise InputError(f"A crosstab or a trend needs a column, and takes: {_BREAKDOWN_KEYS}.")
    values["where"] = as_json(values.get("where") or {})
    wanted = Breakdown(counting=values.pop("of", MENTIONS), as_trend=as_trend, **values)
    wanted.crosstab(run).with_totals(wanted.percent)
    return wanted
