import pandas as pd
import pytest
from lxml import etree

from coclust.errors import InputError
from coclust.store.codebook_layouts import HEADINGS
from coclust.store.refi_qda import qdc_bytes
from coclust.study.inputs import read_codebook

TWO_LEVELS = {"Buses": "Services", "Doctors": "Services", "Parks": "Places"}
THREE_LEVELS = {"Buses": "Town › Travel", "Trams": "Town › Travel", "Parks": "Town › Green"}
FLAT = dict.fromkeys(TWO_LEVELS, "")


def entries(text, name="book.csv"):
    return read_codebook([(name, text.replace("/", "\n").encode())])


def leaves(found):
    parents = {each.get("parent") for each in found}
    return {each["name"]: each["parent"] for each in found if each["name"] not in parents}


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Theme,Code/Services,Buses/Services,Doctors/Places,Parks", TWO_LEVELS),
        ("Code,Theme/Buses,Services/Doctors,Services/Parks,Places", TWO_LEVELS),
        ("Theme,Category/Buses,Services/Doctors,Services/Parks,Places", TWO_LEVELS),
        ("Theme,Sub-theme/Services,Buses/,Doctors/Places,Parks", TWO_LEVELS),
        ("Theme,Code/Services,/,Buses/,Doctors/Places,/,Parks", TWO_LEVELS),
        ("Net,Code,Label/Services,1,Buses/Services,2,Doctors/Places,3,Parks", TWO_LEVELS),
        ("Theme,Code,Description/Services,1,Buses/Services,2,Doctors/Places,3,Parks", TWO_LEVELS),
        ("Code,Label/1,Services/1.1,Buses/1.2,Doctors/2,Places/2.1,Parks", TWO_LEVELS),
        ("ID,Name,Parent/1,Services,/2,Buses,1/3,Doctors,1/4,Places,/5,Parks,4", TWO_LEVELS),
        ("Code,Memo/Services\\Buses,a/Services > Doctors,b/Places>>Parks,c", TWO_LEVELS),
        ("tag,description/Services.Buses,a/Services.Doctors,b/Places.Parks,c", TWO_LEVELS),
        ("Our codes,/,/Theme,Code/Services,Buses/Services,Doctors/Places,Parks", TWO_LEVELS),
        ("Theme,Category,Code/Town,Travel,Buses/Town,Travel,Trams/Town,Green,Parks", THREE_LEVELS),
        ("Level 1,Level 2,Level 3/Town,Travel,Buses/,,Trams/,Green,Parks", THREE_LEVELS),
        ("name,parent/Travel,Town/Green,Town/Buses,Travel/Trams,Travel/Parks,Green", THREE_LEVELS),
        ("Code,Label/1,Buses/2,Doctors/3,Parks", FLAT),
        ("Code,Label/BUS,Buses/GP,Doctors/PK,Parks", FLAT),
        ("Code,Description/1,Buses/2,Doctors/3,Parks", FLAT),
        ("Code,Theme,Description/1,Buses,a/2,Doctors,b/3,Parks,c", FLAT),
        ("Theme/Buses/Doctors/Parks", FLAT),
        ("Code,Category/Buses,Services/Parks,", {"Buses": "Services", "Parks": ""}),
        ("Code,Memo/Wait > 10 minutes,a/Dr. Who,b", {"Wait > 10 minutes": "", "Dr. Who": ""}),
    ],
)
def test_a_layout_gives_themes_named_by_their_words_under_their_parents(text, wanted):
    assert leaves(entries(text)) == wanted


def test_a_column_without_a_use_goes_into_the_note():
    [entry] = entries("Code,Label,Memo,Exclude\n7,Buses,Ask again,Coaches")
    assert entry["note"] == "Ask again\nCode: 7\nExclude: Coaches"


def test_what_is_said_of_a_third_level_is_kept():
    found = entries("name,parent,description/Town,,All of it/Travel,Town,/Buses,Travel,")
    assert (found[0]["name"], found[0]["note"]) == ("Town › Travel", "Town: All of it")


def test_parents_in_a_circle_do_not_hang():
    assert entries("name,parent/A,B/B,A")


QDC = """<CodeBook xmlns="urn:QDA-XML:codebook:0:4"><Codes>
<Code guid="a" name="Town"><Code guid="b" name="Travel"><Code guid="c" name="Buses"/>
<Code guid="d" name="Trams"><Description>On rails</Description></Code></Code>
<Code guid="e" name="Green"><Code guid="f" name="Parks"/></Code></Code></Codes>
<Sets><Set guid="g" name="New"><MemberCode guid="d"/></Set></Sets></CodeBook>"""


def test_a_refi_qda_codebook_is_read():
    found = read_codebook([("book.qdc", QDC.encode())])
    [trams] = [each for each in found if each["name"] == "Trams"]
    assert leaves(found) == THREE_LEVELS
    assert (trams["description"], trams["note"]) == ("On rails", "Sets: New")


@pytest.mark.parametrize(("text", "cause"), [(QDC[:200], "cut off"), ("<a/>", "lists no code")])
def test_a_broken_refi_qda_codebook_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_codebook([("book.qdc", text.encode())])


# What the schema of REFI-QDA Codebook 1.0 requires of the elements that we write, in RELAX NG.
RULES = """<grammar xmlns="http://relaxng.org/ns/structure/1.0" ns="urn:QDA-XML:codebook:1.0"
  datatypeLibrary="http://www.w3.org/2001/XMLSchema-datatypes">
<start><element name="CodeBook"><optional><attribute name="origin"/></optional>
  <element name="Codes"><oneOrMore><ref name="code"/></oneOrMore></element></element></start>
<define name="code"><element name="Code">
  <attribute name="guid"><data type="token">
    <param name="pattern">[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}</param>
  </data></attribute>
  <attribute name="name"/><attribute name="isCodable"><data type="boolean"/></attribute>
  <optional><element name="Description"><text/></element></optional>
  <zeroOrMore><ref name="code"/></zeroOrMore>
</element></define></grammar>"""


def test_a_written_refi_qda_codebook_follows_the_standard():
    rows = [
        {"name": "A & <B>", "description": "Bell\x07"},
        {"name": "Büs > tram", "parent": "A & <B>", "words": "bus*", "note": "Twice\n\nover"},
    ]
    data = qdc_bytes(pd.DataFrame(rows, columns=list(HEADINGS), dtype=object).fillna(""))
    etree.RelaxNG(etree.fromstring(RULES)).assertValid(etree.fromstring(data))
    child = read_codebook([("book.qdc", data)])[1]
    assert {name: child[name] for name in rows[1]} == rows[1] | {"words": ["bus*"]}
