"""The lessons' fixed words. What the numbers show is said by each stage, from the numbers."""

from collections.abc import Callable
from dataclasses import dataclass

from streamlit.delta_generator import DeltaGenerator

from coclust.ui.lessons import stages


@dataclass(frozen=True)
class Lesson:
    title: str
    prose: str
    equation: str
    legend: str  # what the equation's symbols mean
    stage: Callable[[DeltaGenerator, int], None]


_KEPT = r"I(W;\tilde D) + I(D;\tilde W) + I(\tilde W;\tilde D)"

# A key is the lesson's tab, and its name in a link.
LESSONS = {
    "Co-clustering": Lesson(
        "What co-clustering is",
        "A pile of text is a table: a row for each document, a column for each word.\n\n"
        "Co-clustering groups the rows **and** the columns, each with the other’s help. "
        "It sees only the counts, never the titles.",
        rf"\text{{maximise}}\quad I^{{\text{{out}}}} = {_KEPT}",
        r"$D$ and $W$ are documents and words; $\tilde D$ and $\tilde W$ are their clusters. "
        r"$I(X;Y)$ is mutual information: how much knowing $X$ tells you about $Y$.",
        stages.sorting_stage,
    ),
    "Alpha": Lesson(
        "What α does",
        "Clusters keep information, but each has a price. **α sets the rate of exchange.**\n\n"
        "Raise it slowly, and watch which differences become worth a split first. "
        "The texts are generated: three themes, with two topics in each.",
        r"\begin{gathered}\text{minimise}\quad (1-\alpha)\,[I(D;\tilde D) + I(W;\tilde W)]"
        r" - \alpha\, I^{\text{out}} \\[6pt]"
        r"q(\tilde d \mid d) \propto q(\tilde d)\,"
        r"\exp\!\Big(-\frac{\alpha}{1-\alpha}\,\Delta(d, \tilde d)\Big)\end{gathered}",
        r"The bracket is the price. $q(\tilde d \mid d)$ is a document’s share in a cluster. "
        r"$\Delta$ adds two KL divergences between them: over words, and over word clusters. "
        "Words get their shares in the same way.",
        stages.alpha_stage,
    ),
    "Annealing": Lesson(
        "Why anneal",
        "A **cold start** makes one guess and goes straight to its α. At a high α, shares "
        "harden at once, and a bad guess can freeze.\n\n"
        "**Annealing** creeps up from a low α. Purity scores both against the true topics.",
        r"q_{\alpha + \Delta\alpha} = \text{IBCC}(\text{start} = q_\alpha), \qquad"
        r"\Delta\alpha = \frac{\Delta I^{\text{out}}}{\partial I^{\text{out}} / \partial\alpha}",
        r"Each solution $q$ starts the next, and the steps shrink where $I^{\text{out}}$ climbs "
        "fast. Purity is the share of documents that have their cluster’s commonest topic.",
        stages.cold_start_stage,
    ),
    "Gamma": Lesson(
        "What γ does",
        "aIBCC starts from many small clusters. At each step it merges the cheapest pair of "
        "document clusters or of word clusters.\n\n"
        "**γ picks the side:** low favours merging documents, high favours merging words.",
        r"\begin{gathered}\text{merge documents if}\quad \text{cost}_{\text{words}} >"
        r" \gamma \cdot \text{cost}_{\text{documents}} \\[6pt]"
        r"\text{cost} = I^{\text{out}}_{\text{before}} - I^{\text{out}}_{\text{after}}"
        r"\end{gathered}",
        rf"Each cost is that of its side’s cheapest pair, and $I^{{\text{{out}}}} = {_KEPT}$.",
        stages.gamma_stage,
    ),
    "Top-k": Lesson(
        "What top-k does",
        "Short texts on one topic may share few words. Top-k also describes each by the "
        "**k additional documents** most like it, in words or in meaning.\n\n"
        "Texts that resemble the same ones move closer, whether or not that is right.",
        r"x' = \big[\, x \;\big|\; \text{top}_k\big(\cos(x, a_1), \dots, \cos(x, a_m)\big) \big]",
        r"$x$ is a document’s words and $a_1, \dots, a_m$ are the additional documents. All but "
        "the $k$ largest cosines become 0, and the rest are scaled so as not to swamp the words. "
        "By meaning, the cosines are between a language model’s vectors of the texts. "
        "The corpus is clustered by bisection.",
        stages.top_k_stage,
    ),
    "Noise": Lesson(
        "Clusters in noise",
        "Deal every word out to a random document, and no topic is left. "
        "**Ask for clusters, and you still get them.**\n\n"
        "So blocks and names prove nothing. Compare with a shuffled copy, and try other seeds.",
        r"\text{information kept} = \frac{I(W;\tilde D)}{I(W;D)}, \qquad"
        r"\text{agreement} = \frac{R - R_{\text{chance}}}{1 - R_{\text{chance}}}",
        "$R$ is the share of document pairs that two runs both join or both part; so adjusted, "
        "it is the adjusted Rand index. Shuffling keeps each document’s length and each word’s "
        "total. The fits are sIBCC’s.",
        stages.noise_stage,
    ),
}
