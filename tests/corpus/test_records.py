"""Literature exports, SPSS and Stata, IRaMuTeQ and mail."""

from email.message import EmailMessage

import pandas as pd
import pyreadstat
import pytest

from coclust.corpus.read import read_files
from coclust.errors import InputError
from tests.corpus.answers import ANSWERS, ROWS
from tests.corpus.helpers import load, read

RIS = (
    "TY  - JOUR\nAU  - Writer, A\nAU  - Writer, B\nT1  - On cafés\nand pools\nJO  - Hotel Studies\n"
    "PY  - 2021/03/01/\nAB  - {0}\nAB  - More.\nXX  - odd\n  tag\nER  - \n\n"
)
TAGGED = (
    "PT J\nAU Writer, A\n   Writer, B\nTI On cafés\n   and pools\nSO Hotel Studies\n"
    "AB {0}\n   More.\nCR Other A, 1990\n   Other B, 1991\nPY 2021\nER\n\n"
)
PUBMED = (
    "PMID- {1}\nDP  - 2021 Mar\nTI  - On cafés\n      and pools\nAB  - {0}\n      More.\n"
    "FAU - Writer, Ann\nAU  - Writer, A\nAU  - Writer, B\nJT  - Hotel Studies\n\n"
)
BIBTEX = (
    "@Article{{k {1},\n Title = {{On caf{{\\'e}}s\n and {{pools}}}},"
    '\n journal = "Hotel Studies",\n'
    " year = 2021, month = mar, publisher = unknownpress,\n Early Access Date = {{x}},\n"
    " abstract = {{{0} More.}},\n}}\n\n"
)
EXPORTS = {
    "a.ris": ("", RIS),
    "ris.txt": ("Provider: a library\n\n", RIS),
    "savedrecs.txt": ("\ufeffFN Web of Science\nVR 1.0\n", TAGGED),
    "tabs.txt": ("FN\tWeb of Science\nVR\t1.0\n", TAGGED.replace("PT ", "PT\t")),
    "a.nbib": ("\n", PUBMED),
    "pubmed.txt": ("", PUBMED),
    "a.bib": ("% Saved by a program\n", BIBTEX),
    "bibtex.txt": ("", BIBTEX),
}


def export(name):
    opening, record = EXPORTS[name]
    return opening + "".join(record.format(text, n) for n, text in ROWS[:3])


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("name", EXPORTS)
def test_a_literature_export_is_a_row_a_record(name, ending):
    corpus = load(name, export(name).replace("\n", ending))
    assert corpus.texts == tuple(f"On cafés and pools\n\n{text} More." for text in ANSWERS[:3])
    assert corpus.table[["year", "journal"]].to_numpy().tolist() == [["2021", "Hotel Studies"]] * 3


def test_exports_of_several_databases_are_joined():
    source = read_files([(name, export(name).encode()) for name in EXPORTS])
    assert source.table["title"].tolist() == ["On cafés and pools"] * 3 * len(EXPORTS)


def test_a_broken_record_is_not_lost_in_silence():
    with pytest.raises(InputError, match="cut off"):
        read("a.ris", export("a.ris")[:-20])
    assert "k3" in read("a.bib", export("a.bib")[:-20]).notes[0]


@pytest.mark.parametrize("name", ["a.sav", "a.dta"])
def test_spss_and_stata_give_value_labels(name, tmp_path):
    frame = pd.DataFrame({"site": [1, 2, 3] * 8, "age": [30.0, None] * 12, "q1": ANSWERS})
    write = pyreadstat.write_sav if name == "a.sav" else pyreadstat.write_dta
    write(frame, tmp_path / name, variable_value_labels={"site": {1: "North", 2: "South"}})
    corpus = load(name, (tmp_path / name).read_bytes())
    assert corpus.texts == tuple(ANSWERS)
    assert corpus.table["site"].tolist()[:3] == ["North", "South", "3"]
    assert corpus.table["age"].tolist()[:2] == ["30", ""]


@pytest.mark.parametrize("start", ["****", "0001"])
def test_iramuteq_variables_are_columns(start):
    content = "".join(f"\n{start} *site_{'ab'[n % 2]} *age_2_{n}\n-*stay\n{t}\n" for n, t in ROWS)
    corpus = load("a.txt", content)
    assert corpus.texts == tuple(ANSWERS)
    assert corpus.table[["site", "age"]].iloc[0].tolist() == ["b", "2_1"]


@pytest.mark.parametrize("name", ["a.mbox", "2025-March.txt", "Inbox"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_mailbox_is_a_row_a_message(name, line_end):
    message = (
        "From a@example.org Mon Mar  3 10:00:00 2025\nFrom: A <a@example.org>\n"
        "Date: Mon, 3 Mar 2025 10:00:00 +0100\nSubject: =?utf-8?q?Caf=C3=A9?=\n\n"
        "{}\n>From the start\nFrom now on\n\n"
    )
    corpus = load(name, "".join(map(message.format, ANSWERS)).replace("\n", line_end))
    assert corpus.texts == tuple(f"Café\n\n{t}\nFrom the start\nFrom now on" for t in ANSWERS)
    assert corpus.table["date"][0] == "2025-03-03 10:00:00"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_mail_without_a_charset_has_the_right_letters(encoding):
    corpus = load("a.eml", "Subject: Été\n\nLe café était très bon, à bientôt".encode(encoding))
    assert corpus.texts == ("Été\n\nLe café était très bon, à bientôt",)
    assert corpus.source.used.encoding == encoding


def test_mail_gives_the_text_after_a_picture_and_each_text_once():
    mail = EmailMessage()
    mail.set_content("Before the picture")
    mail.add_alternative("<p>Before the picture</p>", subtype="html")
    mail.add_attachment(b"\x89PNG", "image", "png", disposition="inline")
    mail.add_attachment("After the picture", disposition="inline")
    mail.add_attachment("A log file", filename="log.txt")
    assert load("a.eml", bytes(mail)).texts[0].split() == [
        "Before",
        "the",
        "picture",
        "After",
        "the",
        "picture",
    ]


@pytest.mark.parametrize("preface", ["This file was created with JabRef.", '@String{j = "J"}'])
def test_bibtex_saved_as_text_loses_its_preface_and_typefaces(preface):
    entry = r"@article{k, title = {\emph{Ulmus} and {\it Taxus} in a \textbf{Caf\'{e}}}}"
    assert load("a.txt", f"{preface}\n\n{entry}\n").texts == ("Ulmus and Taxus in a Café",)


def test_a_book_in_pubmed_has_its_title():
    content = "PMID- 1\nTI  - On elms\n\nPMID- 2\nBTI - The yew book\n"
    assert load("a.txt", content).texts == ("On elms", "The yew book")


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"M\"uller and Schr\"odinger f\"ur {\L}\'od\'z", "Müller and Schrödinger für Łódź"),
        (r"The $\lambda$ calculus~\cite{x} of \citep[p. 3]{y} sets", "The λ calculus of sets"),
        (r"it{\textquoteright}s \texttt{in} \mbox{a box}", "it’s in a box"),
        (r"50% of R&D for $5, or 3\% \textless{} 4", "50% of R&D for $5, or 3% < 4"),
        (r"See \href{https://example.org}{our page}", "See our page"),
    ],
)
def test_latex_in_bibtex_loses_no_letter(latex, text):
    assert load("a.bib", f"@article{{k, title = {{{latex}}}}}").texts == (text,)
