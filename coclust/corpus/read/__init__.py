"""Files to a Source."""

from coclust.corpus.read.files import FORMATS, read_files, read_pasted, read_path

__all__ = ["FORMATS", "read_files", "read_pasted", "read_path"]
