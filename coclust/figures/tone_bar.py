"""A theme's balance of praise and complaint, as a small bar for the cards and the report."""

import pandas as pd

from coclust.features.tone.scoring import COMPLAINT, NEITHER, PRAISE
from coclust.messages import percentage

TONE_COLOURS = {PRAISE: "#0072b2", NEITHER: "#b4bcc6", COMPLAINT: "#d55e00"}


def tone_bar(balance: pd.Series) -> str:
    """HTML, for a row of `tone_balance`."""
    said = ", ".join(f"{percentage(balance[tone])} {tone}" for tone in TONE_COLOURS)
    pieces = "".join(
        f'<span style="width:{balance[tone]:.1%};background:{colour}"></span>'
        for tone, colour in TONE_COLOURS.items()
    )
    return (
        f'<span role="img" aria-label="{said}" title="{said}" style="display:inline-flex;'
        f'width:4.5rem;height:0.6rem;border-radius:2px;overflow:hidden">{pieces}</span>'
    )
