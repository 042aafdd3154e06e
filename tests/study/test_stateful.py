"""Whatever happens to a study, it holds all that the user said and has not taken back."""

import tempfile
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from coclust import InputError, Study
from coclust.study import opening
from coclust.themes.verdicts import CODED
from coclust.workspace.workspace import Workspace
from tests.study.planted import planted_table
from tests.study.studies import as_bytes, as_upload, in_a_tab, inside, opened, shared, uploaded

TABLE = planted_table(sizes=(16,) * 4).assign(second=planted_table(1, (16,) * 4)["text"])
TABLE.loc[::9, ["text", "second"]] = "meal coffee tray"  # equal texts of different respondents
QUESTIONS = ("text", "second")
TABS, PICKS = st.integers(0, 1), st.integers(0, 99)


@dataclass
class Said:
    """The plain model of one question. It knows a theme by its key, and a respondent by theirs."""

    typed: dict = field(default_factory=dict)  # each name and note, and its theme
    placed: dict = field(default_factory=dict)  # each respondent's theme, or None for Other
    coded: dict = field(default_factory=dict)  # the themes that each was coded with
    starred: set = field(default_factory=set)
    stop_words: set = field(default_factory=set)


def key_of(run, number):
    """A draft's themes get their keys with the first edit."""
    return run.themes.of("doc", number).key or f"{run.id} D{number}"


def pick_theme(run, pick):
    numbers = run.clustering.ids("doc")
    return numbers[pick % len(numbers)]


def pick_document(run, pick):
    row = int(run.matrix.rows[pick % len(run.matrix.rows)])
    return row, run.corpus.table["key"][row]


