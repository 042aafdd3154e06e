"""A word map as a picture for a paper: real text on white, with its legend, and no script."""

import re
from html import escape

from coclust.figures.theme import HIGHLIGHT, INK, MUTED
from coclust.figures.word_labels import FONT
from coclust.figures.word_map import REGION_OPACITY, REGION_WIDTH, WordMap, on_white, word_map
from coclust.messages import shortened
from coclust.run import Run

_MARGIN, _ROW, _LEGEND_FONT, _BASELINE = 14, 19, 12.5, 0.35
_CLUSTER_ENTRY, _RAMP_ENTRY, _MOST_ENTRIES = 270, 110, 60
_KEY = "A larger word is in more documents. A thicker line is a stronger correlation."
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def word_map_svg(run: Run, by: str | None = None, value: str | None = None) -> str:
    return as_svg(word_map(run, by, value))


def as_svg(drawn: WordMap, chosen: str = "") -> str:
    """All the links of a `chosen` word stand out."""
    labels, (width, height) = drawn.labels, drawn.size
    legend, legend_height = _legend(drawn)
    halo = ' stroke="white" stroke-width="3" stroke-opacity="0.7" paint-order="stroke"'
    words = "".join(
        f'<text x="{row.x}" y="{row.y + _BASELINE * row.size:.2f}" font-size="{row.size}" '
        f'textLength="{row.length}" lengthAdjust="spacingAndGlyphs" '
        f'fill="{on_white(row.colour)}">{_text(row.label)}</text>'
        for row in labels[labels["zoom"] == 1].itertuples()
    )
    across, down = width + 2 * _MARGIN, height + legend_height + _ROW + 2 * _MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {across} {down}" width="{across}" '
        f'height="{down}" font-family="{FONT}" role="img"><title>Map of words</title>'
        f'<rect width="{across}" height="{down}" fill="white"/>'
        f'<g transform="translate({_MARGIN} {_MARGIN})">{_regions(drawn)}{_links(drawn, chosen)}'
        f'<g text-anchor="middle" stroke-linejoin="round"{halo}>{words}</g>{legend}'
        f'<text y="{height + legend_height + _ROW}" font-size="{_LEGEND_FONT}" fill="{INK}">'
        f"{_KEY}</text></g></svg>"
    )


def link_lines(drawn: WordMap) -> list[tuple[int, int, float, bool]]:
    """Each link's two labels, its thickness, and whether it is drawn unasked."""
    strongest = float(drawn.links["correlation"].max())
    return [
        (link.first, link.second, round(0.5 + 3 * link.correlation / strongest, 2), link.drawn)
        for link in drawn.links.itertuples()
    ]


def _regions(drawn: WordMap) -> str:
    return "".join(
        f'<path d="{path}" stroke="{colour}" stroke-width="{REGION_WIDTH}" fill="none" '
        f'stroke-linecap="round" opacity="{REGION_OPACITY}"/>'
        for colour, path in drawn.regions
    )


def _links(drawn: WordMap, chosen: str) -> str:
    labels, paths = list(drawn.labels.itertuples()), []
    for first, second, thickness, is_drawn in link_lines(drawn):
        a, b = labels[first], labels[second]
        is_chosen = chosen in (a.word, b.word) and a.zoom == b.zoom == 1
        if is_drawn or is_chosen:
            colour, opacity = (HIGHLIGHT, 0.7) if is_chosen else (MUTED, 0.35)
            paths.append(
                f'<path d="M{a.x} {a.y}L{b.x} {b.y}" stroke="{colour}" opacity="{opacity}" '
                f'stroke-width="{thickness}"/>'
            )
    return "".join(paths)


def _legend(drawn: WordMap) -> tuple[str, int]:
    """Nothing for so many clusters that their colours repeat beyond use."""
    if not 0 < len(drawn.legend) <= _MOST_ENTRIES:
        return "", 0
    (width, height), title = drawn.size, drawn.legend_title
    step = _RAMP_ENTRY if title else _CLUSTER_ENTRY
    top, across = height + 2 * _ROW, width // step
    parts = [f'<text y="{top}">{_text(shortened(title, 150))}</text>'] if title else []
    for number, (colour, text, _) in enumerate(drawn.legend):
        x, y = number % across * step, top + (number // across + bool(title)) * _ROW
        parts.append(
            f'<rect x="{x}" y="{y - 10}" width="11" height="11" rx="2" fill="{on_white(colour)}"/>'
            f'<text x="{x + 17}" y="{y}">{_text(shortened(text, 40))}</text>'
        )
    return f'<g font-size="{_LEGEND_FONT}" fill="{INK}">{"".join(parts)}</g>', y + 4 - height


def _text(text: str) -> str:
    return escape(NOT_XML.sub("", text))
