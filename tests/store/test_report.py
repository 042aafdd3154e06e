import html
import io
import re
from functools import cache
from importlib.resources import files

import numpy as np
import openpyxl
import pandas as pd
import pytest

from coclust.analysis.findings.members import members
from coclust.analysis.names import cluster_names
from coclust.corpus.model import RowFilter
from coclust.errors import InputError
from coclust.messages import percentage
from coclust.methods import METHODS
from coclust.pipeline import fit
from coclust.settings import Settings
from coclust.store import companions
from coclust.store.companions import companion_runs
from coclust.store.quotations import text_key
from coclust.store.report import report_html
from coclust.store.report_plan import SECTIONS, Breakdown, ReportPlan
from coclust.store.workbook import workbook
from coclust.themes.edits.labels import with_fields
from coclust.themes.model import Theme
from coclust.themes.verdicts import STAR, Verdict
from tests.analysis.findings import (
    PARENT,
    STORY,
    SUB_THEMES,
    counted_towards,
    exported,
    shaped_run,
    three_waves,
)
from tests.analysis.runs import SHAPES
from tests.store.runs import corpus_of, said, teaching_run, teaching_table
from tests.study.planted import planted_corpus, planted_study, planted_table, theme_of

PLOTLY = (files("plotly") / "package_data" / "plotly.min.js").read_text("utf-8")
QUICK = ("word map", "curves")


def ours(run, *others, **plan):
    """All of the report but Plotly's own script."""
    return report_html(run, others, ReportPlan(**plan)).decode().replace(PLOTLY, "")


def section(report, name):
    return re.search(rf'<section id="{name}">(.*?)</section>', report, re.DOTALL)[1]


def charts(report):
    return re.findall(r'<div id="(\w+)"></div>', report)


def quotations(report):
    return [html.unescape(each) for each in re.findall(r"<q>([^<]*)", report)]


def table_rows(report):
    rows = [re.findall(r"<t[hd]\b.*?</t[hd]>", row) for row in report.split("<tr")[1:]]
    return [[html.unescape(re.sub(r"<.*?>", " ", cell)).split() for cell in row] for row in rows]


def cards(report):
    found = re.findall(r'<article data-theme="(-?\d+)">(.*?)</article>', report, re.DOTALL)
    return {int(theme): card for theme, card in found}


@pytest.mark.parametrize("method", METHODS)
def test_it_leads_with_the_themes_and_has_the_three_views_on_request(method):
    run = teaching_run(method)
    others = teaching_run("ibcc"), teaching_run("aibcc")
    report = ours(run, *others, appendix=True, leave_out=("word map",))
    assert charts(report) == ["before", "after", "blocks", "annealing", "trajectory"]
    assert report.count("From a second run") == (1 if method in ("ibcc", "aibcc") else 2)
    report = ours(run, *others, breakdowns=(Breakdown("topic"),))
    sections = re.findall(r'<section id="(.*?)">', report)
    assert sections == ["themes", "crosstabs", "quotations", "method"]
    assert not re.findall(r"\b[DW]\d+\b|<script|<svg|IBCC", report)
    for cluster in run.clustering.ids("doc"):
        own = {run.corpus.texts[n] for n in run.matrix.rows[run.clustering.doc_labels == cluster]}
        assert cluster_names(run, "doc")[cluster] in html.unescape(cards(report)[cluster])
        for each in quotations(cards(report)[cluster]) or ["none"]:
            assert any(each.strip("… ") in text for text in own)


def test_every_figure_is_that_of_the_exported_table():
    wanted = (
        Breakdown("region", "themes"),
        Breakdown("date", "themes", period="month", as_trend=True),
    )
    rows, report = exported(shaped_run()), ours(shaped_run(), breakdowns=wanted)
    names = members(shaped_run()).lines.set_index("name")["cluster"]

    def cluster_of(words):
        return names.get(" ".join(words), -1)

    ranked = table_rows(section(report, "themes"))[1:]
    for name, share, _, count in ranked:
        inside = counted_towards(rows, cluster_of(name), "mentions")
        assert share + count == [percentage(inside.mean()), str(inside.sum())]
    counts = [int(row[3][0]) for row in ranked if cluster_of(row[0]) not in (-1, *SUB_THEMES)]
    assert counts == sorted(counts, reverse=True) and len(counts) > 4
    assert "checked at random, 4 belonged" in cards(report)[5]

    heading, *lines, bases = table_rows(section(report, "crosstabs"))
    levels, regions = [cell[0].title() for cell in heading[1:-1]], rows["region"].str.title()
    assert [int(cell[0]) for cell in bases[1:]] == [*regions.value_counts()[levels], len(rows)]
    drawn = []
    for name, *cells in lines:
        inside = counted_towards(rows, cluster_of(name))
        shares = [*inside.groupby(regions).mean()[levels], inside.mean()]
        assert [cell[0] for cell in cells] == [percentage(share) for share in shares]
        drawn += shares[:-1]
    bars = map(float, re.findall(r"--bar:([\d.]+)", section(report, "crosstabs")))
    assert list(bars) == pytest.approx([each / max(drawn) for each in drawn], abs=1e-3)

    trends = section(report, "trends")
    assert f"With no date: {(rows['date'] == '').sum()} of {len(rows)}." in trends
    by_month = counted_towards(rows, PARENT).groupby(rows["month"]).agg(["sum", "size"])
    assert re.findall(r"<title>(.*?)</title>", trends.split("</figure>")[0]) == [
        f"{month}: {count} of {base}" for month, count, base in by_month[1:].itertuples()
    ]


