"""What each frame of an annealing film shows, in words and as a table."""

import numpy as np
import pandas as pd

from coclust.analysis.names import cluster_id
from coclust.lessons.film import Film, film_of, memberships_by_frame
from coclust.messages import counted
from coclust.run import Run


def describe_frames(film: Film) -> list[str]:
    firmness = film.docs.memberships.max(axis=2).mean(axis=1)
    lines = []
    for row, firm in zip(film.curve.itertuples(), firmness, strict=True):
        if row.doc_clusters == 1:
            lines.append("No document clusters yet: at this α none is worth its price.")
            continue
        lines.append(
            f"{'A split! ' if row.split else ''}{row.doc_clusters:.0f} document clusters and "
            f"{counted(int(row.word_clusters), 'word cluster')}. "
            f"On average a document is {firm:.0%} in its strongest cluster."
        )
    return lines


def describe_word(run: Run, word: int) -> list[str]:
    """Where one word stands in each frame, and with which of the words that are shown."""
    film, words = film_of(run), run.matrix.words
    lines = []
    for frame, shares in enumerate(memberships_by_frame(run, word)):
        if film.curve["word_clusters"][frame] == 1:
            lines.append(f"“{words[word]}” is still with every other word.")
            continue
        cluster = int(shares.argmax())
        shown = film.words.memberships[frame]
        fellows = np.flatnonzero((shown.argmax(axis=1) == cluster) & (film.words.items != word))
        firmest = fellows[np.argsort(-shown[fellows, cluster].round(1), kind="stable")[:3]]
        company = ", ".join(words[each] for each in film.words.items[firmest])
        lines.append(
            f"“{words[word]}” is {shares[cluster]:.0%} in {cluster_id('word', cluster)}"
            + (f", with {company}." if company else ".")
        )
    return lines


def restless_word(run: Run) -> str:
    """The word worth following: of those shown, the one that is most torn between clusters."""
    words = film_of(run).words
    doubt = (1 - words.memberships.max(axis=2)).sum(axis=0)
    return run.matrix.words[words.items[doubt.argmax()]]


def membership_table(run: Run) -> pd.DataFrame:
    """A row for each share above 0 that a shown document or word has in a cluster, at each α."""
    film = film_of(run)
    ids = np.array(run.corpus.ids, object)[run.matrix.rows[film.docs.items]]
    words = np.array(run.matrix.words, object)[film.words.items]
    tables = []
    for side, cast, names in (("document", film.docs, ids), ("word", film.words, words)):
        frame, item, cluster = cast.memberships.nonzero()
        columns = {"alpha": film.curve["alpha"].to_numpy()[frame], "side": side}
        shares = cast.memberships[frame, item, cluster]
        tables.append(
            pd.DataFrame(columns | {"item": names[item], "cluster": cluster, "share": shares})
        )
    return pd.concat(tables, ignore_index=True)
