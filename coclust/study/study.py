"""Study: the user's verbs. Each is a door to the module that does the work."""

import warnings
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import asdict
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd

from coclust.algorithms.model import Side
from coclust.analysis.coding.asking import questions
from coclust.analysis.coding.estimates import estimates
from coclust.analysis.coding.sample import next_at_random, to_look_at_again
from coclust.analysis.documents.checked_fit import CheckedFit, checked_fit, random_draws
from coclust.analysis.documents.search import search
from coclust.analysis.findings import waves
from coclust.analysis.findings.crosstabs import Crosstab, mean_table
from coclust.analysis.findings.emerging import new_subjects
from coclust.analysis.findings.filters import Filter, filtered
from coclust.analysis.findings.groupings import groupings
from coclust.analysis.findings.members import MENTIONS, THEMES, members
from coclust.analysis.findings.together import pair_table
from coclust.analysis.names import cluster_table
from coclust.analysis.new_documents import assign_documents, layout_like
from coclust.analysis.scores import run_scores
from coclust.analysis.words.clusters import word_cluster_table
from coclust.analysis.words.keywords import WORDS, keywords, theme_groups
from coclust.corpus.account import column_table, other_columns
from coclust.corpus.build import make_corpus
from coclust.corpus.model import GUESS_ALL, Corpus, ReadOptions
from coclust.corpus.text.word_lists import joined, parted
from coclust.errors import InputError
from coclust.messages import counted, listed
from coclust.progress import OnStep, ignore_step
from coclust.run import Run
from coclust.store import exports
from coclust.store.codebook import codebook_file, codebook_table
from coclust.store.companions import companion_runs
from coclust.store.dictionary import dictionary_csv, dictionary_dic, dictionary_table
from coclust.store.report_choices import planned
from coclust.study import data as files
from coclust.study import editing, inputs, joining, opening, saving, sharing
from coclust.study.controls import checked
from coclust.study.inputs import Given, changed_layout, read_wave
from coclust.study.open_study import OpenStudy
from coclust.themes.edits.labels import chosen, live_number
from coclust.themes.edits.table import Outcome
from coclust.themes.learning.suggested_words import suggested_words
from coclust.themes.likeness import suggested_merges
from coclust.workspace.file import read_archive, read_file

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

Documents = int | Iterable[int]
Words = str | Iterable[str]

_DICTIONARIES = {".csv": dictionary_csv, ".dic": dictionary_dic}


