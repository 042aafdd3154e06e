"""Correcting the tone, and dividing a theme by it."""

import numpy as np

from coclust.analysis.documents.mentions import mention_table
from coclust.analysis.documents.tone import mention_places, theme_mentions, toned_mentions
from coclust.analysis.names import cluster_names
from coclust.errors import InputError
from coclust.features.tone.scoring import TONES
from coclust.messages import counted
from coclust.run import Run
from coclust.themes.edits.labels import chosen, leaf, title, with_fields, with_themes
from coclust.themes.edits.split import into_sub_themes
from coclust.themes.learning.examples import places
from coclust.themes.verdicts import WHOLE, ToneVerdict, saying, with_tones


def set_tone(
    run: Run, documents: list[int], tone: str, theme: int | None = None
) -> tuple[Run, str]:
    """Of the documents' mentions of `theme`; or else of the documents and all their mentions."""
    if tone not in TONES:
        raise InputError(f"A tone is praise, complaint or neither, not {tone!r}.")
    if not (rows := chosen(run, documents)):
        raise InputError("Choose at least one document.")
    docs, mentions = places(run, rows), toned_mentions(run)
    meant, about = mentions[mentions["doc"].isin(docs)], ""
    if theme is not None:
        theme = leaf(run, theme)
        about, alone = f" on {title(run, theme)}", meant["doc"].drop_duplicates(keep=False)
        meant = meant[meant["cluster"] == theme]
        if len(silent := np.setdiff1d(docs, meant["doc"])):
            raise InputError(
                f"Document {run.matrix.rows[silent[0]]} does not mention {title(run, theme)}."
            )
        docs = alone.to_numpy()  # a document with one mention has the tone of that
    parts = mention_places(run, meant)
    judged = [*zip(parts["doc"], parts["part"], strict=True), *((doc, WHOLE) for doc in docs)]
    ids, sign = run.themes.ids_of(run.matrix.rows), TONES.index(tone) - 1
    added = (ToneVerdict(ids[doc], int(part), sign) for doc, part in judged)
    after = with_themes(run, tones=with_tones(run.themes.tones, added))
    return after, f"Set the tone of {counted(len(rows), 'document')}{about} to {tone}."


def split_by_tone(run: Run, theme: int) -> tuple[Run, str]:
    """Sub-themes for the tones that the theme's own documents have."""
    theme, labels = leaf(run, theme), run.clustering.doc_labels
    if theme in run.themes.parents:
        raise InputError("A sub-theme cannot have sub-themes, so it cannot be split by tone.")
    mentions = theme_mentions(run, theme)
    own = mentions[labels[mentions["doc"]] == theme]
    tones, groups = np.unique(own["tone"], return_inverse=True)
    if len(tones) < 2:
        raise InputError(f"The documents of {title(run, theme)} do not differ in tone.")
    name, first = cluster_names(run, "doc")[theme], run.themes.next_number("doc")
    after, _ = into_sub_themes(run, theme, own["doc"].to_numpy(), groups)
    after = with_fields(after, "doc", theme, name=name)
    # A mention goes to the sub-theme that is nearest in meaning. Where that is not the one of its
    # tone, a verdict says so.
    found, verdicts = mention_table(after).toarray(), after.themes.verdicts
    for part, tone in enumerate(tones, first):
        wanted = np.isin(np.arange(len(labels)), mentions["doc"][mentions["tone"] == tone])
        for speaks in (True, False):
            wrong = run.matrix.rows[(wanted == speaks) & (found[:, part] != speaks)]
            verdicts = saying(verdicts, run.themes.ids_of(wrong), part, speaks)
        after = with_fields(after, "doc", part, name=f"{name}: {tone}")
    sizes = ", ".join(f"{each} ({n:,})" for each, n in zip(tones, np.bincount(groups), strict=True))
    return with_themes(after, verdicts=verdicts), f"Split {title(run, theme)} by tone: {sizes}."
