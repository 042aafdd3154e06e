"""What part of a file is one document: all of it, a paragraph, a line or a turn."""

import io
import textwrap

import docx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from coclust.corpus.model import ReadOptions
from coclust.corpus.read import read_files
from tests.corpus.answers import ANSWERS, ROWS
from tests.corpus.helpers import as_zip, load, read, rows_of

NAMES = ["Ana Example", "Bo"]


def as_word(*paragraphs, footnote=""):
    document, written = docx.Document(), io.BytesIO()
    for inner in paragraphs:
        document.element.body.append(parse_xml(f"<w:p {nsdecls('w')}>{inner}</w:p>"))
    note = f'<w:footnote w:id="2"><w:p>{run(footnote)}</w:p></w:footnote>'
    notes = f"<w:footnotes {nsdecls('w')}>{note}</w:footnotes>".encode()
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, notes)
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    document.save(written)
    return written.getvalue()


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def with_gaps(lines):
    return "".join(f"{line}\n" + "\n" * (n % 5 == 4) for n, line in enumerate(lines))


LISTS = {
    "a.docx": as_word(*map(run, ANSWERS), ""),
    "line breaks.docx": as_word("<w:r><w:br/></w:r>".join(map(run, ANSWERS))),
    "a.rtf": r"{\rtf1\ansi{\fonttbl{\f0 Arial;}}" + "\\par\n".join(ANSWERS) + "}",
    "gaps.txt": with_gaps(ANSWERS),
    "paragraphs.txt": "\n\n".join(ANSWERS),
}


@pytest.mark.parametrize("name", LISTS)
def test_an_answer_a_paragraph_or_a_line(name):
    assert load(name, LISTS[name]).texts == tuple(ANSWERS)
    assert len(read(name, LISTS[name], unit="file").table) == 1


@pytest.mark.parametrize(
    "lines", [[each.lower() for each in ANSWERS], ["房间很干净,我们都很满意"] * 9]
)
def test_lines_without_capitals_or_spaces_are_still_lines(lines):
    assert load("a.txt", with_gaps(lines)).texts == tuple(lines)


@pytest.mark.parametrize("gaps", [(1, 3), (1, 4)])
@pytest.mark.parametrize("ending", ["", ".", ", and nobody at the desk seemed to know why!"])
def test_a_gap_every_two_or_three_lines_makes_no_paragraphs(gaps, ending):
    lines = [text + ending for text in ANSWERS]
    ends = ["\n\n" if n % (gaps[1] + 1) in gaps else "\n" for n in range(len(lines))]
    assert load("a.txt", "".join(map(str.__add__, lines, ends))).texts == tuple(lines)


@pytest.mark.parametrize(
    "paragraphs",
    [
        [f"Stay {n}\n{text}" for n, text in ROWS],
        [f"{text}\nwhen we came back from the beach." for text in ANSWERS],
        [textwrap.fill(f"{text} when we came back from the beach " * 2, 70) for text in ANSWERS],
        [f"{text}." + "\nIt was a pity." * (n % 4 == 0) for n, text in ROWS],
    ],
    ids=["headed", "broken", "wrapped", "a few of two lines"],
)
def test_short_paragraphs_stay_whole(paragraphs):
    assert load("a.txt", "\n\n".join(paragraphs)).texts == tuple(paragraphs)


def test_wrapped_paragraphs_stay_whole():
    paragraphs = [textwrap.fill(". ".join(ANSWERS[n : n + 12]), 70) for n in range(6)]
    source = read("a.txt", "\n\n".join(paragraphs))
    assert (source.table["text"].tolist(), source.used.unit) == (paragraphs, "paragraph")


def test_several_files_can_be_split_too():
    files = [("a.txt", b"one\n\ntwo"), ("b.txt", b"three")]
    assert len(read_files(files).table) == 2
    source = read_files(files, ReadOptions(unit="paragraph"))
    assert rows_of(source)[1:] == [["a.txt", "one"], ["a.txt", "two"], ["b.txt", "three"]]