class TwoTabsAndAColleague(RuleBasedStateMachine):
    @initialize()
    def start(self):
        self.home = tempfile.TemporaryDirectory()
        study = uploaded(
            Workspace(Path(self.home.name) / "ours"), TABLE, doc_clusters=4, phrases=False
        )
        self.tabs = [in_a_tab(study), in_a_tab(study)]
        self.said, self.rows = {name: Said() for name in QUESTIONS}, TABLE["key"].tolist()
        self.before_step, self.texts = {}, (f"<{number}>" for number in count())
        self.keys_given, self.colleague = {}, None

    def teardown(self):
        self.home.cleanup()

    def fresh(self, tab):
        return Study._of(replace(inside(self.tabs[tab]), seen=None))

    def question(self, tab):
        return self.fresh(tab).corpus.layout.text_columns[0]

    def does(self, tab, change, may_be_refused=True):
        """Whether `change` was made. It is at most one step, which an undo must take back whole."""
        study, before = inside(self.tabs[tab]), (deepcopy(self.said), self.rows)
        known = {each.id for each in study.record.undo}
        with suppress(*[InputError] * may_be_refused):
            change()
            steps = [each.id for each in study.record.undo if each.id not in known]
            assert len(steps) <= 1
            self.before_step |= dict.fromkeys(steps, before)
            return True
        assert {each.id for each in study.record.undo} == known
        return False

    def seen(self, tab):
        return inside(self.tabs[tab]).seen

    @rule(tab=TABS)
    def redraw(self, tab):
        self.tabs[tab] = in_a_tab(self.fresh(tab))

    @rule(tab=TABS, column=st.sampled_from(QUESTIONS))
    def switch(self, tab, column):
        self.tabs[tab] = in_a_tab(self.fresh(tab).use_columns(text=column))

    @rule()
    def restart(self):
        workspace = Workspace(inside(self.tabs[0]).workspace.folder)
        self.tabs = [Study._of(replace(inside(each), workspace=workspace)) for each in self.tabs]

    @rule(tab=TABS, pick=PICKS, what=st.sampled_from(["name", "note"]))
    def write(self, tab, pick, what):
        seen, text, said = self.seen(tab), next(self.texts), self.said[self.question(tab)]
        theme = pick_theme(seen, pick)
        if self.does(tab, lambda: self.tabs[tab].rename(theme, **{what: text})):
            over = getattr(seen.themes.of("doc", theme), what)  # only what was seen is typed over
            said.typed = {each: key for each, key in said.typed.items() if each not in over}
            said.typed[text] = key_of(seen, theme)

    @rule(tab=TABS, pick=PICKS, to=st.none() | PICKS)
    def move(self, tab, pick, to):
        seen = self.seen(tab)
        row, respondent = pick_document(seen, pick)
        theme = None if to is None else pick_theme(seen, to)
        if self.does(tab, lambda: self.tabs[tab].move([row], to=theme)):
            self.said[self.question(tab)].placed[respondent] = (
                None if theme is None else key_of(seen, theme)
            )

    @rule(tab=TABS, pick=PICKS, picks=st.lists(PICKS, max_size=2))
    def code(self, tab, pick, picks):
        seen, said = self.seen(tab), self.said[self.question(tab)]
        row, respondent = pick_document(seen, pick)
        themes = [pick_theme(seen, each) for each in picks]
        if self.does(tab, lambda: self.tabs[tab].code({row: themes})):
            said.coded[respondent] = keys = [key_of(seen, each) for each in themes]
            said.placed[respondent] = keys[0] if keys else None

    @rule(tab=TABS, pick=PICKS)
    def star(self, tab, pick):
        row, respondent = pick_document(self.seen(tab), pick)
        if self.does(tab, lambda: self.tabs[tab].star(row)):
            self.said[self.question(tab)].starred.add(respondent)

    @rule(tab=TABS, first=PICKS, second=PICKS, verb=st.sampled_from(["merge", "split", "learn"]))
    def regroup(self, tab, first, second, verb):
        themes = [pick_theme(self.seen(tab), each) for each in (first, second)]
        arguments = {"merge": themes, "split": themes[:1], "learn": []}[verb]
        self.does(tab, lambda: getattr(self.tabs[tab], verb)(*arguments))

    @rule(tab=TABS, pick=PICKS)
    def dissolve(self, tab, pick):
        self.redraw(tab)
        run, said = self.seen(tab), self.said[self.question(tab)]
        theme = pick_theme(run, pick)
        if len(run.clustering.ids("doc")) > 2 and self.does(
            tab, lambda: self.tabs[tab].dissolve(theme), False
        ):
            gone = {key for key, number in successors(run).items() if number == theme}
            said.typed = {text: key for text, key in said.typed.items() if key not in gone}
            said.placed = {who: key for who, key in said.placed.items() if key not in gone}
            said.coded = {who: set(keys) - gone for who, keys in said.coded.items()}

    @rule(tab=TABS, count=st.integers(2, 6))
    def recount(self, tab, count):
        self.does(tab, lambda: inside(self.tabs[tab]).change(doc_clusters=count), False)

    @rule(tab=TABS, word=st.sampled_from(["trip", "flight", "zip", "fee"]))
    def stop(self, tab, word):
        study = inside(self.tabs[tab])
        words = dict.fromkeys([*study.controls["stop_words"], word])
        self.does(tab, lambda: study.change(stop_words=words), False)
        self.said[self.question(tab)].stop_words.add(word)

    @rule(tab=TABS, seed=PICKS, share=st.sampled_from([0.7, 1.0]))
    def replace_data(self, tab, seed, share):
        table = TABLE.sample(frac=share, random_state=seed)
        self.does(tab, lambda: self.fresh(tab).replace_data(as_upload(table)), False)
        self.rows = table["key"].tolist()

    @rule(tab=TABS, keep=st.sampled_from([None, {"region": "north"}]))
    def filter_rows(self, tab, keep):
        self.does(tab, lambda: self.fresh(tab).use_columns(keep=keep), False)

    @rule(tab=TABS)
    def undo(self, tab):
        study = inside(self.tabs[tab])
        for step in [
            each for each in study.record.steps(study.key)[-1:] if each.id in self.before_step
        ]:
            self.tabs[tab].undo(step.id)
            said, rows = self.before_step[step.id]
            if step.is_shared:
                self.rows = rows
            else:
                self.said[self.question(tab)] = deepcopy(said[self.question(tab)])

    @rule(tab=TABS, is_whole=st.booleans(), picks=st.lists(PICKS, min_size=4, max_size=4))
    def share(self, tab, is_whole, picks):
        study = self.fresh(tab)
        copy = opened(as_bytes(study) if is_whole else shared(study, ["key"]))
        copy.use_columns(text=self.question(tab))
        run, theirs = copy.run, Said()
        (row, respondent), theme = pick_document(run, picks[0]), pick_theme(run, picks[1])
        text = next(self.texts)
        copy.move([row], to=theme).rename(theme, note=f"{run.themes.of('doc', theme).note}\n{text}")
        theirs.placed[respondent] = theirs.typed[text] = key_of(run, theme)
        if (other := pick_theme(run, picks[2])) != theme:
            with suppress(InputError):
                [copy.dissolve, copy.split, lambda each: copy.merge(theme, each)][picks[3] % 3](
                    other
                )
        file = as_bytes(copy) if is_whole else shared(copy.fit(stop_words=[]))
        self.colleague = self.question(tab), file, theirs

    @precondition(lambda self: self.colleague)
    @rule(tab=TABS)
    def come_back(self, tab):
        (column, file, theirs), self.colleague = self.colleague, None
        self.switch(tab, column)
        study, said = self.fresh(tab), self.said[column]
        self.does(tab, lambda: opening.open_file(inside(study).workspace, file), False)
        run, has_conflicts = study.run, not study.conflicts().empty
        for text, key in theirs.typed.items():
            if text in str(run.themes.records):
                said.typed[text] = key
            else:
                assert has_conflicts
        [(respondent, key)] = theirs.placed.items()
        if respondent in self.rows:
            row = self.rows.index(respondent)
            if run.themes.placed.get(row, "nowhere") == successors(run).get(key):
                said.placed.setdefault(respondent, key)
            else:
                assert has_conflicts

    @invariant()
    def nothing_is_lost(self):
        for tab in (0, 1):
            study, said = self.fresh(tab), self.said[self.question(tab)]
            assert study.corpus.table["key"].tolist() == self.rows
            assert said.stop_words <= set(study.controls["stop_words"])
            if not inside(study).has_themes:
                assert not (said.typed or said.placed or said.starred)
                continue
            run = study.run
            numbers, labels = (
                successors(run),
                dict(zip(run.matrix.rows, run.clustering.doc_labels, strict=True)),
            )
            for text, key in said.typed.items():
                record = run.themes.of("doc", numbers[key])
                assert text in record.name + record.note
            for row, respondent in enumerate(self.rows):
                assert (row in run.themes.starred) == (respondent in said.starred)
                spoken = {each.theme for each in run.themes.by_row.get(row, ()) if each.speaks}
                assert (CODED in spoken) == (respondent in said.coded)
                assert {numbers[key] for key in said.coded.get(respondent, ())} <= spoken
                if respondent in said.placed:
                    assert run.themes.placed[row] == labels.get(row, run.themes.placed[row])
                    assert run.themes.placed[row] == numbers.get(said.placed[respondent], -1)
            for (side, number), record in run.themes.records.items():
                if " " not in record.key:  # a number that an edit gave
                    given = self.question(tab), run.themes.origin, side, number
                    assert self.keys_given.setdefault(given, record.key) == record.key


def successors(run):
    records = run.themes.records.items()
    return {each.key: run.themes.successor(side, n) for (side, n), each in records if side == "doc"}


TestTwoTabsAndAColleague = TwoTabsAndAColleague.TestCase
TestTwoTabsAndAColleague.settings = settings(
    max_examples=12, stateful_step_count=30, phases=[Phase.generate]
)
