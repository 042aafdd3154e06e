"""What the user kept back stays out of the report and the shared copy."""

import html
import re

import numpy as np
import pandas as pd
import pytest

from coclust import InputError, Study
from tests.study.planted import planted_study, planted_table, theme_of
from tests.study.studies import as_upload, inside, labels, members, opened, shared

MONEY = r"refund|voucher|invoice|receipt|quorlan|Hush"


@pytest.fixture
def report(tmp_path):
    def written(study, **choices):
        study.report(tmp_path / "report.html", **{"leave_out": "curves"} | choices)
        return html.unescape((tmp_path / "report.html").read_text("utf-8"))

    return written


def with_money_left_out(named=True):
    """Its texts have a surname that no rule would know for one, and more of them come in a wave."""

    def table(seed, sizes):
        made = planted_table(seed, sizes)
        made.loc[made["subject"] == "money", "text"] += " quorlan"
        return made

    study = planted_study(4, table(0, (60, 40, 30, 20)))
    money = theme_of(study.run, "money")
    if named:
        study.rename(money, "Hush", "Hush note").add(table(1, (5, 5, 5, 40)), name="Later")
    return study.plan_report(leave_out_themes=[money]), money


CHANGES = {
    "nothing": lambda study, money, other: study,
    "split": lambda study, money, other: study.split(money, 3),
    "sub-themes": lambda study, money, other: study.split(money, sub_themes=True),
    "merged away": lambda study, money, other: study.merge(other, money),
    "merged, then split": lambda study, money, other: study.merge(other, money).split(other),
    "dissolved": lambda study, money, other: study.dissolve(money),
    "afresh": lambda study, money, other: study.fit(seed=3).start_afresh(match_names=True),
    "afresh, fewer": lambda study, money, other: study.start_afresh().fit(doc_clusters=2),
    "more themes": lambda study, money, other: study.fit(doc_clusters=9),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_theme_left_out_stays_out_with_all_its_words(report, change):
    study, money = with_money_left_out()
    CHANGES[change](study, money, theme_of(study.run, "bags"))
    page = report(study, appendix=True, crosstabs={"column": "region", "of": "word clusters"})
    assert re.findall(MONEY, page) == []
    assert "<blockquote" in page


def test_that_holds_for_a_draft_under_another_seed_and_ends_when_it_is_put_back(report):
    study, _ = with_money_left_out(named=False)
    assert re.findall(MONEY, report(study.fit(seed=5, doc_clusters=5), appendix=True)) == []
    assert "quorlan" in report(study.plan_report(leave_out_themes=[]))


def test_a_part_that_was_split_off_earlier_is_a_theme_of_its_own(report):
    study = planted_study(4).split(0).rename(4, "Earlier part").plan_report(leave_out_themes=[0])
    assert "Earlier part" in report(study)
    assert "Later part" not in report(study.split(0).rename(5, "Later part"))


def test_numbers_that_format_2_stored_still_leave_a_theme_out_after_a_fresh_start(report):
    study = planted_study(4).rename(0, "Kept")
    stored = {"leave_out_themes": (theme_of(study.run, "money"),)}
    plan = inside(study).report_plan
    inside(study).keep_report_plan(type(plan)(**stored, themes_of=study.run.themes.origin))
    assert re.findall(MONEY, report(study)) == []
    assert re.findall(MONEY, report(study.fit(seed=2).start_afresh())) == []


def with_secret_south():
    table = planted_table()
    table.loc[table["subject"] == "money", "region"] = "south"
    table.loc[table["region"] == "south", "text"] += " quorlan"
    return planted_study(4, table), int((table["region"] == "north").sum())


def test_a_filtered_report_holds_nothing_of_the_other_rows_and_says_so(report):
    study, north = with_secret_south()
    south = {"column": "subject", "where": {"region": "south"}}
    page = report(study, where={"region": "north"}, appendix=True, crosstabs=["region", south])
    assert re.findall(f"{MONEY}|south", page) == []
    assert f"{north} answers: only those where region is north." in page
    with pytest.raises(InputError, match="No document is left"):
        report(study, where={"region": "west"})


def test_a_filtered_workbook_has_those_rows_and_says_so(tmp_path):
    study, north = with_secret_south()
    study.workbook(tmp_path / "book.xlsx", where={"region": "north"})
    sheets = pd.read_excel(tmp_path / "book.xlsx", None, engine="calamine")
    assert len(sheets["Documents"]) == north >= sheets["Themes"]["documents"].sum()
    assert "quorlan" not in set(sheets["Words"]["word"])
    assert sheets["Settings"]["value"][0] == "only those where region is north"


def test_a_filtered_copy_lacks_the_other_rows_words_and_comes_back_harmless(tmp_path):
    study, north = with_secret_south()
    study.hide_words("quorlan").plan_report(mask_words="quorlan")
    before = labels(study), study.words()
    study.share(tmp_path / "copy.coclust", where={"region": "north"})
    everything = b"".join(members((tmp_path / "copy.coclust").read_bytes()).values())
    assert re.findall(MONEY.encode(), everything) == []
    copy = Study.load(tmp_path / "copy.coclust")
    assert len(copy.documents()) == north and "where region is north" in repr(copy)
    copy.move([0], to=labels(copy)[0]).move_words("bag", to=None).move_words("meal", to=None)
    copy.save(tmp_path / "back.coclust")
    study.join(tmp_path / "back.coclust")
    assert labels(study) == before[0] and study.conflicts().empty
    assert len(study.word_clusters()) == before[1]["cluster"].nunique()
    assert "Came in: 1 judged document, 2 regrouped words." in study.history()["said"].iloc[-1]


CONTACTS = " zyxjo (at) zyxmail.example, 07700 900123, @zyxbird, zyxbook.io/zyxjane"


def test_a_copy_has_no_contact_detail_in_its_text_or_words_and_joins_back(tmp_path):
    table = planted_table().assign(remark=f"Ask{CONTACTS}", code="07700900999")
    table.loc[::3, "text"] += CONTACTS + "<br>x&#64;zyxhidden.example"
    study = planted_study(4, table, keep_handles=True)
    assert any("zyx" in word for word in study.run.matrix.words)
    data = shared(study, ["remark", "code"])
    assert re.findall(rb"zyx|900123", b"".join(members(data).values())) == []
    copy, before = opened(data), labels(study)
    assert labels(copy) == before and set(copy.documents()["code"]) == {"07700900999"}
    copy.move([3], to=None).save(tmp_path / "back.coclust")
    before[3] = -1
    assert labels(study.join(tmp_path / "back.coclust")) == before
    assert study.documents()["text"].equals(table["text"])
    study.share(tmp_path / "plain.coclust", mask=False)
    assert "@zyxbird" in Study.load(tmp_path / "plain.coclust").documents()["text"][0]


def test_a_masked_text_keeps_its_theme_even_if_the_mask_took_its_telling_words():
    table = planted_table()
    table.loc[0, "text"] = "meal zyx.io/bag/suitcase/carousel/luggage/trolley"
    study = planted_study(4, table)
    assert labels(study)[0] == theme_of(study.run, "bags")
    assert labels(opened(shared(study))) == labels(study)


def test_a_copy_s_vectors_do_not_depend_on_what_was_masked():
    def vectors(number):
        texts = Study("sample:survey").documents()["answer"].dropna().tolist()[:30]
        study = Study([f"{texts[0]} Ring me on {number}.", *texts[1:]], doc_clusters=3)
        return study.run.features.meaning, opened(shared(study)).run.features.meaning

    (own, copy), (other, other_copy) = vectors("07700 900123"), vectors("020 7946 0958")
    assert not np.allclose(own, other, atol=1e-4)
    assert np.allclose(copy, other_copy, atol=1e-4)


def test_names_are_masked_in_quotations_and_lists_unless_the_user_says_otherwise(report):
    table = planted_table().assign(**{"Staff name": "Priya Quorlan"})
    table["text"] += np.where(table["subject"] == "food", ", said quorlan to Debbie", ", said he")
    study = planted_study(4, table)
    page = report(study, appendix=True)
    assert "said [name] to [name]" in page and not re.findall("quorlan|debbie", page, re.I)
    assert "[…] [name] to Debbie" in report(study, mask_words="said", unmask_words="debbie")
    assert "said quorlan to Debbie" in report(study, mask=False)


def test_a_report_with_a_title_names_no_wave_s_file(report):
    study = Study(as_upload(planted_table(), "zyx draft.csv"), text="text", similarity="words")
    study.fit(doc_clusters=4).add(as_upload(planted_table(1), "zyx final.csv"))
    study.add(planted_table(2), name="Autumn").plan_report(crosstabs="wave", cite="wave")
    assert "zyx final.csv" in report(study)
    page = report(study, title="Guests", where={"wave": ["zyx final.csv", "Autumn"]})
    assert "zyx" not in page and "Autumn against Wave 2" in page
    assert "Autumn against Summer" in report(study, title="Guests", waves=["Spring", "Summer"])