def test_word_gives_what_it_shows_once():
    box = f"<w:txbxContent><w:p>{run('In a box')}</w:p></w:txbxContent>"
    content = as_word(
        f"{run('It was ')}<w:ins>{run('not ')}</w:ins>"
        f"<w:del><w:r><w:delText>very </w:delText></w:r></w:del>{run('good')}",
        f"<w:moveFrom>{run('Moved')}</w:moveFrom>{run('Hidden', '<w:vanish/>')}",
        f"<w:moveTo>{run('Moved')}</w:moveTo>",
        f"<w:sdt><w:sdtContent>{run('Filled in')}</w:sdtContent></w:sdt>",
        f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{run('Click')}"
        "</w:sdtContent></w:sdt>",
        f"<w:r><w:instrText>FORMTEXT</w:instrText></w:r>"
        f"<w:fldSimple>{run('A field')}</w:fldSimple>",
        f'{run("Beside")}<w:r><mc:AlternateContent xmlns:mc="mc"><mc:Choice>{box}</mc:Choice>'
        f"<mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r>",
        f'{run("Noted")}<w:r><w:footnoteReference w:id="2"/></w:r>',
        f"<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('Two para')}",
        run("graphs joined"),
        run("Shown", '<w:vanish w:val="off"/>'),
        f"<w:r><w:ruby><w:rt>{run('かんじ')}</w:rt><w:rubyBase>{run('漢字')}</w:rubyBase></w:ruby></w:r>",
        footnote="in small print",
    )
    assert load("a.docx", content).texts == (
        *("It was not good", "Moved", "Filled in", "A field", "Beside", "In a box"),
        *("Noted in small print", "Two paragraphs joined", "Shown", "漢字"),
    )


def test_rtf_gives_what_word_shows():
    content = (
        r"{\rtf1\ansi It was {\deleted\revauthdel1 very \'e9\u233?}{\revised not }good\par "
        r"Half \v hidden \v0 shown {\v gone \plain here}\par "
        r"Noted{\super\chftn}{\footnote\pard\plain{\chftn}in small\par print} twice\par "
        r"{\field{\*\fldinst{HYPERLINK https://example.org}}{\fldrslt{\ul Caf\'e9}}}\par "
        r"Two para{\deleted\par}graphs joined}"
    )
    assert load("a.rtf", content).texts == (
        *("It was not good", "Half shown here", "Noted twice in small print", "Café"),
        "Two paragraphs joined",
    )


def test_open_document_text_gives_what_it_shows():
    content = (
        '<document-content xmlns="o" xmlns:t="t"><style t:name="T1">'
        '<text-properties t:display="none"/></style><body><text>'
        "<t:tracked-changes><t:p>Deleted</t:p></t:tracked-changes><t:h>A heading</t:h>"
        '<t:p>Two<t:s/><t:span t:style-name="T1">hidden</t:span>words'
        "<annotation><t:p>A comment</t:p></annotation></t:p><t:list><t:p>Noted<t:note>"
        "<t:note-citation>1</t:note-citation><t:p>in small print</t:p></t:note> twice</t:p>"
        "</t:list></text></body></document-content>"
    )
    file = as_zip({"opendocument.text": "", "content.xml": content})
    assert load("a.odt", file).texts == ("A heading", "Two words", "Noted twice in small print")


def talk(turn, opening=""):
    return opening + "".join(turn.format(n=n, name=NAMES[n % 2], text=text) for n, text in ROWS)


def word_table(rows):
    document, written = docx.Document(), io.BytesIO()
    table = document.add_table(0, len(rows[0]))
    for row in rows:
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    document.save(written)
    return written.getvalue()