@cache
def confidential_run():
    book = openpyxl.Workbook()
    book.active.append(["SECRET title: do not forward"])
    book.active.append(["Name", "SECRET pay", "SECRET consent", "Comment"])
    contacts = "@SECRETbird secret@corp.example 555-0199 secretcorp"
    for n, text in enumerate(teaching_table()["text"]):
        name, agreed = f"Secret{n} Person", n % 5 > 0
        comment = f"{text} {contacts}" if agreed else f"SECRETWITHHELD {text}"
        book.active.append([name, 777_000 + n % 3, "SECRET yes" if agreed else "no", comment])
    book.create_sheet("SECRET layoffs").sheet_state = "hidden"
    book["SECRET layoffs"].append(["x"])
    book.save(file := io.BytesIO())
    keep = RowFilter("SECRET consent", ("SECRET yes",))
    corpus = corpus_of(file.getvalue(), "answers.xlsx", id_column="Name", keep=keep)
    return fit(corpus, Settings.of(doc_clusters=6, stop_words=("secretcorp",), similarity="words"))


def test_by_default_it_holds_nothing_private():
    run = confidential_run()
    report = ours(run, *companion_runs(run), appendix=True)
    assert re.findall(r".{0,30}(?:secret|777,?00|555-0199).{0,30}", report, re.IGNORECASE) == []
    assert all(each.endswith("[@handle] [e-mail] [phone] […]") for each in quotations(report))
    assert len(quotations(report)) >= 12


def test_private_things_come_when_they_are_asked_for():
    report = ours(confidential_run(), mask=False, details=True, cite=("Name",), leave_out=QUICK)
    for asked in ("secret@corp.example", "SECRET yes", "--stop-words", "<cite>Secret"):
        assert asked in report
    assert "SECRETWITHHELD" not in report


def test_a_signature_is_masked_and_a_cut_never_leaves_half_a_phone_number():
    table = teaching_table().assign(id=lambda own: "Jo " + own["id"])
    opening = (table["id"] + ": " + table["text"]).str.replace(r"[.!?]", "", regex=True)
    table["text"] = opening.str.slice(0, 248).str.ljust(248, "_") + " 020 7946 0958 end"
    quoted = quotations(
        ours(fit(corpus_of(table), Settings.of(similarity="words")), leave_out=QUICK)
    )
    assert all(each.startswith("[…]: ") and "020" not in each for each in quoted)
    assert quoted


def test_quotations_are_clean_unlike_each_other_and_cut_at_a_sentence():
    table = planted_table().assign(
        text=lambda own: "RT @jo: @air " + own["text"] + " &amp; <i>so</i> on"
    )
    table["text"] += np.where(
        table["subject"] == "food", ". It went on for ages" * 20, " https://t.co/x"
    )
    run = fit(
        planted_corpus(pd.concat([table] * 2)), Settings.of(doc_clusters=4, similarity="words")
    )
    quoted = quotations(ours(run))
    assert len(set(quoted)) == len(quoted) > 6
    assert all(re.fullmatch(r"[a-z ]+ & so on((\. It went on for ages)+\. …)?", q) for q in quoted)


def test_stars_replace_the_typical_quotations_and_nothing_replaces_one_left_out():
    run = shaped_run()
    rows = [run.matrix.rows[run.clustering.doc_labels == theme][-1] for theme in (5, -1)]
    starred, texts = (
        said(run, verdicts=[Verdict(row, STAR) for row in rows]),
        [run.corpus.texts[n] for n in rows],
    )
    report = ours(starred, leave_out=QUICK)
    assert [quotations(cards(report)[theme]) for theme in (5, -1)] == [[each] for each in texts]
    gone = [texts[0], next(each for each in quotations(report) if each in run.corpus.texts)]
    fewer = ours(starred, leave_out=QUICK, leave_out_texts=tuple(map(text_key, gone)))
    assert quotations(fewer) == [each for each in quotations(report) if each not in gone]


def test_a_theme_left_out_is_nowhere_and_takes_its_sub_themes_along():
    run = shaped_run()
    for theme in (PARENT, 1, 3):
        run = with_fields(run, "doc", theme, name=f"Hush{theme}", note="Hush")
    wanted = Breakdown("region", "mentions"), Breakdown("date", as_trend=True)
    assert "Hush1" in ours(run, breakdowns=wanted, leave_out=QUICK)
    report = ours(
        run, breakdowns=wanted, wave_column="region", leave_out_themes=(PARENT,), appendix=True
    )
    assert "Hush" not in report
    assert f"Base: {len(run.matrix.rows)} answers" in report
    everyone = (*run.clustering.ids("doc"), PARENT, -1)
    assert not quotations(ours(run, leave_out_themes=everyone))


