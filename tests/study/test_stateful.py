"""Whatever happens, what the user typed is there, on the theme that they gave it to."""

import tempfile
from itertools import count
from pathlib import Path

import numpy as np
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from coclust import Study
from coclust.study import opening
from coclust.study.edits.registry import live_id
from coclust.workspace.workspace import Workspace
from tests.store.runs import teaching_table
from tests.study.studies import uploaded

TABS, FILES = st.integers(0, 1), st.integers(0, 1)
STOP_WORDS = st.sampled_from(["rocket", "bank", "rain", "goal"])


class TwoTabs(RuleBasedStateMachine):
    @initialize()
    def start(self):
        self.home = tempfile.TemporaryDirectory()
        self.workspace = Workspace(Path(self.home.name) / "ours")
        self.numbers, self.study_of_file = count(), {}
        self.typed = {}  # by text: its study, its themes' origin, and the documents it was for
        self.stop_words, self.tabs = {}, {}
        for tab in (0, 1):
            self.upload(tab, 0)

    def teardown(self):
        self.home.cleanup()

    def study(self, tab):
        study_id, seen = self.tabs[tab]
        return Study.at(self.workspace, study_id).seeing(seen)

    @rule(tab=TABS, file=FILES)
    def upload(self, tab, file):
        if file in self.study_of_file:
            opening.open_study(self.workspace, self.study_of_file[file])
        else:  # both files have one name
            self.study_of_file[file] = uploaded(self.workspace, teaching_table()[file::2]).id
        self.tabs[tab] = self.study_of_file[file], None
        self.redraw(tab)

    @rule(tab=TABS)
    def redraw(self, tab):
        study = self.study(tab)
        is_mine = study.has_themes and study.record.shows_main
        self.tabs[tab] = study.id, study.run if is_mine else study.with_names(study.fitted())

    @rule(
        tab=TABS,
        setting=st.sampled_from(
            [
                ("doc_clusters", 5),
                ("doc_clusters", 6),
                ("doc_clusters", 7),
                ("seed", 1),
                ("min_df", 2),
                ("method", "itcc"),
            ]
        ),
    )
    def change(self, tab, setting):
        self.study(tab).change(**dict([setting]))
        self.redraw(tab)

    @rule(tab=TABS, word=STOP_WORDS)
    def stop(self, tab, word):
        study = self.study(tab)
        study.change(stop_words=[*study.controls["stop_words"], word])
        self.stop_words.setdefault(study.id, set()).add(word)

    @rule(tab=TABS, label=st.sampled_from(["", "topic"]))
    def choose_label(self, tab, label):
        self.study(tab).use_columns(label=label)

    @rule(tab=TABS, place=st.integers(0, 7), field=st.sampled_from(["name", "note"]))
    def write(self, tab, place, field):
        study, seen = self.study(tab), self.tabs[tab][1]
        ids = seen.clustering.ids("doc")
        theme, text = ids[place % len(ids)], f"<{next(self.numbers)}>"
        origin = seen.themes.origin or seen.id
        if themes := study.record.set_from(origin):  # what is typed over is gone, as it should be
            run = themes.run.get()
            if (written := run.annotations.get(("doc", theme))) and live_id(
                run, "doc", theme
            ) == theme:
                over = getattr(written, field)
                self.typed = {key: each for key, each in self.typed.items() if key not in over}
        study.rename(theme, **{field: text})
        self.typed[text] = study.id, origin, seen.matrix.rows[seen.clustering.doc_labels == theme]

    @rule()
    def restart(self):
        self.workspace = Workspace(self.workspace.folder)

    @invariant()
    def nothing_is_lost(self):
        for study_id, words in self.stop_words.items():
            assert words <= set(Study.at(self.workspace, study_id).controls["stop_words"])
        for text, (study_id, origin, rows) in self.typed.items():
            run = Study.at(self.workspace, study_id).record.set_from(origin).run.get()
            [theme] = [
                key for (_, key), each in run.annotations.items() if text in each.name + each.note
            ]
            members = run.matrix.rows[run.clustering.doc_labels == theme]
            shared = len(np.intersect1d(rows, members))
            assert shared > 0.5 * min(len(rows), len(members))


TestTwoTabs = TwoTabs.TestCase
TestTwoTabs.settings = settings(max_examples=12, stateful_step_count=25)
