"""The verbs that shape word clusters. A word may be given in any of its forms."""

from collections.abc import Iterable
from pathlib import Path
from typing import Self

import pandas as pd

from coclust.analysis.names import cluster_table
from coclust.analysis.words.clusters import word_cluster_table
from coclust.corpus.text.word_lists import joined, parted
from coclust.errors import InputError
from coclust.figures.word_svg import word_map_svg
from coclust.store.dictionary import dictionary_csv, dictionary_dic, dictionary_table
from coclust.study.keeping import Keeping

_DICTIONARIES = {".csv": dictionary_csv, ".dic": dictionary_dic}


class WordShaping(Keeping):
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
        """Count several words or two-word phrases as one. This adds to the setting `join_words`.

        Examples
        --------
        >>> study.join_words("EU", "European Union")  # doctest: +SKIP
        """
        if len(words) < 2:
            raise InputError("Give at least two words to join.")
        self.change(by_user=True, **joined(self.settings().text, words))
        return self

    def part_words(self, *forms: str) -> Self:
        """Count these forms as a word of their own. This adds to the setting `separate_words`.

        Examples
        --------
        >>> study.part_words("university", "universities")  # from "universe"  # doctest: +SKIP
        """
        if not forms:
            raise InputError("Give at least one form to count apart.")
        self.change(by_user=True, **parted(self.settings().text, forms))
        return self

    def dictionary(self, path: str | Path | None = None) -> pd.DataFrame:
        """The word clusters as a dictionary: a row for each written form of each word.

        Parameters
        ----------
        path : if given, a .csv or a LIWC .dic file to write it to.
        """
        run = self.run
        if path is not None:
            if not (write := _DICTIONARIES.get(Path(path).suffix.lower())):
                raise InputError(f"A dictionary's name ends in .csv or .dic, unlike {path}.")
            Path(path).write_bytes(write(run))
        return dictionary_table(run)

    def word_map(self, path: str | Path, by: str | None = None, value: str | None = None) -> Path:
        """Save the map of the words as an SVG file.

        Parameters
        ----------
        by : a column to colour by, instead of by cluster. Each word shows its mean date or number.
        value : one value of that column. Each word then shows its lean towards those documents.

        Examples
        --------
        >>> study.word_map("map.svg", by="party", value="Democratic")  # doctest: +SKIP
        """
        Path(path).write_text(word_map_svg(self.run, by, value), encoding="utf-8")
        return Path(path)


def _listed(words: str | Iterable[str]) -> list[str]:
    return [words] if isinstance(words, str) else list(words)
