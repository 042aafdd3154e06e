import pandas as pd

from benchmarks.tables import spread, write_table


def test_a_table_replaces_only_what_stands_between_its_markers(tmp_path):
    other = "<!-- table:other -->\nkept\n<!-- /table -->\n"
    page = tmp_path / "page.md"
    page.write_text(f"Before\n<!-- table:nmi -->\nstale\n<!-- /table -->\n{other}")
    (tmp_path / "unmarked.md").write_text(other)
    table = pd.DataFrame({"Corpus": [r"a|b\1"], "NMI": [0.12345], "Seeds": [spread([1, 3], 1)]})
    for _ in range(2):
        assert write_table(tmp_path, "nmi", table) == page
    assert page.read_text() == (
        "Before\n<!-- table:nmi -->\n\n| Corpus | NMI | Seeds |\n| --- | --- | --- |\n"
        f"| a\\|b\\1 | 0.123 | 2.0 ± 1.0 |\n\n<!-- /table -->\n{other}"
    )


def test_a_table_that_no_page_shows_becomes_a_csv_file(tmp_path):
    table = pd.DataFrame({"NMI": [0.12345, float("nan")]}, pd.Index(["a, b", "c"], name="Set"))
    file = write_table(tmp_path, "nmi", table)
    assert file == tmp_path / "tables" / "nmi.csv"
    assert file.read_text("utf-8") == 'Set,NMI\n"a, b",0.123\nc,–\n'
