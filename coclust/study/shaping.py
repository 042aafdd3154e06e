"""The verbs that shape themes. Each is one edit, which `undo` takes back."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any, Self

import pandas as pd

from coclust.analysis.documents.checked_fit import CheckedFit, checked_fit, random_draws
from coclust.corpus.model import ReadOptions
from coclust.store.codebook import codebook_entries, codebook_file, codebook_table
from coclust.study.edits.registry import live_id
from coclust.study.inputs import read_wave
from coclust.study.keeping import Keeping
from coclust.study.previews import Preview, preview
from coclust.study.regrouping import chosen
from coclust.study.results import write_whole
from coclust.themes.learning.queue import questions
from coclust.themes.learning.suggested_words import suggested_words
from coclust.themes.likeness import suggested_merges

Documents = int | Iterable[int]
Words = str | Iterable[str]


class Shaping(Keeping):
    """A theme is named by its number, and a document by its position in `documents()`."""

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
        """Divide a theme. One part keeps its number, its name and what you placed in it.

        Parameters
        ----------
        parts : how many, the theme itself included.
        sub_themes : make every part a sub-theme, so that they add up to the theme.
        """
        self.edit("split", theme=theme, parts=parts, sub_themes=sub_themes)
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
    ) -> Self:
        """Define a theme that exists, as `add_theme` does a new one.

        `words` and `description` replace the old ones, and None keeps them.
        """
        self.edit(
            "define",
            theme=theme,
            words=None if words is None else _listed(words),
            examples=_listed(examples),
            description=description,
            cluster=cluster,
        )
        return self

    def learn(self) -> Self:
        """Place the other documents by those that you placed, and by the themes' definitions.

        `history()` says how many moved, and `preview("learn").moves` says where beforehand.
        """
        self.edit("learn")
        return self

    def check(
        self, document: int, theme: int, fits: bool, to: int | None = None, random: bool = False
    ) -> Self:
        """Give a verdict on a document in a theme.

        Parameters
        ----------
        fits : if so, it stays for good. If not, it waits in Other until `learn` finds it a theme.
        to : the theme where it belongs instead.
        random : whether it came from `draw`. Only those count towards `checked_fit`.
        """
        self.edit("check", documents=[document], theme=theme, fits=fits, to=to, random=random)
        return self

    def draw(self, theme: int, count: int = 20) -> list[int]:
        """A theme's next documents to `check`, drawn at random."""
        run = self.run
        return random_draws(run, live_id(run, "doc", theme), count).tolist()

    def checked_fit(self, theme: int) -> CheckedFit | None:
        """How many of a theme's random draws fit, with a 95% interval; None if none is checked."""
        run = self.run
        return checked_fit(run, live_id(run, "doc", theme))

    def questions(self, count: int = 10) -> pd.DataFrame:
        """The documents whose answer would teach most. Answer with `move`, then `learn`.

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
        theme = None if theme is None else live_id(run, "doc", theme)
        rows = chosen(run, map(int, _listed(examples)))
        return suggested_words(run, _listed(words), rows, theme, count)

    def preview(self, verb: str, /, **arguments: Any) -> Preview:
        """What an edit would do: `said`, `moves` and the `documents` that move. Nothing changes.

        Examples
        --------
        >>> study.preview("add_theme", name="Refunds", words=["refund"]).moves  # doctest: +SKIP
        """
        return preview(self._aimed_at(verb)[0].run.get(), verb, **arguments)

    def codebook(self, file: str | PathLike | None = None, examples: int = 0) -> pd.DataFrame:
        """The themes as a table for `import_codebook`.

        Parameters
        ----------
        file : also write it to this .xlsx or .csv file.
        examples : quote up to this many of the documents that you placed in each theme.
        """
        run = self.run
        if file is not None:
            kind = Path(file).suffix.lower().removeprefix(".")
            write_whole(file, lambda: codebook_file(run, kind, examples))
        return codebook_table(run, examples)

    def import_codebook(self, data: str | PathLike | pd.DataFrame | tuple[str, bytes]) -> Self:
        """Add the themes of a spreadsheet, or add to those of the same name. It needs no fit.

        Parameters
        ----------
        data : a path, a DataFrame, or a file's name and bytes. It has a `name` column, and may
            have `parent`, `words` (between commas), `description`, `examples` (one a line)
            and `note`.
        """
        options = ReadOptions(kind="text", header="yes")
        wave = read_wave([data] if isinstance(data, tuple) else data, options)
        self.edit("import_codebook", entries=codebook_entries(wave.source.get().table))
        return self


def _listed(values: Any) -> list[Any]:
    return [values] if isinstance(values, str) or not isinstance(values, Iterable) else list(values)