TURNS = [(f"00:{n:02}:05", NAMES[n % 2], text) for n, text in ROWS]
CUE = "{n}\n00:00:{n:02}.000 --> 00:00:{n:02}.900\n"
TALKS = {
    "zoom.vtt": talk(CUE + "{name}: {text}\n\n", "WEBVTT\n\n"),
    "teams.vtt": talk(CUE + "<v {name}>{text}</v>\n\n", "\ufeffWEBVTT\n\n"),
    "film.srt": talk(CUE.replace(".", ",") + "{name}:\n<i>{text}</i>\n\n"),
    "zoom.vtt.txt": talk(CUE + "{name}: {text}\n\n", "WEBVTT\n\n"),
    "film.srt.txt": talk(CUE.replace(".", ",") + "{{\\an8}}{name}: {text}\n\n"),
    "browser.txt": talk("[21:{n:02}, 04/03/2025] {name}: {text}\n"),
    "no contact.txt": talk("[4/3/25 9:{n:02}:00 p. m.] ~\u202f{name}: {text}\n"),
    "android.txt": talk(
        "3/4/25, 9:{n:02}\u202fPM - {name}: {text}\n", "3/4/25, 8:00 PM - Bo left\n"
    ),
    "ios.txt": talk("\u200e[04.03.25, 21:{n:02}:00] {name}: {text}\r\n"),
    "zoom chat.txt": talk("10:00:{n:02} From {name} to Everyone:\n\t{text}\n"),
    "timed.txt": talk("[00:{n:02}:00] {name}: {text}\n\n"),
    "otter.txt": talk("{name}  0:{n:02}\n{text}\n\n"),
    "teams.txt": talk("{name}\n{n} minutes 5 seconds\n{text}\n\n", "Bo started transcription\n"),
    "teams copied.txt": talk("AE\n{name}\n{n} minutes0:{n:02}\n{name} {n} minutes\n{text}\n\n"),
    "teams 2021.txt": talk("0:0:{n}.120 --> 0:0:{n}.900\n{name}\n{text}\n"),
    "teams.docx": as_word(
        *(f"{run(NAMES[n % 2] + f'   0:{n:02}')}<w:r><w:br/></w:r>{run(t)}" for n, t in ROWS)
    ),
    "zoom captions.txt": talk("[{name}] 14:{n:02}:05\n{text}\n\n"),
    "rev.txt": talk("{name} (00:{n:02})\n{text}\n\n"),
    "time below.txt": talk("{name}\n9:{n:02} AM\n{text}\n"),
    "dictated.txt": talk("00:00:{n:02} {name}\n{text}\n"),
    "interview in brackets.txt": talk("[{name}] {text}\n"),
    "interview with names above.txt": talk("[{name}]\n{text}\n\n"),
    "table.docx": word_table([("Start", "Speaker", "What was said"), *TURNS]),
    "no headings.docx": word_table([(f"{name}:", time, text) for time, name, text in TURNS]),
    "table.rtf": r"{\rtf1 "
    + "".join(r"\trowd\intbl {}\cell {}\cell {}\cell\row ".format(*row) for row in TURNS)
    + "}",
    "table.html": "<table>" + "".join("<tr><td>{}<td>{}<td>{}".format(*row) for row in TURNS),
    "interview.txt": talk("{name}: {text}\n"),
    "tabbed.txt": talk("{name}:\t{text}\n"),
    "interview.docx": as_word(*map(run, talk("{name}: {text}\n").splitlines())),
}


@pytest.mark.parametrize("name", TALKS)
def test_talk_is_a_row_a_turn(name):
    corpus = load(name, TALKS[name])
    assert corpus.texts == tuple(ANSWERS)
    assert corpus.table["speaker"].tolist() == NAMES[::-1] * 12
    assert ("time" in corpus.table) == (not name.startswith(("interview", "tabbed")))
    assert "speaker" in corpus.layout.metadata_columns


def test_a_table_in_word_keeps_its_other_columns():
    rows = [("No", "Hotel", "Answer"), *((str(n), NAMES[n % 2], text) for n, text in ROWS)]
    assert rows_of(read("a.docx", word_table(rows)))[:2] == [
        ["No", "Hotel", "text"],
        ["1", "Bo", ANSWERS[0]],
    ]


def test_a_noise_in_brackets_is_no_speaker():
    table = read("a.txt", talk("[{name}]\n{text}\n[Laughter]\n")).table
    assert table["speaker"].tolist() == NAMES[::-1] * 12


def test_rolling_captions_give_each_line_once():
    cue = "00:00:{:02}.{} --> 00:00:59.000 align:start position:0%\n{}\n{}\n\n"
    content = "WEBVTT\nKind: captions\n\n" + "".join(
        cue.format(
            n,
            "000",
            ANSWERS[n - 2] if n > 1 else " ",
            text.replace(" ", "<00:00:01.000><c> ", 1) + "</c>",
        )
        + cue.format(n, "990", text, " ")
        for n, text in ROWS
    )
    assert load("a.vtt", content).texts == tuple(ANSWERS)


def test_what_is_said_twice_in_plain_subtitles_stays():
    said = [*ANSWERS[:6], "No", "No"]
    content = "".join(f"{CUE.format(n=n)}{text}\n\n" for n, text in enumerate(said))
    assert load("a.vtt", f"WEBVTT\n\n{content}").texts == tuple(said)


def test_a_turn_goes_on_until_the_next_speaker():
    content = talk("{name}: {text}\n", "A talk in May\n") + "One more thing: the bar\nwas shut"
    texts = read_files([(name, content.encode()) for name in ("a.txt", "b.txt")]).table["text"]
    assert texts.tolist() == 2 * [
        *("A talk in May", *ANSWERS[:-1]),
        f"{ANSWERS[-1]}\nOne more thing: the bar\nwas shut",
    ]


def test_the_headings_above_an_interview_are_no_speakers():
    table = read("a.txt", talk("{name}: {text}\n", "Date: 3 May\nPlace: Leeds\n")).table
    assert table["speaker"].tolist() == ["", *NAMES[::-1] * 12]


def test_a_few_colons_make_no_interview():
    lines = [*ANSWERS, "Pool: cold", "Pool: shut", "Bar: loud", "Bar: dear"]
    assert load("a.txt", "\n".join(lines)).texts == tuple(lines)
