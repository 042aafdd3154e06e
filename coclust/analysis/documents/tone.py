"""The tone of each document and each mention, with the user's corrections over it."""

import numpy as np
import pandas as pd

from coclust.analysis.base import base_of
from coclust.analysis.documents.mentions import mention_rows
from coclust.cache import cached
from coclust.errors import InputError
from coclust.features.tone.scoring import TONES, ToneReading, signs_of, taught, values_of
from coclust.run import Run, by_base, by_clusters, by_features
from coclust.themes.model import rows_of
from coclust.themes.verdicts import WHOLE

MIXED = "mixed"
_CONTEXT = 0.25  # of the whole text's scores, added to a part's: "to be honest" has no tone alone


def has_tone(run: Run) -> bool:
    return run.features.tone is not None


def reading(run: Run) -> ToneReading:
    if run.features.tone is None:
        raise InputError("The tone has not been read yet. Ask for it with fit(tone=True).")
    return run.features.tone


def tone_names(values: np.ndarray) -> np.ndarray:
    return np.array(TONES)[signs_of(values) + 1]


def document_tones(run: Run) -> np.ndarray:
    """From −1 to 1, for each document as a whole."""
    scores, said = (each[: reading(run).n_docs] for each in _scores(run))
    return np.where(np.isnan(said), values_of(scores), said)


@cached(lambda run: by_clusters(run, run.themes))
def toned_mentions(run: Run) -> pd.DataFrame:
    """`mention_rows`, with each one's `tone` from −1 to 1."""
    mentions, (scores, said) = mention_rows(run), _scores(run)
    places = mention_places(run, mentions)
    rows, owners = places["row"].to_numpy(), places["mention"].to_numpy()
    lengths = places["length"].to_numpy()[:, None]
    in_context = (
        scores[rows] + _CONTEXT * scores[places["doc"]] * (places[["part"]] != WHOLE).values
    )
    sums = pd.DataFrame(np.hstack([in_context * lengths, lengths])).groupby(owners).sum().to_numpy()
    corrected = pd.Series(said[rows]).groupby(owners).mean()
    return mentions.assign(tone=corrected.fillna(pd.Series(values_of(sums[:, :3] / sums[:, 3:]))))


def mention_places(run: Run, mentions: pd.DataFrame) -> pd.DataFrame:
    """What each of `mentions` is judged by: some of its document's parts, or else the WHOLE.

    A row for each of those: the `mention`'s index, `doc`, `part`, `length` and the reading's `row`.
    """
    own, parts = mentions[["doc", "start", "end"]].reset_index(names="mention"), _parts(run)
    pairs = own.merge(parts, on="doc")
    inside = (pairs["start"] <= pairs["first"]) & (pairs["last"] <= pairs["end"])
    some = pairs[inside & ~inside.groupby(pairs["mention"]).transform("all").astype(bool)]
    whole = own[~own["mention"].isin(some["mention"])].assign(part=WHOLE, length=1)
    places = [some.assign(length=some["last"] - some["first"]), whole.assign(row=whole["doc"])]
    return pd.concat(places)[["mention", "doc", "part", "length", "row"]]


def document_tone_names(run: Run) -> np.ndarray:
    """One of TONES for each document, or MIXED where it praises one theme and faults another."""
    mentions, docs = toned_mentions(run), np.arange(len(run.matrix.rows))
    signs = signs_of(mentions["tone"].to_numpy())
    praises, faults = (np.isin(docs, mentions["doc"][signs == sign]) for sign in (1, -1))
    return np.where(praises & faults, MIXED, tone_names(document_tones(run)))


def theme_mentions(run: Run, theme: int) -> pd.DataFrame:
    """The `doc` and the `tone`'s name of each mention of a theme, or of its sub-themes."""
    mentions = toned_mentions(run)
    own = mentions[mentions["cluster"].isin(run.themes.sub_themes(theme) or [theme])]
    return pd.DataFrame({"doc": own["doc"], "tone": tone_names(own["tone"].to_numpy())})


@cached(lambda run: by_base(run, run.themes))
def tone_balance(run: Run) -> pd.DataFrame:
    """For each theme that the base speaks of: its `mentions`, and their shares of each tone."""
    base, found = base_of(run), {}
    for theme in sorted({*toned_mentions(run)["cluster"], *run.themes.parents.values()}):
        own = theme_mentions(run, theme)
        if (weights := base.weights[own["doc"]]).any():
            shares = {each: np.average(own["tone"] == each, weights=weights) for each in TONES}
            found[theme] = shares | {"mentions": int(base.inside[own["doc"]].sum())}
    return pd.DataFrame.from_dict(found, "index", columns=[*TONES[::-1], "mentions"])


@cached(by_features)
def _parts(run: Run) -> pd.DataFrame:
    read = reading(run)
    parts = pd.DataFrame(read.part_spans, columns=["first", "last"]).assign(doc=read.part_docs)
    return parts.assign(part=parts.groupby("doc").cumcount(), row=parts.index + read.n_docs)


@cached(lambda run: by_features(run, run.themes.tones))
def _scores(run: Run) -> tuple[np.ndarray, np.ndarray]:
    """For each row of the reading: its scores once taught, and the user's own tone or NaN."""
    read, themes = reading(run), run.themes
    said = np.full(len(read.scores), np.nan)
    if not themes.tones:
        return read.scores, said
    given = pd.DataFrame(themes.tones)
    given["doc"] = rows_of(given["document"], themes.documents[run.matrix.rows])
    whole = given[(given["part"] == WHOLE) & (given["doc"] >= 0)]
    given = pd.concat([whole.assign(row=whole["doc"]), given.merge(_parts(run))])
    rows, tones = given["row"].to_numpy(int), given["tone"].to_numpy(int)
    said[rows] = tones
    return taught(read, rows, tones), said
