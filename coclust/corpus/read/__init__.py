"""Files to a Source."""

from coclust.corpus.read.files import (
    Files,
    pasted_files,
    path_files,
    read_files,
    read_pasted,
    read_path,
    top_rows,
)
from coclust.corpus.read.formats import FORMATS

__all__ = [
    "FORMATS",
    "Files",
    "pasted_files",
    "path_files",
    "read_files",
    "read_pasted",
    "read_path",
    "top_rows",
]
