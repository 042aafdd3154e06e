"""Run benchmark modules, and write their tables into the docs."""

import argparse
import time
from importlib import import_module
from pathlib import Path

from benchmarks.tables import markdown, write_table

DOCS = Path(__file__).parent.parent / "docs"
# Each module gives run(data, seeds) -> tables by name. Timed ones need a quiet machine.
MODULES = [
    path.stem
    for path in sorted(Path(__file__).parent.glob("[a-z]*.py"))
    if "\ndef run(" in path.read_text("utf-8")
]
TIMED = (
    "peer_speed",
    "scale",
    "encoding",
    "short_speed",
    "dashboard",
    "explore",
    "lessons",
    "visitors",
    "coding_speed",
)
UNTIMED = tuple(name for name in MODULES if name not in TIMED)
GROUPS = {"timed": TIMED, "untimed": UNTIMED}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora; see docs/benchmarks.md")
    parser.add_argument("--only", nargs="+", choices=(*TIMED, *UNTIMED, *GROUPS), default=GROUPS)
    parser.add_argument("--seeds", type=int, default=5, help="fits for each figure (default 5)")
    parser.add_argument("--docs", type=Path, default=DOCS, help="the folder of pages to update")
    options = parser.parse_args()
    if not options.data.is_dir():
        parser.error(f"{options.data} is not a folder")
    if options.seeds < 1:
        parser.error("--seeds must be at least 1")

    for name in [name for each in options.only for name in GROUPS.get(each, (each,))]:
        started = time.perf_counter()
        tables = import_module(f"benchmarks.{name}").run(options.data, options.seeds)
        for title, table in tables.items():
            file = write_table(options.docs, title, table)
            print(f"\n{title} ({file.name})\n\n{markdown(table)}")
        print(f"\n{name} took {time.perf_counter() - started:.0f} s", flush=True)


if __name__ == "__main__":
    main()