class Study:
    """The work on one body of text: its files, settings, runs, and your own themes.

    Parameters
    ----------
    data : a path to a file or a folder, a DataFrame, a list of texts, or a sample such as
        "sample:survey".
    text : the column of text, or several to join. It is guessed if left out, as are the others.
    label, id, metadata : known classes (for the scores only), what names a row, and the columns
        to explore by.
    weight : the column of survey weights, for every share and mean.
    column_types : a column's kind, or its `kind`, `missing`, `order`, `merged` and `numbers`, as in
        `{"travel": "several", "age": {"missing": [999]}}`.
    keep : the rows to use, as in `{"consent": ["yes"]}`.
    bring_in : what to use although it is set aside: "repeats", "hidden-rows", "previews",
        "footers" or "hidden-columns".
    passage_words : cuts long texts into passages of about this many words.
    date_order : "dmy" or "mdy", for dates whose day and month could be swapped.
    additional_data : related documents for top-k similarity, given as `data` is.
    sheet, kind, encoding, header, unit, separator : what a file leaves open.
    Any setting of `fit` can be given here too.

    A theme is named by its number, and a document by its position in `documents()`. A verb that
    writes a file refuses to replace one of the study's inputs or saved work, unless you pass
    `overwrite=True`.

    Examples
    --------
    >>> from coclust import Study
    >>> study = Study("sample:teaching").fit(doc_clusters=6).rename(0, "My first theme")
    >>> study
    <Study of Teaching corpus: 240 documents, 6 themes, 1 named>
    >>> study.themes()["name"][0]
    'My first theme'
    """

    def __init__(
        self,
        data: Given | Corpus,
        text: Any = None,
        *,
        additional_data: Given | None = None,
        **options: Any,
    ) -> None:
        given = options if text is None else {"text": text, **options}
        reading = (*inputs.READ_OPTIONS, *inputs.LAYOUT_OPTIONS)
        settings = checked({k: v for k, v in given.items() if k not in reading}, reading)
        self._open = opening.in_memory(*inputs.opened(data, additional_data, given))
        self._open.change(**settings)
        self._inputs = _paths(data, additional_data)

    @classmethod
    def _of(cls, study: OpenStudy) -> Self:
        made = cls.__new__(cls)
        made._open, made._inputs = study, []
        return made

    # Reading

    def how_read(self, wave: str = "") -> pd.DataFrame:
        """A row for each option of `read` that applies: its `value`, and whether it was `guessed`.

        Examples
        --------
        >>> study.how_read().loc["header", "value"]  # doctest: +SKIP
        '4'
        """
        data = self._open.data
        source = data.waves[files.place_of(data, wave)].source.get()
        used = {name: value for name, value in asdict(source.used).items() if value}
        guessed = [not getattr(source.options, name) for name in used]
        return pd.DataFrame({"value": list(used.values()), "guessed": guessed}, list(used))

    def read(self, *, wave: str = "", on_step: OnStep = ignore_step, **options: Any) -> Self:
        """Read the study's file again another way. The other choices stay.

        Parameters
        ----------
        options : `sheet`, `kind`, `header`, `separator`, `unit` or `encoding`. None or "" leaves
            one to be worked out.
        wave : the name of the wave to read again, if not the first.

        Examples
        --------
        >>> study.read(sheet="March", header=4)  # doctest: +SKIP
        """
        self._open = files.read(self._open, wave, on_step, **options)
        return self

    def columns(self) -> pd.DataFrame:
        """A row for each column but the text: its `kind`, its `values` and the `missing` ones.

        Examples
        --------
        >>> study.columns().loc["age", "missing"]  # doctest: +SKIP
        '998, 999'
        """
        return column_table(self.corpus, other_columns(self.corpus))

    def use_columns(
        self, *, themes_from: str | Sequence[str] | None = None, **columns: Any
    ) -> Self:
        """Change what some columns are for, or which rows take part.

        Each text column is a question with its own settings, themes and history. `text` turns to
        another, and the one that you leave waits as it is. The other choices hold for all of them.

        Parameters
        ----------
        columns : `text`, `label`, `id`, `metadata`, `weight`, `column_types`, `keep`, `bring_in`,
            `passage_words` or `date_order`, as for `Study`. `column_types` changes only what it
            names, and None there takes a choice back.
        themes_from : another question's text column, to start this one from its themes.

        Examples
        --------
        >>> study.use_columns(keep={"trip": ["leisure"]})  # doctest: +SKIP
        """
        model = None if themes_from is None else files.question_of(self._open, themes_from)
        self._open = files.use_columns(self._open, **columns)
        if model:
            editing.start_from(self._open, model)
        return self

    def use_additional(
        self,
        data: Given | None,
        options: ReadOptions = GUESS_ALL,
        on_step: OnStep = ignore_step,
    ) -> Self:
        """Give the related documents for top-k similarity, or None to remove them."""
        files.use_additional(self._open, data, options, on_step)
        self._inputs += _paths(data)
        return self

    def read_additional(self, *, on_step: OnStep = ignore_step, **options: Any) -> Self:
        """Read the file of related documents again another way, with the options of `read`."""
        files.read_additional(self._open, on_step, **options)
        return self

    def replace_data(
        self,
        data: Given,
        *,
        wave: str = "",
        text: str | Sequence[str] | None = None,
        on_step: OnStep = ignore_step,
        **options: Any,
    ) -> Self:
        """Put a corrected file in place of the old one. Columns, settings and themes stay.

        Parameters
        ----------
        data : a path, a DataFrame or a list of texts.
        wave : the name of the wave to replace, if not the first.
        text : its text column, if that is no longer called as the study's is.
        options : as for `read`. Those that were chosen for the old file stay too.

        Examples
        --------
        >>> study.replace_data("survey_corrected.xlsx")  # doctest: +SKIP
        """
        files.replace_data(self._open, data, wave, text, on_step, **options)
        self._inputs += _paths(data)
        return self

    def add(
        self,
        data: Given,
        name: str = "",
        text: str | Sequence[str] | None = None,
        *,
        on_step: OnStep = ignore_step,
        **options: Any,
    ) -> Self:
        """Add a wave: its rows join the study under the same themes, which are kept from then on.

        Parameters
        ----------
        data : a path, a DataFrame or a list of texts.
        name : what the `wave` column calls it. By default, its file's name.
        text : its text column, if that is not called as the study's is.

        Examples
        --------
        >>> study.add("march.csv", name="March").emerging()  # doctest: +SKIP
        """
        files.add(self._open, data, name, text, on_step, **options)
        self._inputs += _paths(data)
        return self

    @property
    def corpus(self) -> Corpus:
        """The documents of the open question, as they were read."""
        return self._open.corpus

    # Fitting

    def fit(
        self, *, merge_named: bool = False, on_step: OnStep = ignore_step, **settings: Any
    ) -> Self:
        """Find themes, and their number unless `doc_clusters` gives it. Settings that are left
        out stay as they were.

        Once you have named or edited a theme, a changed count or text setting continues from your
        themes. Another seed or method is fitted beside them: `fitted()` gives it, and
        `start_afresh()` takes it in their place.

        Parameters
        ----------
        settings : such as `doc_clusters`, `seed`, `method`, `stop_words` or `top_k`. The manual's
            page on parameters has them all.
        merge_named : let a lower count merge away themes that you have named.
        on_step : called with each `Step` of progress. It may raise to stop the fit.

        Examples
        --------
        >>> study.fit(doc_clusters=8, stop_words=["hotel"]).themes()  # doctest: +SKIP
        """
        editing.fit(self._open, settings, on_step, merge_named)
        if settings.get("doc_clusters") and editing.themes_too_many(self._open):
            warnings.warn(
                "There are more themes than you asked for, as you have named them all. "
                "Merge some, or pass merge_named=True.",
                stacklevel=2,
            )
        return self

    @property
    def controls(self) -> dict[str, Any]:
        """Every setting of every method, by name."""
        return self._open.controls

    @property
    def run(self) -> Run:
        """Your themes or, until you have edited any, the fit that the settings ask for."""
        return editing.current_run(self._open)

    def fitted(self, method: str | None = None, on_step: OnStep = ignore_step) -> Run:
        """The plain fit that the settings ask of `method`, whatever you have made of it."""
        return self._open.fitted(method, on_step)

    def start_afresh(self, match_names: bool = False) -> Self:
        """Replace the themes with a plain fit of the current settings. `undo` takes it back, and
        `earlier_themes` keeps the old ones.

        Parameters
        ----------
        match_names : give each old name and note to the new cluster that is most like its theme.
        """
        editing.start_afresh(self._open, match_names)
        return self

    def earlier_themes(self) -> pd.DataFrame:
        """The sets of themes that were put aside, latest first: `key`, `names` and `changed`."""
        rows = [(each.key, ", ".join(each.names), each.changed) for each in self._open.work.earlier]
        table = pd.DataFrame(rows, columns=["key", "names", "changed"])
        return table.sort_values("changed", ascending=False, ignore_index=True)

    def restore(self, key: str) -> Self:
        """Bring back one of `earlier_themes`, with the settings that it had, on today's data."""
        editing.restore(self._open, key)
        return self

    # Looking

    def themes(self) -> pd.DataFrame:
        """A row a theme: `cluster`, `name`, `note`, `documents`, `share` and more.

        Other is no theme and has no row, but its documents count in the base of each share.
        """
        return exports.themes_table(self.run)

    def documents(self) -> pd.DataFrame:
        """Your table, whole and in order, with each row's theme: the table of documents.csv.

        A row's position in it is the number by which `move` and `add_theme` know it.
        """
        return exports.documents_table(self.run)

    def mentions(self) -> pd.DataFrame:
        """A row for each theme that a document speaks of: `document`, `cluster`, `main`, `text`.

        `text` is the part that earned the mention, or the whole text if no single part did.

        Examples
        --------
        >>> study.mentions().query("cluster == 3")["text"]  # doctest: +SKIP
        """
        return exports.mentions_table(self.run)

    def words(self) -> pd.DataFrame:
        """Each word with its cluster, its `rank` there and its counts: the table of words.csv."""
        return exports.words_table(self.run)

    def word_clusters(self) -> pd.DataFrame:
        """A row for each word cluster, in the order of the cards. `words()` has their words.

        The columns are cluster, name, note, size, top_words, share (of the text), coherence (the
        NPMI of the top words) and background.
        """
        run = self.run
        if run.clustering.word_labels is None:
            raise InputError("This method clusters documents only, not words.")
        named = cluster_table(run, "word")[["cluster", "name", "note", "size", "top_words"]]
        facts = word_cluster_table(run)[["cluster", "share", "coherence", "background"]]
        return named.merge(facts, how="right", on="cluster")

    def scores(self) -> dict[str, float]:
        """`information_kept` and, with a label column, `nmi`, `accuracy`, `purity` and more."""
        return dict(run_scores(self.run))

    def search(self, query: str) -> list[int]:
        """The positions of the documents that match. Those that were left out are not searched.

        Parameters
        ----------
        query : words in any of their forms, `"a phrase"`, `a OR b`, `-without` and `start*`.

        Examples
        --------
        >>> study.move(study.search("luggage OR baggage"), to=3)  # doctest: +SKIP
        """
        run = self.run
        return run.matrix.rows[search(run, query)].tolist()

    def plot(self, kind: str = "blocks") -> "Figure":
        """A Plotly figure, which a notebook displays.

        Parameters
        ----------
        kind : "blocks", "matrix", "word_map" or "correspondence", of your themes; or "annealing" or
            "trajectory", for which IBCC or aIBCC is fitted with the study's settings.

        Examples
        --------
        >>> study.plot("blocks").write_html("blocks.html")  # doctest: +SKIP
        """
        from coclust.study.plots import PLOTS, private

        if kind not in PLOTS:
            raise InputError(f"There is no plot called {kind}. Choose from {', '.join(PLOTS)}.")
        return private(PLOTS[kind](self._open))

    # Shaping themes

    def rename(
        self, theme: int, name: str | None = None, note: str | None = None, side: Side = "doc"
    ) -> Self:
        """Name a theme, or write a note on it. From then on the themes are kept.

        Parameters
        ----------
        theme : its number, the `cluster` of `themes()`.
        name, note : None leaves it as it is, and "" removes it.
        side : "word" for a word cluster.

        Examples
        --------
        >>> study.rename(3, "Baggage", note="Lost and late bags")  # doctest: +SKIP
        """
        given = {
            field: text for field, text in (("name", name), ("note", note)) if text is not None
        }
        self.edit("rename", theme=theme, side=side, **given)
        return self

    def merge(self, theme: int, *others: int) -> Self:
        """Join `others` to `theme`, which lives on and keeps their names in its note.

        `merge(parent)` folds a parent's sub-themes back into it.

        Examples
        --------
        >>> study.merge(3, 5)  # doctest: +SKIP
        """
        self.edit("merge", theme=theme, others=others)
        return self

    def split(self, theme: int, parts: int = 2, sub_themes: bool = False) -> Self:
        """Divide a theme. The part that its name is about keeps its number and what you placed.

        Parameters
        ----------
        parts : how many, the theme itself included.
        sub_themes : make every part a sub-theme, so that they add up to the theme.
        """
        self.edit("split", theme=theme, parts=parts, sub_themes=sub_themes)
        return self

    def split_by_tone(self, theme: int) -> Self:
        """Give a theme sub-themes for its praise, its complaints and the rest."""
        self.edit("split_by_tone", theme=theme)
        return self

    def set_tone(self, documents: Documents, tone: str, theme: int | None = None) -> Self:
        """Correct what `fit(tone=True)` found. Texts like these then lean the same way.

        Parameters
        ----------
        tone : "praise", "complaint" or "neither".
        theme : correct only the documents' mention of this theme.

        Examples
        --------
        >>> study.fit(tone=True).set_tone(12, "complaint", theme=3)  # doctest: +SKIP
        """
        self.edit("set_tone", documents=_listed(documents), tone=tone, theme=theme)
        return self

    def dissolve(self, theme: int) -> Self:
        """Give up a theme. Its documents go where they fit, or to Other."""
        self.edit("dissolve", theme=theme)
        return self

    def move(self, documents: Documents, to: int | None) -> Self:
        """Place documents in a theme, or with `to=None` in Other. No later change moves them.

        Examples
        --------
        >>> study.move([12, 40], to=3)  # doctest: +SKIP
        """
        self.edit("move", documents=_listed(documents), to=to)
        return self

    def mention(self, documents: Documents, theme: int, present: bool = True) -> Self:
        """Say that documents also speak of a theme or, with `present=False`, that they do not."""
        self.edit("mention", documents=_listed(documents), theme=theme, present=present)
        return self

    def add_theme(
        self,
        name: str,
        words: Words = (),
        examples: Documents = (),
        description: str = "",
        cluster: int | None = None,
        note: str = "",
        documents: Documents = (),
    ) -> int:
        """Add a theme, and return its number. This needs no earlier fit.

        Parameters
        ----------
        words : searches, such as `refund`, `"money back"` or `reimburs*`. It takes what they find.
        examples : documents to place in it for good. `learn` brings in those like them.
        description : what it is about, in your words. It takes the documents like that.
        cluster : a word cluster. It takes the documents that use those words most.
        documents : documents that start in it, and that `learn` may move.

        Examples
        --------
        >>> refunds = study.add_theme("Refunds", words=["refund"], examples=[7])  # doctest: +SKIP
        """
        given = {
            "words": _listed(words),
            "examples": _listed(examples),
            "description": description,
            "note": note,
            "documents": _listed(documents),
        }
        arguments: dict[str, Any] = {key: value for key, value in given.items() if value}
        return self.edit("add_theme", name=name, cluster=cluster, **arguments).made[0]

    def define(
        self,
        theme: int,
        words: Words | None = None,
        examples: Documents = (),
        description: str | None = None,
        cluster: int | None = None,
        only: bool | None = None,
    ) -> Self:
        """Define a theme that exists, as `add_theme` does a new one.

        `words` and `description` replace the old ones, and None keeps them.

        Parameters
        ----------
        only : True makes the theme strict. It keeps what matches and what you placed, lets the
            rest go, and `learn` leaves it alone. False ends that.

        Examples
        --------
        >>> study.define(3, words=["bag*", "luggage"], only=True)  # doctest: +SKIP
        """
        self.edit(
            "define",
            theme=theme,
            words=None if words is None else _listed(words),
            examples=_listed(examples),
            description=description,
            cluster=cluster,
            only=only,
        )
        return self

    def learn(self) -> Self:
        """Say yes or no to each theme for the other documents, by all that you have taught.

        A theme with no verdict and no definition keeps its members. `preview("learn")` shows the
        result beforehand.
        """
        self.edit("learn")
        return self

    def edit(self, verb: str, /, **arguments: Any) -> Outcome:
        """Make an edit by its name, as a replay does. It returns what `preview` would."""
        return editing.edit(self._open, verb, **arguments)

    def preview(self, verb: str, /, **arguments: Any) -> Outcome:
        """What an edit would do: `said`, `moves` and the `documents` that move. Nothing changes.

        Examples
        --------
        >>> study.preview("add_theme", name="Refunds", words=["refund"]).moves  # doctest: +SKIP
        """
        return editing.preview(self._open, verb, **arguments)

    def codebook(
        self, file: str | PathLike | None = None, examples: int = 0, *, overwrite: bool = False
    ) -> pd.DataFrame:
        """The themes as a table for `import_codebook`.

        Parameters
        ----------
        file : also write it to this .xlsx, .csv or .qdc (REFI-QDA) file.
        examples : quote up to this many documents for each theme: some that you placed, and others
            that show its range. With 20, the themes carry over well.
        """
        run = self.run
        if file is not None:
            kind = Path(file).suffix.lower().removeprefix(".")
            self._write(file, codebook_file(run, kind, examples), overwrite)
        return codebook_table(run, examples)

    def import_codebook(
        self, data: str | PathLike | pd.DataFrame | tuple[str, bytes], only: bool = False
    ) -> Self:
        """Add the themes of a spreadsheet, or add to those of the same name. It needs no fit.

        Parameters
        ----------
        data : a path, a DataFrame, or a file's name and bytes. It has a `name` column, and may
            have `parent`, `words` (between commas), `description`, `examples` (one a line)
            and `note`. Other layouts and REFI-QDA files are read too: see docs/inputs.md.
        only : give up every theme that is not in the codebook.
        """
        entries = inputs.read_codebook([data] if isinstance(data, tuple) else data)
        self.edit("import_codebook", entries=entries, only=only)
        return self

    def history(self) -> pd.DataFrame:
        """What `undo` can take back, oldest first: `when`, `verb`, `said` and the id, `step`.

        It has the open question's steps, and the changes of the data that all questions share.
        """
        if self._open.has_themes:
            editing.current_run(self._open)
        steps = self._open.record.steps(self._open.key)
        rows = [(each.when, each.verb, each.said, each.id) for each in steps]
        return pd.DataFrame(rows, columns=["when", "verb", "said", "step"])

    def undo(self, step: str = "") -> Self:
        """Take back the last step. Given a `step` of `history`, it refuses to take another."""
        editing.undo(self._open, step)
        return self

    def redo(self) -> Self:
        """Make again what `undo` took back."""
        editing.redo(self._open)
        return self

    # Coding

    def sample(self, count: int = 200, again: bool = False) -> list[int]:
        """The positions of the next documents to `code`, at random from the base.

        Their order is fixed. The sample counts as far as you have coded it, so skip none.

        Parameters
        ----------
        again : give instead those that were coded before some theme was added or split.

        Examples
        --------
        >>> drawn = study.sample(200)  # doctest: +SKIP
        """
        if not hasattr(count, "__index__") or count < 0:
            raise InputError(f"A sample's size is a whole number, not {count!r}.")
        run = editing.with_ids(self._open, self.run)
        return (to_look_at_again(run)[:count] if again else next_at_random(run, count)).tolist()

    def code(self, codes: Mapping[int, int | Iterable[int] | None], random: bool = False) -> Self:
        """Say all that some documents speak of. A theme that you do not list gets a no.

        Parameters
        ----------
        codes : for each document's position, its themes, the main one first. `[]` is none.
        random : True if you drew these at random yourself. Those from `sample` count anyway.

        Examples
        --------
        >>> study.code({12: [3, 5], 40: []})  # doctest: +SKIP
        """
        if not hasattr(codes, "items"):
            raise InputError("Give each document's themes, as in {12: [3, 5], 40: []}.")
        pairs = [(row, _listed(themes)) for row, themes in codes.items()]
        documents, themes = ([each[at] for each in pairs] for at in (0, 1))
        self.edit("code", documents=documents, themes=themes, random=random)
        return self

    def import_codes(
        self, columns: str | Iterable[str], random: bool = False, only: bool = False
    ) -> Self:
        """Take the codes that your table already has for some rows. This needs no earlier fit.

        Parameters
        ----------
        columns : each holds the names of codes, or is named for one code and holds 0 and 1. A row
            that is blank in all of them is not coded. A code without a theme gets a new one.
        random : True if the coded rows were drawn at random. Only then do they give `estimates`.
        only : give up every theme that is not among these codes.

        Examples
        --------
        >>> study.import_codes(["Delay", "Baggage"], random=True).learn()  # doctest: +SKIP
        """
        self.edit("import_codes", columns=_listed(columns), random=random, only=only)
        return self

    def estimates(self, *, where: Filter | None = None) -> pd.DataFrame:
        """Each theme's `share` of the base that speaks of it, corrected by your random sample.

        `low` and `high` are its 95% interval, and `coded` the size of the sample. `counted` is the
        share that the theme has on show, of which `precision` is right; it finds `recall` of the
        true mentions. Where `low` is NaN, the sample is too small, and `share` is only that count.

        Examples
        --------
        >>> study.estimates(where={"hotel": "Seafront"})  # doctest: +SKIP
        """
        return estimates(filtered(self.run, where))

    # Checking one theme

    def check(
        self, document: int, theme: int, fits: bool, to: int | None = None, random: bool = False
    ) -> Self:
        """Give a verdict on a document in a theme.

        Parameters
        ----------
        fits : if so, it stays for good. If not, it goes to Other, and `learn` may find it another.
        to : the theme where it belongs instead.
        random : whether it came from `draw`. Only those count towards `checked_fit`.
        """
        self.edit("check", documents=[document], theme=theme, fits=fits, to=to, random=random)
        return self

    def draw(self, theme: int, count: int = 20) -> list[int]:
        """A theme's next documents to `check`, drawn at random."""
        run = self.run
        return random_draws(run, live_number(run, "doc", theme), count).tolist()

    def checked_fit(self, theme: int) -> CheckedFit | None:
        """How many of a theme's random draws fit, with a 95% interval; None if none is checked."""
        run = self.run
        return checked_fit(run, live_number(run, "doc", theme))

    def questions(self, count: int = 10) -> pd.DataFrame:
        """The documents whose answer would teach most. Answer with `code`, then `learn`.

        The columns are `document`, its `theme`, and the likeliest answers, `guess` and
        `runner_up`. −1 is Other.
        """
        return questions(self.run, count)

    def suggested_merges(self, count: int = 3) -> pd.DataFrame:
        """The most alike pairs of themes: `theme`, `other` and their `similarity`, up to 1."""
        return suggested_merges(self.run, count)

    def suggested_words(
        self, theme: int | None = None, words: Words = (), examples: Documents = (), count: int = 10
    ) -> list[str]:
        """More words to define a theme by: for one that exists, or for some words and examples."""
        run = self.run
        theme = None if theme is None else live_number(run, "doc", theme)
        rows = chosen(run, map(int, _listed(examples)))
        return suggested_words(run, _listed(words), rows, theme, count)

    # Shaping word clusters. A word may be given in any of its forms.

    def merge_word_clusters(self, cluster: int, *others: int) -> Self:
        """Make several word clusters one. `cluster` lives on, with the others' names in its note.

        Examples
        --------
        >>> study.merge_word_clusters(3, 5)  # doctest: +SKIP
        """
        self.edit("merge_word_clusters", cluster=cluster, other_clusters=list(others))
        return self

    def split_word_cluster(self, cluster: int, parts: int = 2) -> list[int]:
        """Split a word cluster, and return the new clusters' numbers.

        Parameters
        ----------
        cluster : the part that is used most keeps this number, and the name.
        parts : how many there are to be, that one included.
        """
        return list(self.edit("split_word_cluster", cluster=cluster, parts=parts).made_words)

    def dissolve_word_cluster(self, cluster: int) -> Self:
        """Send a cluster's words to the others where they are firm. The rest become loose."""
        self.edit("dissolve_word_cluster", cluster=cluster)
        return self

    def set_background(self, level: int) -> Self:
        """Move the line between the words of subjects and those of the genre, such as "propose".

        Parameters
        ----------
        level : from 1, which leaves the fewest words in Background, to 5. A fit starts at 3.
        """
        self.edit("set_background", level=level)
        return self

    def move_words(self, words: str | Iterable[str], to: int | None) -> Self:
        """Put words in a word cluster. No document moves.

        Parameters
        ----------
        to : the cluster's number; None makes them loose.

        Examples
        --------
        >>> study.move_words(["suitcase", "bags"], to=3)  # doctest: +SKIP
        """
        self.edit("move_words", words=_listed(words), to_cluster=to)
        return self

    def add_word_cluster(self, name: str, words: str | Iterable[str]) -> int:
        """Make a word cluster of these words, and return its number."""
        return self.edit("add_word_cluster", words=_listed(words), name=name).made_words[0]

    def hide_words(self, words: str | Iterable[str]) -> Self:
        """Keep words off every card and automatic name. They still count, and nothing moves."""
        self.edit("hide_words", words=_listed(words))
        return self

    def show_words(self, words: str | Iterable[str]) -> Self:
        """Let hidden words back onto cards and names."""
        self.edit("show_words", words=_listed(words))
        return self

    def join_words(self, *words: str) -> Self:
        """Count several words or phrases as one. This adds to the setting `join_words`.

        Examples
        --------
        >>> study.join_words("EU", "European Union")  # doctest: +SKIP
        """
        if len(words) < 2:
            raise InputError("Give at least two words to join.")
        editing.recount_words(self._open, joined(self._open.settings().text, words))
        return self

    def part_words(self, *forms: str) -> Self:
        """Count these forms as a word of their own. This adds to the setting `separate_words`.

        Examples
        --------
        >>> study.part_words("university", "universities")  # from "universe"  # doctest: +SKIP
        """
        if not forms:
            raise InputError("Give at least one form to count apart.")
        editing.recount_words(self._open, parted(self._open.settings().text, forms))
        return self

    def dictionary(
        self, path: str | Path | None = None, *, overwrite: bool = False
    ) -> pd.DataFrame:
        """The word clusters as a dictionary: a row for each written form of each word.

        Parameters
        ----------
        path : if given, a .csv or a LIWC .dic file to write it to.
        """
        run = self.run
        if path is not None:
            if not (write := _DICTIONARIES.get(Path(path).suffix.lower())):
                raise InputError(f"A dictionary's name ends in .csv or .dic, unlike {path}.")
            self._write(path, write(run), overwrite)
        return dictionary_table(run)

    def word_map(
        self,
        path: str | Path,
        by: str | None = None,
        value: str | None = None,
        *,
        overwrite: bool = False,
    ) -> Path:
        """Save the map of the words as an SVG file.

        Parameters
        ----------
        by : a column to colour by, instead of by cluster. Each word shows its mean date or number.
        value : one value of that column. Each word then shows its lean towards those documents.

        Examples
        --------
        >>> study.word_map("map.svg", by="party", value="Democratic")  # doctest: +SKIP
        """
        from coclust.figures.word_svg import word_map_svg

        saving.check_suffix(path, ".svg")
        self._write(path, word_map_svg(self.run, by, value).encode(), overwrite)
        return Path(path)

    def word_network(self, path: str | Path, *, overwrite: bool = False) -> Path:
        """Save the map's words and their links: as .json for VOSviewer, or .graphml for Gephi."""
        from coclust.store.word_network import graphml, vosviewer_json

        writers = {".json": vosviewer_json, ".graphml": graphml}
        if not (write := writers.get(Path(path).suffix.lower())):
            raise InputError(f"A network's name ends in .json or .graphml, unlike {path}.")
        self._write(path, write(self.run), overwrite)
        return Path(path)

    # Finding out

    def keywords(
        self,
        column: str | None = None,
        of: str = WORDS,
        *,
        period: str = "",
        where: Filter | None = None,
    ) -> pd.DataFrame:
        """The words that each group uses more, and then less, than the rest, beyond chance.

        A row has the `group`, the `word`, the group's `documents` that have it, their `share`, the
        share `elsewhere`, the `log_ratio` of the two (1 is twice as common), and `p`.

        Parameters
        ----------
        column : its values are the groups. Without one, the themes are.
        of : "words" or "word clusters".
        period, where : as for `crosstab`.

        Examples
        --------
        >>> study.keywords("region").groupby("group").head(10)  # doctest: +SKIP
        """
        run = filtered(self.run, where)
        groups = theme_groups(run) if column is None else groupings(run, [column], period)[0]
        return keywords(run, groups, of)

    def crosstab(
        self,
        column: str | Sequence[str],
        of: str = THEMES,
        *,
        percent: str = "",
        period: str = "",
        where: Filter | None = None,
        totals: bool = False,
        marks: bool = False,
    ) -> pd.DataFrame:
        """Counts: a row for each theme, by its number, and a column for each value of `column`.

        Parameters
        ----------
        column : dates go by period, and a number with many values in five ranges. Several columns
            give their tables side by side.
        of : "themes", "mentions" or "word clusters".
        percent : "column" or "row" gives shares from 0 to 1. Other counts in a column's base.
        period : "day", "week", "month", "quarter" or "year". By default it suits the dates.
        where : keeps some rows, as in `{"trip": "leisure", "rating": {"from": 1, "to": 2}}`.
        totals : gives the table as it is printed: with titles, Other, totals and bases.
        marks : gives 1 or −1 where a count is above or below chance, and otherwise 0.

        Examples
        --------
        >>> study.crosstab("hotel", percent="column", where={"rating": [1, 2]})  # doctest: +SKIP
        """
        run = filtered(self.run, where)
        found, names = members(run, of), list(map(str, _listed(column)))
        tables = {
            each.column: Crosstab(found, each).frame(percent, totals, marks)
            for each in groupings(run, names, period)
        }
        if isinstance(column, str | int):
            return tables.popitem()[1]
        return pd.concat(tables, axis=1, names=["column", "value"])

    def together(self, *, where: Filter | None = None) -> pd.DataFrame:
        """The pairs of themes that are mentioned in one document, the commonest first.

        A `theme` and an `other` have their `documents`, and those as a `share` of all, `of_theme`
        and `of_other`. `lift` is how many times more that is than if the two were unrelated.

        Examples
        --------
        >>> study.together().head(3)  # doctest: +SKIP
        """
        return pair_table(members(filtered(self.run, where), MENTIONS))

    def means(self, column: str, of: str = THEMES, *, where: Filter | None = None) -> pd.DataFrame:
        """Each theme's `mean` of a column of numbers, the `documents` that have one, and a `mark`.

        `of` and `where` are as for `crosstab`.

        Examples
        --------
        >>> study.means("rating").nsmallest(3, "mean")  # doctest: +SKIP
        """
        run = filtered(self.run, where)
        found = members(run, of)
        means = mean_table(run, column, found).iloc[:-1].set_axis(found.lines["cluster"])
        means.insert(0, "name", found.lines["name"].to_numpy())
        return means[means.index >= 0].sort_index()

    def changes(self, wave: str = "", *, where: Filter | None = None) -> pd.DataFrame:
        """Each theme's documents and share in a wave, by default the latest, and in the one before.

        `change` is the difference of the shares, and `mark` its sign if it is beyond chance.
        Other has the `cluster` −1, and Nothing to say −2.
        """
        run, found = self._wave(wave, where)
        return waves.change_table(members(run), found)

    def rising_words(self, wave: str = "", *, where: Filter | None = None) -> pd.DataFrame:
        """The words that more of a wave's documents use than did in the waves before it."""
        return waves.rising_words(*self._wave(wave, where)).drop(columns=["column"])

    def emerging(self, wave: str = "", *, where: Filter | None = None) -> pd.DataFrame:
        """A row for each subject that is new in a wave, by default the latest; the largest first.

        It gives its `words`, the number of its `documents`, their `rows` in `documents()`, and the
        `cluster` that now holds most of them.

        Examples
        --------
        >>> new = study.add("march.csv", name="March").emerging()  # doctest: +SKIP
        >>> study.add_theme("Strike", documents=new["rows"][0])  # doctest: +SKIP
        """
        return new_subjects(*self._wave(wave, where))

    def assign(self, data: Given, text: str | Collection[str] | None = None) -> pd.DataFrame:
        """Place new documents in the themes, which do not change. `add` makes them part of it.

        Parameters
        ----------
        data : a path, a DataFrame or a list of texts.
        text : its text column, if that is not called as the study's is.

        Examples
        --------
        >>> study.assign(["Breakfast was cold."])["cluster_name"]  # doctest: +SKIP
        """
        run, source = self.run, read_wave(data).source.get()
        layout = layout_like(run, source)
        new = make_corpus(source, changed_layout(source, layout, text=text) if text else layout)
        return exports.beside_own_columns(run, new, assign_documents(run, new))

    # Handing over

    def star(self, documents: int | Iterable[int], starred: bool = True) -> Self:
        """Quote these documents in the report, in place of their themes' typical ones.

        Examples
        --------
        >>> study.star([12, 40])  # doctest: +SKIP
        """
        rows = list(documents) if isinstance(documents, Iterable) else [documents]
        self.edit("star" if starred else "unstar", documents=np.array(rows).tolist())
        return self

    def plan_report(self, **choices: Any) -> Self:
        """Keep some of `report`'s choices with the study."""
        plan = self._open.report_plan_for(self.run)
        self._open.keep_report_plan(planned(plan, self.run, **choices), plan)
        return self

    def report(self, file: str | PathLike, *, overwrite: bool = False, **choices: Any) -> None:
        """Write the report: one web page that opens offline. `choices` hold for this one only.

        Parameters
        ----------
        title, summary : your own words at the top.
        unit : what to call a row, such as "review".
        where : keeps some rows, as for `crosstab`. The report says which it holds.
        crosstabs, trends : columns, or dicts of `crosstab`'s arguments. They count mentions.
        waves : what to call the waves, in order.
        appendix : True adds the themes' codes and words, word clusters, the map and the curves.
        leave_out : sections, of "themes", "crosstabs", "trends", "waves", "quotations", "method",
            "theme words", "word clusters", "word map" and "curves".
        leave_out_themes, leave_out_quotations : their numbers, and their documents.
        cite : columns to print beside each quotation.
        mask : False keeps names, contact details and your stop words in quotations.
        mask_words, unmask_words : words or phrases to mask as well, and never to mask.
        details : True adds your stop words, the notes on reading, and the replay command.

        Examples
        --------
        >>> study.report("report.html", crosstabs=["hotel"], trends=["date"])  # doctest: +SKIP
        """
        from coclust.store.report import report_html

        saving.check_suffix(file, ".html", ".htm")
        run = self.run
        plan = planned(self._open.report_plan_for(run), run, **choices)
        self._open.recall_vectors()
        companions = companion_runs(run) if plan.has("curves") else ()
        self._write(file, report_html(run, companions, plan), overwrite)

    def workbook(
        self, file: str | PathLike, *, where: Filter | None = None, overwrite: bool = False
    ) -> None:
        """Write the Excel export: your table with its themes, and sheets of findings.

        `where` keeps some rows, as for `crosstab`.
        """
        from coclust.store.workbook import workbook

        saving.check_suffix(file, ".xlsx")
        run = self.run
        self._write(file, workbook(run, self._open.report_plan_for(run), where), overwrite)

    def share(
        self,
        file: str | PathLike,
        columns: Collection[str] = (),
        *,
        where: Filter | None = None,
        mask: bool = True,
        overwrite: bool = False,
    ) -> None:
        """Write a copy that holds the themes, the rows in use and their text, and nothing else.

        Parameters
        ----------
        columns : other columns to include.
        where : keeps some rows, as for `crosstab`. The copy's name says which.
        mask : False keeps e-mail addresses, phone numbers, @handles and links in the text.

        Examples
        --------
        >>> study.share("for-sam.coclust", columns=["rating"])  # doctest: +SKIP
        """
        saving.check_suffix(file, ".coclust")
        copy = sharing.copy_to_share(self._open, _listed(columns), where, mask)
        self._write(file, copy, overwrite)

    def save(self, file: str | PathLike, *, overwrite: bool = False) -> None:
        """Write the whole study: every row and column of its files, its runs and its history."""
        saving.check_suffix(file, ".coclust")
        study = self._open
        if study.has_themes:
            editing.current_run(study)
        saving.write(
            study, file, study.workspace.to_bytes(study.id), self._inputs, overwrite, holds_all=True
        )

    @classmethod
    def load(cls, file: str | PathLike) -> Self:
        """Open a saved study, or the study that a workspace file was on. Nothing is refitted.

        Examples
        --------
        >>> study = Study.load("work.coclust")  # doctest: +SKIP
        """
        return cls._of(opening.loaded(file))

    def join(self, file: str | PathLike) -> Self:
        """Take in the work that a colleague has done on a copy of this study, as one step.

        `history()` says what came in. Where their work clashes with yours, yours stands, and
        `conflicts()` lists it.
        """
        if not (theirs := opening.records(read_archive(read_file(file))).get(self._open.id)):
            raise InputError(f"{file} is another study, not a copy of this one.")
        joining.join(self._open, theirs)
        return self

    def conflicts(self) -> pd.DataFrame:
        """What `join` left out: a row for each `conflict`, with what you two `said`."""
        rows = [(each.key, each.said) for each in self._open.work.conflicts]
        return pd.DataFrame(rows, columns=["conflict", "said"])

    def settle(self, conflicts: str | Iterable[str], theirs: bool) -> Self:
        """Close some of `conflicts()`: take `theirs`, or else keep yours.

        Examples
        --------
        >>> study.settle(study.conflicts()["conflict"], theirs=True)  # doctest: +SKIP
        """
        (joining.take_theirs if theirs else joining.keep_mine)(self._open, _listed(conflicts))
        return self

    def __repr__(self) -> str:
        study = self._open
        themes, title = study.work.themes, study.title
        run = study.opened(themes.run) if themes else study.held_run(study.settings())
        facts = [counted(len(study.corpus.table), "document"), "not fitted yet"]
        if run:
            numbers = run.clustering.ids("doc")
            facts[1] = counted(len(numbers), "theme")
            if named := sum(bool(run.themes.of("doc", each).name) for each in numbers):
                facts.append(f"{named} named")
        if len(study.record.questions) > 1:
            title += f", “{listed(study.corpus.layout.text_columns)}”"
        return f"<Study of {title}: {', '.join(facts)}>"

    def _write(self, file: str | PathLike, data: bytes, overwrite: bool) -> None:
        saving.write(self._open, file, data, self._inputs, overwrite)

    def _wave(self, name: str, where: Filter | None) -> tuple[Run, waves.WavePair]:
        run = filtered(self.run, where)
        return run, waves.find_wave(run, self._open.wave_column, name)


def _listed(values: Any) -> list[Any]:
    return [values] if isinstance(values, str) or not isinstance(values, Iterable) else list(values)


def _paths(*given: Any) -> list[Path]:
    return [Path(each).absolute() for each in given if isinstance(each, str | PathLike)]
