import pytest

from coclust.corpus.text.contacts import contact_spans, without_contacts
from coclust.store.masking import Piece, pieces
from coclust.store.person_names import finder_for

ORDINARY = ["The crew were kind and we had a long wait", "I will mark the bill as paid"] * 4


def printed(text, masks):
    return "".join(each.mask or each.text for each in pieces(text, masks, 0, len(text)))


def without_names(text, others=ORDINARY, listed=()):
    spans = finder_for([text, *others], listed).spans(text)
    return printed(text, [(*span, "X") for span in spans])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Write to jo.o'neil+a@mail.example.org.", "Write to [e-mail]."),
        ("zoë@bücher.example or jo (at) example.org", "[e-mail] or [e-mail]"),
        (".@united thanks, @jo_77 and @a.b!", ".[@handle] thanks, [@handle] and [@handle]!"),
        ("Ring 555-0100 or (212) 555 0100.", "Ring [phone] or [phone]."),
        ("+44 (0)20 7946 0958, 07700900123", "[phone], [phone]"),
        ("01.23.45.67.89 or Tel.5550100 or 030/123456", "[phone] or Tel.[phone] or [phone]"),
        ("call-07700900123, 5550100x12, 电话5550100", "call-[phone], [phone]x12, 电话[phone]"),
        ("See https://example.org/u/jo?id=1.", "See [link]."),
        ("On facebook.com/jane.doe.123, or uk.example.co.uk/in/jo.", "On [link], or [link]."),
    ],
)
def test_contact_details_are_masked(text, expected):
    assert printed(text, contact_spans(text)) == expected
    assert not any(contact_spans(without_contacts(text)))


@pytest.mark.parametrize(
    "text",
    [
        "On 2025-03-04 10:30 and 04/03/2025, from 2019-2021.",
        "It cost $1250000, or 1,250,000, or 2 500 000, or 12345.67.",
        "Flight 1234 @ gate 12, open 09.00-17.30, rated 3.141592.",
        "Cases AB-1234567-X, INC00123456, ref-20240117733, 1234567890ZZ and 7f3a-446655440000.",
        "Found on booking.com, and/or by word of mouth.",
    ],
)
def test_other_numbers_and_codes_stay(text):
    assert without_contacts(text) == text


def test_overlapping_or_cut_stretches_leave_nothing_behind():
    text, masks = "ask Jo Ann Lee today", [(4, 10, "A"), (7, 14, "B")]
    assert printed(text, masks) == "ask A today"
    assert pieces(text, masks, 0, 6) == [Piece("ask "), Piece("Jo Ann", "A")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Sarah was kind, unlike Dr. Okonjo.", "X was kind, unlike Dr. X."),
        ("thanks to debbie and mr patel", "thanks to X and mr X"),
        ("Mark Evans and nurse Dawn came with Wojtek's bag.", "X and nurse X came with X's bag."),
        ("We saw Priya van der Berg on Monday.", "We saw X on Monday."),
        ("Will the bill be paid in May? Hope so.", "Will the bill be paid in May? Hope so."),
    ],
)
def test_names_are_found_by_their_look(text, expected):
    assert without_names(text) == expected


def test_a_name_column_finds_what_no_list_has_and_spares_everyday_words():
    listed = ["Zyx Quorlan", "Bill Long", "田中 花子"]
    assert without_names("quorlan had a long wait", listed=listed) == "X had a long wait"
    assert without_names("quorlan had a long wait") == "quorlan had a long wait"
    assert without_names("田中さんは親切でした", listed=listed) == "Xさんは親切でした"


def test_capitals_make_no_name_of_a_subject_or_of_a_german_noun():
    assert without_names("We flew with Zentara") == "We flew with X"
    assert without_names("We flew with Zentara", ["on Zentara again", *ORDINARY] * 5).endswith("ra")
    german = ["Das Zimmer und die Aussicht waren gut"] * 5
    assert without_names("Die Dusche war bei Frau Kowalke", german) == "Die Dusche war bei Frau X"
