import pytest

from coclust.store.masking import masked


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Write to jo.o'neil+a@mail.example.org.", "Write to [e-mail]."),
        ("zoë@bücher.example or jo (at) example.org", "[e-mail] or [e-mail]"),
        (".@united thanks, @jo_77 and @a.b!", ".[@handle] thanks, [@handle] and [@handle]!"),
        ("Ring 555-0100 or (212) 555 0100.", "Ring [phone] or [phone]."),
        ("+44 (0)20 7946 0958, 07700900123", "[phone], [phone]"),
        ("01.23.45.67.89 or Tel.5550100 or 030/123456", "[phone] or Tel.[phone] or [phone]"),
        ("See https://example.org/u/jo?id=1.", "See [link]."),
    ],
)
def test_contact_details_are_masked(text, expected):
    assert masked(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "On 2025-03-04 10:30 and 04/03/2025, from 2019-2021.",
        "It cost $1250000, or 1,250,000, or 2 500 000, or 12345.67.",
        "Flight 1234 @ gate 12, open 09.00-17.30, rated 3.141592.",
    ],
)
def test_other_numbers_stay(text):
    assert masked(text) == text


def test_overlapping_stretches_leave_nothing_behind():
    assert masked("ask jo@acme.example at Acme", [(7, 11), (23, 27)]) == "ask [e-mail] at […]"
