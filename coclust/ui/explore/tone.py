"""Tone on the page: the button that asks for it, a theme's balance, and a document's tags."""

from html import escape

from coclust.analysis.documents.tone import (
    document_tones,
    has_tone,
    tone_balance,
    tone_names,
    toned_mentions,
)
from coclust.features.tone.scoring import COMPLAINT, PRAISE
from coclust.figures.tone_bar import TONE_COLOURS, tone_bar
from coclust.messages import percentage, shortened
from coclust.run import Run
from coclust.ui import session
from coclust.ui.explore import markup
from coclust.ui.explore.panel import action


@action
def show_tone(shown: bool) -> None:
    session.change(tone=shown)


def tone_button(run: Run) -> str:
    if has_tone(run):
        return markup.button("Hide tone", hint="Your corrections stay.", do=["show_tone", False])
    hint = "Tell praise from complaint. The first time, this downloads a language model (480 MB)."
    return markup.button("Show tone", hint=hint, do=["show_tone", True]) * bool(run.corpus.texts)


def balance_line(run: Run, theme: int) -> str:
    """Each share leads to the documents behind it."""
    if not has_tone(run) or theme not in tone_balance(run).index:
        return ""
    balance = tone_balance(run).loc[theme]
    links = (
        markup.link(
            f"{percentage(balance[tone])} {tone}",
            "cc-quiet",
            "Of the mentions of this theme, by the machine's reading. Click to read them.",
            go=markup.to_documents(theme, among=tone),
        )
        for tone in (PRAISE, COMPLAINT)
    )
    return markup.line(tone_bar(balance), *links)


def tone_tags(run: Run, doc: int, titles: dict[int, str]) -> str:
    """A menu that shows and corrects the tone of each mention, or else of the whole document."""
    if not has_tone(run):
        return ""
    row, mentions = int(run.matrix.rows[doc]), toned_mentions(run)
    own = mentions[mentions["doc"] == doc].sort_values("start")
    tones = dict(zip(own["cluster"], tone_names(own["tone"].to_numpy()), strict=True))

    def menu(theme: int | None, tone: str) -> str:
        about = f" on {shortened(titles[theme], 22)}" if theme is not None and len(own) > 1 else ""
        choices = [
            markup.link(
                _named(each),
                "",
                do=markup.edit("set_tone", documents=[row], tone=each, theme=theme),
            )
            for each in TONE_COLOURS
        ]
        return markup.menu(_named(tone) + escape(about), choices, "Correct the tone")

    whole = {None: tone_names(document_tones(run)[[doc]])[0]}
    return "".join(menu(theme, tone) for theme, tone in (tones or whole).items())


def _named(tone: str) -> str:
    return f'<span style="color:{TONE_COLOURS[tone]}" aria-hidden="true">●</span> {tone}'