def test_leaving_themes_out_changes_no_mark_of_another():
    def marks(themes):
        report = ours(
            shaped_run(), breakdowns=wanted, wave_column="region", leave_out_themes=themes
        )
        return [row for name in ("crosstabs", "waves") for row in table_rows(section(report, name))]

    wanted = Breakdown("region"), Breakdown("rating"), Breakdown("date")
    whole, themes = marks(()), (PARENT, 5, 7, 9, 11)
    assert "▲" in str(whole)
    for kept in themes:
        fewer = marks(tuple(each for each in themes if each != kept))
        assert all(row[1:] in [each[1:] for each in whole] for row in fewer)


def test_themes_that_are_level_with_the_rest_do_not_lead():
    subjects = ["apple pie", "blue sky", "cold tea", "dark room", "early train", "fresh fish"]
    for sizes, leading in (([7] * 6, 0), ([12, 10, 5, 5, 5, 5], 2)):
        corpus = corpus_of(pd.DataFrame({"text": np.repeat(subjects, sizes)}))
        run = fit(corpus, Settings.of(doc_clusters=6, similarity="words"))
        opening = section(ours(run), "themes").partition("<table")[0]
        assert (opening.count("<b>"), "commonest" in opening) == (leading, leading > 0)


def test_any_section_can_go_and_without_the_curves_there_is_no_script():
    wanted = Breakdown("wave", "word clusters", "row"), Breakdown("wave", percent="")
    plan = {"breakdowns": wanted, "wave_column": "wave"}
    waves = section(ours(three_waves(), leave_out=QUICK, **plan), "waves")
    assert "Autumn against Spring" in waves
    assert set() < set(quotations(waves)) <= set(STORY)
    assert not quotations(ours(three_waves(), leave_out=(*QUICK, "quotations"), **plan))
    bare = ours(three_waves(), leave_out=tuple(SECTIONS), **plan)
    assert "<section" not in bare
    assert "<script" not in bare
    with pytest.raises(InputError, match="no section called “apendix”"):
        ReportPlan(leave_out=("apendix",))


def test_users_text_stays_text():
    markup = "</script><b>bold</b>"
    table = teaching_table().assign(id=markup + "!", **{markup: [markup, "x"] * 120})
    table["text"] += markup
    run = fit(corpus_of(table, "<b>bold.csv"), Settings.of(similarity="words"))
    named = {(side, 0): Theme("", markup, markup) for side in ("doc", "word")}
    plan = {"summary": markup, "cite": (markup,), "wave_column": markup, "details": True}
    plan |= {"appendix": True, "unit": markup, "where": {markup: [markup, "x"]}}
    wanted = (Breakdown(markup), Breakdown("topic", where={markup: [markup]}))
    report = ours(said(run, named), breakdowns=wanted, **plan)
    assert "<b>bold" not in report
    assert html.escape(markup) in report


@pytest.mark.parametrize(
    "shape", ["count table", "before the first split", "tiny", "one theme and other"]
)
def test_odd_runs_have_reports(shape):
    run = SHAPES[shape]()
    report = ours(run, appendix=True)
    assert (
        len(table_rows(section(report, "themes"))) == 1 + pd.unique(run.clustering.doc_labels).size
    )
    assert "site 1" not in report


def test_companions_are_only_what_is_missing_and_sample_a_large_corpus(monkeypatch):
    assert [each.settings.method for each in companion_runs(teaching_run("ibcc"))] == ["aibcc"]
    monkeypatch.setattr(companions, "_MOST_DOCUMENTS", 80)
    run = teaching_run("aibcc")
    [annealed] = companion_runs(run)
    assert len(annealed.matrix.rows) <= 80
    assert f"of the {len(run.matrix.rows)} documents" in ours(run, annealed, appendix=True)


def test_a_coded_sample_puts_corrected_shares_and_intervals_in_the_chart_and_the_workbook():
    study = planted_study(4)
    assert "The shares are the machine’s count" in ours(study.run)
    bags, food = (theme_of(study.run, each) for each in ("bags", "food"))
    subjects = study.documents()["subject"]
    study.rename(food, "Food").code(
        {row: [bags] if subjects[row] == "seats" else [food] for row in study.sample(60)}
    )
    report, found = ours(study.run), study.estimates().set_index("cluster").loc[food]
    name, share, _, interval = table_rows(section(report, "themes"))[1]
    assert found["share"] > found["counted"] + 0.1
    assert (name, share) == (["Food"], [percentage(found["share"])])
    assert interval == [percentage(found["low"]), "to", percentage(found["high"])]
    assert "corrected by 60 answers" in report and "The shares are the machine" not in report
    sheet = pd.read_excel(io.BytesIO(workbook(study.run)), "Themes", engine="calamine").set_index(
        "cluster"
    )
    assert sheet["corrected_low"][food] == pytest.approx(found["low"])
