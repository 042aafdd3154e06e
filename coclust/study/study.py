"""Study: the one object that the dashboard, the command line and a notebook all work with."""

from os import PathLike
from typing import Any, Self

from coclust.corpus.model import Corpus
from coclust.errors import InputError
from coclust.messages import counted
from coclust.progress import OnStep, ignore_step
from coclust.store.archive import read_file
from coclust.study import inputs, opening
from coclust.study.controls import FOLLOWED, checked, differences
from coclust.study.findings import Findings
from coclust.study.inputs import Data
from coclust.study.reading import Reading
from coclust.study.results import Results
from coclust.study.shaping import Shaping
from coclust.study.word_shaping import WordShaping
from coclust.workspace.workspace import Workspace


class Study(Shaping, WordShaping, Findings, Reading, Results):
    """The work on one body of text: its files, settings, runs, and your own themes.

    Parameters
    ----------
    data : a path to a file or a folder, a DataFrame, a list of texts, or a sample such as
        "sample:survey".
    text : the column of text, or several to join. It is guessed if left out, as are the others.
    label, id, metadata : known classes (for the scores only), what names a row, and the columns
        to explore by.
    keep : the rows to use, as in `{"consent": ["yes"]}`.
    passage_words : cuts long texts into passages of about this many words.
    date_order : "dmy" or "mdy", for dates whose day and month could be swapped.
    additional_data : related documents for top-k similarity, given as `data` is.
    sheet, kind, encoding, header, unit, separator : what a file leaves open.
    Any setting of `fit` can be given here too.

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
        data: Data | Corpus,
        text: Any = None,
        *,
        additional_data: Data | None = None,
        **options: Any,
    ) -> None:
        given = options if text is None else {"text": text, **options}
        reading = (*inputs.READ_OPTIONS, *inputs.LAYOUT_OPTIONS)
        settings = checked({k: v for k, v in given.items() if k not in reading}, reading)
        corpus, wave = inputs.opened(data, additional_data, given)
        self.workspace = Workspace()
        self.id = opening.add_study(self.workspace, corpus, wave)
        self.change(**settings)

    @classmethod
    def load(cls, file: str | PathLike) -> Self:
        """Open a saved study, or the study that a workspace file was on. Nothing is refitted.

        Examples
        --------
        >>> study = Study.load("work.coclust")  # doctest: +SKIP
        """
        workspace = Workspace()
        if not (study_id := opening.open_file(workspace, read_file(file))):
            raise InputError(f"{file} holds no study.")
        return cls.at(workspace, study_id)

    def join(self, file: str | PathLike) -> Self:
        """Take in the work that a colleague has done on a copy of this study."""
        if Study.load(file).id != self.id:
            raise InputError(f"{file} is another study, not a copy of this one.")
        opening.open_file(self.workspace, read_file(file))
        return self

    def fit(self, *, on_step: OnStep = ignore_step, **settings: Any) -> Self:
        """Find themes. Settings that are left out stay as they were.

        Once you have named or edited a theme, a changed count or text setting continues from your
        themes. Another seed or method is fitted beside them: `fitted()` gives it, and
        `start_afresh()` takes it in their place.

        Parameters
        ----------
        settings : such as `doc_clusters`, `seed`, `method`, `stop_words` or `top_k`. The manual's
            page on parameters has them all.
        on_step : called with each `Step` of progress. It may raise to stop the fit.

        Examples
        --------
        >>> study.fit(doc_clusters=8, stop_words=["hotel"]).themes()  # doctest: +SKIP
        """
        before = self.record
        changed = differences(self.controls, checked(settings))
        if settings.get("svd_dims"):  # the dashboard passes it over for other methods
            self.settings(settings.get("method")).changed(svd_dims=settings["svd_dims"])
        self.change(**changed)
        try:
            if self.has_themes:
                self.catch_up(on_step)
            if not self.has_themes or changed.keys() - set(FOLLOWED):
                self.fitted(on_step=on_step, as_left=False)
        except BaseException:  # so that the study is never left with settings that do not work
            self._update(lambda _: before)
            raise
        return self

    def __repr__(self) -> str:
        record = self.record
        main = record.find_set(record.main)
        run = main.run.get() if main else self.held_run(self.settings())
        facts = [counted(len(self.corpus.table), "document"), "not fitted yet"]
        if run:
            ids = run.clustering.ids("doc")
            facts[1] = counted(len(ids), "theme")
            if named := sum(
                bool(each.name)
                for (side, theme), each in run.annotations.items()
                if side == "doc" and theme in ids
            ):
                facts.append(f"{named} named")
        return f"<Study of {record.title}: {', '.join(facts)}>"
