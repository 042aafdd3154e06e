"""The reading options, as every command takes them."""

import click
from click.testing import CliRunner

from coclust.cli.inputs import input_options
from coclust.progress import ignore_step
from tests.corpus.answers import ANSWERS, ROWS
from tests.corpus.helpers import as_csv

SURVEY = [["Guest survey"], ["Date", "What was best?", "What was worst?"]]
SURVEY += [[f"{n % 12 + 1}/3/2025", text, ANSWERS[-n]] for n, text in ROWS]


def loaded(path, content, *options):
    path.write_text(content)
    corpora = []

    @click.command()
    @input_options()
    def command(inputs):
        corpora.append(inputs.load(ignore_step))

    CliRunner(catch_exceptions=False).invoke(command, [str(path), *options])
    return corpora[0]


def test_what_is_left_open_is_asked_until_an_option_answers_it(tmp_path):
    asked = " ".join(loaded(tmp_path / "a.csv", as_csv(SURVEY)).notes)
    assert all(part in asked for part in ("“What was worst?”", "--text-column", "--date-order"))
    options = ["--text-column", "What was best?", "--date-order", "dmy"]
    corpus = loaded(tmp_path / "a.csv", as_csv(SURVEY), *options)
    assert "--" not in " ".join(corpus.notes)
    assert corpus.layout.date_order == "dmy"


def test_the_header_row_the_separator_and_the_unit_can_be_chosen(tmp_path):
    content = as_csv(SURVEY, delimiter=";")
    corpus = loaded(tmp_path / "a.txt", content, "--header", "3", "--separator", "semicolon")
    assert corpus.table.shape == (23, 3)
    assert len(loaded(tmp_path / "a.txt", content, "--unit", "line").table) == 26
