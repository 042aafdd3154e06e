import csv
import io
import shutil
import subprocess
from datetime import datetime
from functools import cache
from itertools import chain

import openpyxl
import pandas as pd
import pytest

from coclust.methods import METHODS
from coclust.pipeline import fit
from coclust.settings import Settings
from coclust.store.report_plan import Breakdown, ReportPlan
from coclust.store.spreadsheets import csv_bytes
from coclust.store.workbook import workbook
from tests.analysis.findings import counted_towards, exported, shaped_run
from tests.store.runs import corpus_of, teaching_run, teaching_table

FORMULAS = ["=1+1", "nice;=1+1", "a\t=1+1", "a\n=1+1", 'a;"=1+1"']


def sheets_of(data):
    return pd.read_excel(io.BytesIO(data), None, engine="calamine", keep_default_na=False)


@pytest.mark.parametrize("method", METHODS)
def test_every_method_has_a_workbook_with_its_labels(method):
    run = teaching_run(method)
    sheets = sheets_of(workbook(run))
    assert {*sheets} - {"Word clusters"} == {
        "Documents",
        "Themes",
        "Crosstab topic",
        "Words",
        "Settings",
    }
    clusters = sheets["Documents"]["cluster"][run.matrix.rows].replace("", -1)
    assert clusters.tolist() == run.clustering.doc_labels.tolist()
    labels = run.clustering.word_labels
    words = sheets["Words"].set_index("word")["cluster"][list(run.matrix.words)].replace("", -1)
    assert words.tolist() == ([-1] * len(words) if labels is None else labels.tolist())


def test_the_themes_and_crosstabs_follow_from_the_documents_sheet():
    run, rows = shaped_run(), exported(shaped_run())
    low = Breakdown("region", "themes", where={"rating": ["1", "2"]})
    sheets = sheets_of(workbook(run, ReportPlan(breakdowns=(low,))))
    documents = sheets["Documents"].loc[rows.index]
    rows["word_clusters"] = documents["word_clusters"].astype(str)
    for theme in sheets["Themes"].itertuples():
        flags = documents[f"mentions D{theme.cluster} {theme.name}"]
        assert flags.tolist() == counted_towards(rows, theme.cluster, "mentions").tolist()
        assert flags.sum() == theme.mentions

    for name, kept in (
        ("Crosstab region", rows),
        ("Crosstab region 2", rows.query("'1' <= rating <= '2'")),
    ):
        sheet, checked = sheets[name], 0
        heading, levels = sheet.columns[0], [each.title() for each in sheet.columns[1:-1]]
        for title, *cells in sheet.itertuples(index=False):
            heading = title if " by region" in title else heading
            if title[:1] in ("D", "W") and title[1].isdigit():
                listed = {"T": "cluster", "M": "mentions", "W": "word_clusters"}[heading[0]]
                inside = counted_towards(kept, int(title.split()[0][1:]), listed)
                by_level = inside.groupby(kept["region"].str.title())
                expected = by_level.mean() if heading.endswith("column %") else by_level.sum()
                assert cells[:-1] == pytest.approx(expected[levels].tolist()), (heading, title)
                checked += 1
        assert checked >= 16


def test_an_amount_is_crossed_only_on_request():
    table = teaching_table().assign(retweets=[0, 0, 0, 1, 2, 9] * 40, stars=[1, 2, 3, 4] * 60)
    corpus = corpus_of(table, metadata_columns=("retweets", "stars"))
    run = fit(corpus, Settings.of(doc_clusters=6, similarity="words"))
    sheets = sheets_of(workbook(run))
    assert "Crosstab retweets" not in sheets and len(sheets["Crosstab stars"]) < 25
    asked = ReportPlan(breakdowns=(Breakdown("retweets"),))
    assert "Crosstab retweets" in sheets_of(workbook(run, asked))


@cache
def typed_run():
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.append(["code", "text", "when", "share", "paid", "remark"])
    for n, text in enumerate(teaching_table()["text"][::3]):
        sheet.append([n, text, datetime(2025, 1, 1 + n % 28), n / 200, 1000.5 + n, FORMULAS[n % 5]])
        for cell, shape in zip(
            sheet[sheet.max_row], ("00000", "@", "dd/mm/yyyy", "0.0%"), strict=False
        ):
            cell.number_format = shape
        sheet.cell(sheet.max_row, 6).data_type = "s"
    sheet.insert_rows(5)
    book.save(file := io.BytesIO())
    return fit(corpus_of(file.getvalue(), "typed.xlsx"), Settings.of(min_df=2, similarity="words"))


def test_typed_cells_come_back_typed_and_on_their_own_lines():
    sheet = openpyxl.load_workbook(io.BytesIO(workbook(typed_run())))["Documents"]
    assert [cell.value for cell in sheet[4]][2:5] == [datetime(2025, 1, 3), 0.01, 1002.5]
    assert sheet["D4"].number_format.endswith("%")
    assert {cell.value for cell in sheet[5]} == {None}
    assert sheet["E6"].value == 1003.5


def through_libreoffice(path, *options):
    """The rows of each sheet, as LibreOffice shows them."""
    if not shutil.which("soffice"):
        pytest.skip("this test needs LibreOffice on PATH")
    out, profile = path.parent / "shown", (path.parent / "profile").as_uri()
    every_sheet = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,true,false,false,-1"
    command = ["soffice", f"-env:UserInstallation={profile}", "--headless", *options]
    subprocess.run([*command, "--convert-to", every_sheet, "--outdir", out, path], check=True)
    return {
        file.stem.removeprefix(f"{path.stem}-"): list(
            csv.reader(io.StringIO(file.read_text("utf-8")))
        )
        for file in out.glob(f"{path.stem}-*.csv")
    }


@pytest.mark.slow
def test_libreoffice_opens_the_workbook_and_runs_nothing(tmp_path):
    (tmp_path / "typed.xlsx").write_bytes(workbook(typed_run()))
    shown = through_libreoffice(tmp_path / "typed.xlsx")
    assert {*shown} == {*sheets_of(workbook(typed_run()))}
    rows = [row for row in shown["Documents"][1:] if any(row)]
    assert rows[2][:1] + rows[2][2:5] == ["00002", "03/01/2025", "1.0%", "1002.5"]
    assert [row[5] for row in rows[:5]] == FORMULAS

    (tmp_path / "shaped.xlsx").write_bytes(workbook(shaped_run()))
    cells = chain(*through_libreoffice(tmp_path / "shaped.xlsx")["Crosstab rating"])
    assert any(cell.endswith("% ▲") for cell in cells)


@pytest.mark.slow
def test_libreoffice_runs_nothing_in_a_csv_that_it_splits_on_semicolons_and_tabs(tmp_path):
    table = pd.DataFrame({"n": 7, "text": [*FORMULAS, "a;=1+1;b", "a\n=1+1\nb", "a\t=1+1\tb"]})

    def cells(name, data):
        (tmp_path / name).write_bytes(data)
        [rows] = through_libreoffice(tmp_path / name, "--infilter=CSV:59/9,34,76").values()
        return list(chain(*rows))

    assert "2" in cells("bare.csv", table.to_csv(index=False).encode())
    assert "2" not in cells("guarded.csv", csv_bytes(table))
