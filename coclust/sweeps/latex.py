"""Tables as LaTeX in which text stays text."""

from collections.abc import Iterable

import pandas as pd

_COMMANDS = str.maketrans(
    {
        **{sign: "\\" + sign for sign in "&%$#_{}"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        '"': r"\texttt{\char34}",
        # After a line break, these would be read as its options.
        "[": "{[}",
        "]": "{]}",
        "*": "{*}",
        "α": r"$\alpha$",
        "β": r"$\beta$",
        "γ": r"$\gamma$",
        "±": r"$\pm$",
        "·": r"$\cdot$",
    }
)


def latex_bytes(table: pd.DataFrame, caption: str) -> bytes:
    """A floating table, shrunk if it is wider than the text."""

    def line(cells: Iterable[object]) -> str:
        return "    " + " & ".join(_escape(str(cell)) for cell in cells) + r" \\"

    lines = [
        r"% Needs \usepackage{booktabs,graphicx}, and XeLaTeX for scripts other than Latin",
        r"\begin{table}",
        r"  \centering",
        rf"  \caption{{{_escape(caption)}}}",
        r"  \resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        rf"  \begin{{tabular}}{{l{'r' * (table.shape[1] - 1)}}}",
        r"    \toprule",
        line(table.columns),
        r"    \midrule",
        *map(line, table.itertuples(index=False)),
        r"    \bottomrule",
        r"  \end{tabular}}",
        r"\end{table}",
    ]
    return "\n".join([*lines, ""]).encode()


def _escape(text: str) -> str:
    printable = "".join(each if each.isprintable() else " " for each in text)
    return printable.translate(_COMMANDS).replace("--", "-{}-").replace("Iᵒᵘᵗ", "$I^{out}$")
